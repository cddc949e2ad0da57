import { z } from 'zod'
import { choiceField, flagField, numberField, positionField, secondsField, textField } from '../../document/fields.ts'
import { jointOf } from '../../document/queries.ts'
import { MeshFinder } from '../../ground/mesh-finder.ts'
import { placeVertices } from '../../rig/surface.ts'
import { BRUSH_MODES, type Brush, dabsBetween } from '../../skin/stroke.ts'
import { defineCommand, evaluatedAt } from '../context.ts'
import { actorFields } from '../control-values.ts'
import { buildableActor } from './bones.ts'
import { Paintable } from './paintable.ts'
import { setWeights } from './weights.ts'

const MOST_POINTS = 1000
const error = `must be a list of 1 to ${MOST_POINTS} points`

/** One stroke of the brush through `points`, on the skin as it is at `time`, or with none, at rest. */
export const paintWeights = defineCommand(
  z.strictObject({
    ...actorFields,
    /** Smoothing needs none. */
    joint: textField.optional(),
    mode: choiceField(BRUSH_MODES).default('add'),
    points: z.array(positionField, { error }).min(1, { error }).max(MOST_POINTS, { error }),
    radius: numberField(0.0001, 1000, 'metres'),
    strength: numberField(0, 1).default(1),
    mirror: flagField.default(false),
    through: flagField.default(false),
    time: secondsField.optional(),
  }),
  (document, { mode, points, radius, strength, mirror, through, time, ...command }, assets) => {
    const actor = buildableActor(document, command.actor)
    if (command.joint === undefined && mode !== 'smooth') throw new Error(`To ${mode} weight, name a "joint".`)
    const joint = command.joint === undefined ? -1 : jointOf(actor, command.joint, assets)
    const paintable = Paintable.of(actor, assets)
    const { patches, surface } = assets.modelOf(actor)
    const pose = time === undefined ? paintable.rest : evaluatedAt(document, actor, time, assets).pose
    const posed = new MeshFinder(placeVertices(patches, pose.matricesInScene()).positions, surface.triangles)
    const brush: Brush = { mode, radiusMetres: radius, strength, isThrough: through }
    const { stroke, dab } = paintable.beginStroke(joint, brush, mirror)
    const touches = points
      .flatMap((point, at) => dabsBetween(points[at - 1] ?? point, point, brush))
      .flatMap((point) => posed.nearest(point, radius) ?? [])
    if (touches.length === 0)
      throw new Error(`The stroke comes nowhere within ${radius} m of the skin of ${actor.name}.`)
    for (const touch of touches) dab(touch)
    return setWeights.apply(document, paintable.commandFor(stroke.table, stroke.changedVertices()), assets)
  },
)
