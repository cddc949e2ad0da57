import type { z } from 'zod'
import type { Assets } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import { parseOrExplain } from '../document/fields.ts'
import { findNamed } from '../document/queries.ts'
import { addCamera, addProp, removeActor, setActor } from './actors.ts'
import { follow, pin, setPin, unpin } from './anchors.ts'
import { bendMode } from './bend-mode.ts'
import { addBone, deleteBone, mirrorBone, moveBone, setBone } from './build/bones.ts'
import { fitSkeleton } from './build/fit-skeleton.ts'
import { paintWeights } from './build/paint-weights.ts'
import { addParts, attachPart, deletePart, setPart } from './build/parts.ts'
import { addPart, cutPart, setPixels } from './build/shapes.ts'
import { autoWeights, setWeights } from './build/weights.ts'
import { addChain, removeChain, setChain, setRig, setTrunk } from './chains.ts'
import { cleanUp } from './clean-up.ts'
import { withLoopKept } from './clip-edits/keep-loop.ts'
import { remakeLayer, withStaleMarked } from './clip-edits/stale-corrections.ts'
import { toControls } from './clip-edits/to-controls.ts'
import {
  closeLoop,
  deleteClip,
  duplicateClip,
  mirrorClip,
  newClip,
  openLoop,
  renameClip,
  retimeClip,
  reverseClip,
  trimClip,
  useClip,
} from './clips.ts'
import type { CommandDefinition } from './context.ts'
import { addController, removeController, setController } from './controllers.ts'
import { poseFingers } from './fingers.ts'
import { followGround } from './follow-ground.ts'
import { lockFeet, unlockFeet } from './foot-lock/lock-feet.ts'
import { withStaleLocksMarked } from './foot-lock/stale-locks.ts'
import { setJoint, setLimits } from './joints.ts'
import { copyKeys, pasteKeys } from './key-copies.ts'
import { setCurveKey } from './key-curves.ts'
import { deleteKeys, moveKeys, scaleKeys, setKeys, snapKeys } from './key-edits.ts'
import { deleteKey, key, moveJoint, setTween } from './keys.ts'
import { chooseLap } from './laps.ts'
import { deleteLayer, moveLayer, setLayer } from './layers.ts'
import { linkLayer, setLink, unlinkLayer } from './links.ts'
import { mergeLayer, setBlend } from './merge-layers.ts'
import { orient } from './orient.ts'
import { flipPose, mirrorPose } from './poses/mirror.ts'
import { copyPose, pastePose, resetPose } from './poses/poses.ts'
import { pushPath } from './push-path.ts'
import { reduceTake } from './reduce.ts'
import { retargetClip } from './retarget-clip.ts'
import { convertChain, solveMode } from './solve-mode.ts'
import { addSound, moveSound, removeSound } from './sound.ts'
import { addSpring, removeSpring, setSpring } from './springs.ts'
import { deleteTake, record } from './takes.ts'
import { keyMoves, move, revertMoves } from './unkeyed.ts'

const COMMANDS = {
  newClip,
  useClip,
  renameClip,
  deleteClip,
  duplicateClip,
  trimClip,
  retimeClip,
  reverseClip,
  mirrorClip,
  retargetClip,
  closeLoop,
  openLoop,
  toControls,
  lockFeet,
  unlockFeet,
  followGround,
  key,
  deleteKey,
  setTween,
  moveKeys,
  scaleKeys,
  snapKeys,
  deleteKeys,
  setKeys,
  copyKeys,
  pasteKeys,
  setCurveKey,
  moveJoint,
  pushPath,
  poseFingers,
  bendMode,
  solveMode,
  convertChain,
  move,
  keyMoves,
  revertMoves,
  resetPose,
  copyPose,
  pastePose,
  mirrorPose,
  flipPose,
  record,
  deleteTake,
  cleanUp,
  chooseLap,
  setLayer,
  setBlend,
  moveLayer,
  mergeLayer,
  deleteLayer,
  remakeLayer,
  reduceTake,
  pin,
  setPin,
  unpin,
  follow,
  linkLayer,
  setLink,
  unlinkLayer,
  addSound,
  moveSound,
  removeSound,
  addChain,
  setChain,
  removeChain,
  setTrunk,
  setRig,
  addController,
  setController,
  removeController,
  setJoint,
  setLimits,
  addSpring,
  setSpring,
  removeSpring,
  addBone,
  moveBone,
  setBone,
  mirrorBone,
  deleteBone,
  addPart,
  addParts,
  cutPart,
  setPixels,
  setWeights,
  paintWeights,
  autoWeights,
  fitSkeleton,
  attachPart,
  setPart,
  deletePart,
  addProp,
  addCamera,
  setActor,
  orient,
  removeActor,
}

type Commands = typeof COMMANDS
type FieldsOf<Name extends keyof Commands> = z.input<Commands[Name]['fields']>

export type Command = {
  [Name in keyof Commands]: FieldsOf<Name> extends Record<string, never> ? { do: Name } : { do: Name } & FieldsOf<Name>
}[keyof Commands]

const DEFINITIONS = Object.entries<CommandDefinition>(COMMANDS).map(([name, definition]) => ({ name, ...definition }))

/** The document after all of the commands. The first bad one throws, and the document given is never touched. */
export function runCommands(document: ProjectDocument, commands: readonly Command[], assets: Assets): ProjectDocument {
  if (!Array.isArray(commands))
    throw new Error('Commands come in a list, such as [{ "do": "newClip", "name": "Walk" }].')
  let result = document
  for (const [index, command] of commands.entries()) {
    try {
      result = runCommand(result, command, assets)
    } catch (cause) {
      throw commands.length > 1 ? new Error(`Command ${index + 1}: ${(cause as Error).message}`, { cause }) : cause
    }
  }
  return result
}

function runCommand(document: ProjectDocument, command: Command, assets: Assets): ProjectDocument {
  if (typeof command?.do !== 'string') throw new Error('A command is an object with its name in "do".')
  const { do: name, ...given } = command
  const { fields, apply } = findNamed(DEFINITIONS, name, 'command')
  const changed = apply(document, parseOrExplain(fields, given, name), assets)
  const time = 'time' in given ? given.time : undefined
  // An edit at a time is made against the pose that is shown, corrections and all.
  const marked = time === undefined ? withStaleMarked(document, changed, assets) : changed
  return withStaleLocksMarked(document, withLoopKept(document, marked, assets, time), assets, time)
}
