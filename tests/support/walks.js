// A walk performed by hand, with known contacts, and measurements of what becomes of it.
import { openPuppet, plus, steps, vector } from './puppets.js'
import { metresApart } from './scenes.js'

const ease = (share) => share * share * (3 - 2 * share)

/**
 * Two seconds, a stride a second. Each foot stands for 0.6 s from each of its `landings`, in which it `drift`s sideways.
 * The hips are `crouch` lower than at rest, and with `isOnTheSpot` the ground goes by under them.
 */
export async function performedWalk({
  drift = 0,
  crouch = 0.06,
  stride = 0.6,
  isOnTheSpot = false,
  floor = 0,
  figure,
} = {}) {
  const project = await openPuppet({ figure })
  const { controls } = project.pose(0)
  const legs = project.inspect().actors[0].chains.filter(({ type }) => type === 'leg')
  const times = steps(0, 2, 120)
  const recorded = (control, moveAt) => {
    const placeAt = (time) =>
      plus(plus(controls[control].position, moveAt(time)), [0, floor, isOnTheSpot ? -stride * time : 0])
    return { do: 'record', take: 'Walk', control, times, samples: { position: times.flatMap(placeAt) } }
  }
  const feet = legs.map(({ name, joints }) => {
    const phase = name.startsWith('left') === name.includes('Hind') ? 0.3 : 0.8
    return { control: `${name}.target`, joint: joints.at(-1), landings: [phase - 1, phase, phase + 1], phase }
  })
  const footAt = (phase) => (time) => {
    const lap = Math.floor(time - phase)
    const [stood, swing] = [Math.min((time - phase - lap) / 0.6, 1), Math.max((time - phase - lap - 0.6) / 0.4, 0)]
    return [
      drift * (stood - ease(swing)),
      0.1 * Math.sin(Math.PI * swing) ** 2,
      stride * (lap + phase + 0.3 + ease(swing)),
    ]
  }
  project.run([
    recorded('hips', (time) => [0, -crouch, stride * time]),
    ...feet.map(({ control, phase }) => recorded(control, footAt(phase))),
  ])
  return { project, feet }
}

/** The farthest that any foot goes while it stands, over ground that goes by at `speed`. */
export function worstSlide(project, feet, speed = 0) {
  const slides = feet.flatMap(({ joint, landings }) =>
    landings.flatMap((landing) => {
      const times = steps(landing, landing + 0.6, 18).filter((time) => time >= 0 && time <= 2)
      const places = times.map((time) => plus(project.pose(time).joints[joint].position, [0, 0, speed * time]))
      return places.map((place) => metresApart(place, places[0]))
    }),
  )
  return Math.max(...slides)
}

export const durationOf = (project) =>
  project.inspect().clips.find(({ name }) => name === project.inspect().clip).duration

/** How far the last frame is from the first, but for the hips' travel, and the change of step there and elsewhere. */
export function seamOf(project) {
  const seconds = durationOf(project)
  const frames = steps(0, seconds, Math.round(seconds * 60)).map((time) => project.pose(time).joints)
  const { hips, joints } = project.inspect().actors[0]
  const move = (name, from, to) => vector(frames.at(to)[name].position).sub(vector(frames.at(from)[name].position))
  const travel = move(hips, 0, -1).setY(0)
  const worst = (sizeOf) => Math.max(...joints.filter(({ parent }) => parent !== null).map(({ name }) => sizeOf(name)))
  const inner = frames
    .slice(2)
    .map((_, i) => worst((name) => move(name, i, i + 1).distanceTo(move(name, i + 1, i + 2))))
  return {
    travel: travel.length(),
    gap: worst((name) => move(name, 0, -1).distanceTo(travel)),
    jolt: worst((name) => move(name, -2, -1).distanceTo(move(name, 0, 1))),
    otherJolts: Math.max(...inner),
  }
}
