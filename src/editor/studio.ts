import { readModel } from '../formats/gltf/read-model.ts'
import type { Link } from '../link/link.ts'
import { readPreference } from '../storage/preferences.ts'
import { projectToResume } from '../storage/project-store.ts'
import { Cameras } from './cameras.ts'
import { Capture } from './capture.ts'
import type { Company } from './company.ts'
import { Comparison } from './comparison.ts'
import { Editor } from './editor.ts'
import { Exports } from './exports.ts'
import type { FileHost } from './file-host.ts'
import { FileJobs } from './file-jobs.ts'
import { Files } from './files.ts'
import { Filming } from './filming.ts'
import { Finishing } from './finishing.ts'
import { FrameTimes } from './frame-times.ts'
import { LayerChoice } from './layer-choice.ts'
import { LibraryFiles } from './library-files.ts'
import type { LinkedFolder } from './linked-folder.ts'
import { LongCommands } from './long-commands.ts'
import { Motion } from './motion.ts'
import { OnionSkins } from './onion-skins.ts'
import { Paths } from './paths.ts'
import { Poses } from './poses.ts'
import { ProjectFiles } from './project-files.ts'
import { readShelved, type ShelvedProject } from './read-shelved.ts'
import { LiveReport } from './report.ts'
import { Retargeter } from './retargeter.ts'
import { Rigging } from './rigging.ts'
import type { Sharing } from './sharing.ts'
import { Sheet } from './sheet.ts'
import { Shelf } from './shelf.ts'
import { Skinning } from './skinning.ts'
import { Soundtrack } from './soundtrack.ts'
import { Weighting } from './weighting.ts'

/** Everything that a panel can act on. */
export interface Studio {
  editor: Editor
  shelf: Shelf
  cameras: Cameras
  capture: Capture
  comparison: Comparison
  filming: Filming
  exports: Exports
  files: Files
  finishing: Finishing
  frameTimes: FrameTimes
  layers: LayerChoice
  libraryFiles: LibraryFiles
  /** Only where `bunraku --dir` served the page. */
  link?: Link
  folder?: LinkedFolder
  sharing?: Sharing
  company?: Company
  /** Whether the work is on disk, and who is joined. Null where nothing is shared. */
  sharingNote?(): { text: string; tone?: 'warning' } | null
  longCommands: LongCommands
  motion: Motion
  poses: Poses
  onionSkins: OnionSkins
  paths: Paths
  projectFiles: ProjectFiles
  report: LiveReport
  retargeter: Retargeter
  rigging: Rigging
  sheet: Sheet
  skinning: Skinning
  sound: Soundtrack
  weighting: Weighting
}

/** Opens on a project whose take was cut short, or on the one that was open last, or else on the sample. */
export async function startStudio(host: FileHost): Promise<Studio> {
  let last: ShelvedProject | undefined
  let problem: Error | undefined
  try {
    const id = await projectToResume(await readPreference('projectId'))
    // Nothing is drawn yet, so a worker would only be more to wait for.
    if (id) last = await readShelved(id, { readModel })
  } catch (error) {
    problem = error as Error
  }
  const first = last ?? { project: await host.openSample('mannequin'), stored: null }
  const editor = new Editor(first.project)
  const shelf = new Shelf(editor, first)
  if (problem) editor.tell('error', `Your last project could not be opened, and is left as it was. ${problem.message}`)
  else await shelf.rememberLessons()
  const motion = new Motion(editor)
  await motion.library.load()
  const poses = new Poses(editor)
  await poses.load()
  const rigging = new Rigging(editor)
  const sound = new Soundtrack(editor, host.decodeSound)
  const layers = new LayerChoice(editor)
  const cameras = new Cameras(editor)
  const jobs = new FileJobs(editor, host)
  const retargeter = new Retargeter(editor, jobs)
  const libraryFiles = new LibraryFiles(editor, jobs, motion, poses, host)
  return {
    editor,
    cameras,
    comparison: new Comparison(editor),
    filming: new Filming(editor, cameras, host),
    shelf,
    motion,
    poses,
    rigging,
    sound,
    capture: new Capture(editor),
    retargeter,
    libraryFiles,
    files: new Files({ editor, shelf, libraryFiles, retargeter, rigging, sound }, jobs, host),
    projectFiles: new ProjectFiles(editor, shelf, jobs, host),
    exports: new Exports(editor, host),
    onionSkins: new OnionSkins(editor),
    paths: new Paths(editor),
    finishing: new Finishing(editor, layers),
    frameTimes: new FrameTimes(),
    layers,
    skinning: new Skinning(editor, host.startSkinWorker),
    weighting: new Weighting(editor, rigging),
    sheet: new Sheet(editor),
    longCommands: new LongCommands(editor),
    report: new LiveReport(editor),
  }
}

/** Calls back when anything that a panel shows may have changed, until the function that it returns is called. */
export function subscribeToStudio(studio: Studio, listener: () => void): () => void {
  const { session, transport, aids } = studio.editor
  const members: { store?: { subscribe(listener: () => void): () => void } }[] = Object.values(studio)
  const stops = [session, transport.store, aids.store, ...members.flatMap(({ store }) => store ?? [])].map((store) =>
    store.subscribe(listener),
  )
  return () => {
    for (const stop of stops) stop()
  }
}
