// A picture of the playhead, or a video of the clip. Each frame is posed for its own time, however long it takes to draw.

import { vec3 } from 'gl-matrix'
import type { Sound } from '../document/document.ts'
import { currentClipOf } from '../document/queries.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { safeFileName } from '../formats/file-name.ts'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import type { ClipRange } from './clip-time.ts'
import { FRAMES_PER_SECOND } from './clip-time.ts'
import type { Editor } from './editor.ts'
import type { Film, FilmSettings } from './filming.ts'
import { type Shot, shotThrough, strayOf, subjectOf } from './shot.ts'

/** A video and its sound are put together in memory. */
const MOST_VIDEO_SECONDS = 10 * 60
const FOLLOW_LAG_SECONDS = 0.12
const SAMPLE_RATE = 48_000

interface Shoot {
  editor: Editor
  settings: FilmSettings
  camera: string | null
  /** For when there is no camera. */
  view: Shot
  isFollowing: boolean
  loadFilm(): Promise<Film>
  report(step: string, share: number): void
  signal: AbortSignal
}

interface Footage {
  fileName: string
  bytes: Uint8Array
  /** What had to be left out, in words that can follow "without". */
  loss?: string
}

/** It has the pose that is on screen, with moves that are not keyed. */
export async function shootPicture({ editor, settings, camera, view, loadFilm }: Shoot): Promise<Footage> {
  const film = await loadFilm()
  const { evaluators, transport, state } = editor
  const frame = Math.round(transport.time * FRAMES_PER_SECOND)
  const canvas = new OffscreenCanvas(settings.width, settings.height)
  canvas.getContext('2d')?.putImageData(await film.expose(evaluators, shotThrough(evaluators, camera) ?? view), 0, 0)
  const bytes = new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())
  return { fileName: fileNameOf([state.document.currentClip, camera, `${frame}`], 'png'), bytes }
}

/** Of the project as it is when this is called. */
export async function shootVideo(shoot: Shoot): Promise<Footage> {
  const { editor, settings, camera, report, signal } = shoot
  const { project, document } = editor.state
  const { name, sound, parts } = currentClipOf(document)
  const { fps } = settings
  const { from, to } = filmedRange(editor)
  const count = Math.max(Math.round((to - from) * fps), 1)
  const scene = project.newScene()
  const nextView = viewsOf(shoot)
  const film = await shoot.loadFilm()
  const audio = sound && (await heardFrom(sound, project.assets.bytes(sound.file), from, count / fps).catch(() => null))
  const { startVideo } = await import('./video-file.ts')
  const video = await startVideo(settings, audio ?? null)
  try {
    for (let frame = 0; frame < count; frame++) {
      signal.throwIfAborted()
      report(`Filming frame ${frame + 1} of ${count}`, frame / count)
      scene.evaluateWithControls(from + frame / fps)
      await video.addFrame(await film.expose(scene.actors, shotThrough(scene.actors, camera) ?? nextView(scene.actors)))
    }
    const losses = [
      sound && !video.hasSound && `its sound, which this browser cannot ${audio ? 'encode' : 'read'}`,
      parts.some(({ unkeyed }) => unkeyed.length > 0) && 'the moves that are not keyed',
    ]
    const loss = losses.filter(Boolean).join(', or ')
    return { fileName: fileNameOf([name, camera], video.extension), bytes: await video.finish(), loss }
  } catch (error) {
    await video.cancel()
    throw error
  }
}

/** The present view for each frame in turn. It follows by the clip's time, and not by the clock as the stage does. */
function viewsOf({ editor, view, isFollowing, settings }: Shoot): (evaluators: readonly ActorEvaluator[]) => Shot {
  const [subject, shift] = [subjectOf(editor), newVec3()]
  let share = 1
  return (evaluators) => {
    if (isFollowing) vec3.lerp(shift, shift, strayOf(subject, evaluators), share)
    share = 1 - Math.exp(-1 / (settings.fps * FOLLOW_LAG_SECONDS))
    return { ...view, position: vec3.add(newVec3(), view.position, shift) as Vec3 }
  }
}

function filmedRange({ transport }: Editor): ClipRange {
  const { from, to } = transport.clipRange
  if (to <= from) throw new Error('Nothing moves in this clip yet. Record a take, or save a picture.')
  if (to - from > MOST_VIDEO_SECONDS)
    throw new Error(`A video can last ${MOST_VIDEO_SECONDS / 60} minutes. Set a loop range, to film a part.`)
  return { from, to }
}

/** In stereo, with silence where the sound has not begun or has ended. */
async function heardFrom({ start }: Sound, file: Uint8Array, from: number, seconds: number): Promise<AudioBuffer> {
  const mixer = new OfflineAudioContext(2, Math.round(seconds * SAMPLE_RATE), SAMPLE_RATE)
  const source = new AudioBufferSourceNode(mixer, { buffer: await mixer.decodeAudioData(file.slice().buffer) })
  source.connect(mixer.destination)
  source.start(Math.max(start - from, 0), Math.max(from - start, 0))
  return mixer.startRendering()
}

const fileNameOf = (words: (string | null)[], extension: string): string =>
  `${safeFileName(words.filter(Boolean).join(' '))}.${extension}`
