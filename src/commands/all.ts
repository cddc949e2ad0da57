// Every command. What it is exported as is its name in `do`.

export { addCamera, addProp, removeActor, setActor } from './actors.ts'
export { follow, pin, setPin, unpin } from './anchors.ts'
export { bendMode } from './bend-mode.ts'
export { addBone, deleteBone, mirrorBone, moveBone, setBone } from './build/bones.ts'
export { fitSkeleton } from './build/fit-skeleton.ts'
export { paintWeights } from './build/paint-weights.ts'
export { addParts, attachPart, deletePart, setPart } from './build/parts.ts'
export { addPart, cutPart, mirrorPart, setPixels } from './build/shapes.ts'
export { autoWeights, setWeights } from './build/weights.ts'
export { addChain, removeChain, setChain, setRig, setTrunk } from './chains.ts'
export { cleanUp } from './clean-up.ts'
export { remakeLayer } from './clip-edits/stale-corrections.ts'
export { toControls } from './clip-edits/to-controls.ts'
export {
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
export { addController, removeController, setController } from './controllers.ts'
export { poseFingers } from './fingers.ts'
export { lockFeet, unlockFeet } from './foot-lock/lock-feet.ts'
export { followGround } from './ground/follow-ground.ts'
export { setJoint, setLimits } from './joints.ts'
export { copyKeys, pasteKeys } from './key-copies.ts'
export { setCurveKey } from './key-curves.ts'
export { deleteKeys, moveKeys, scaleKeys, setKeys, snapKeys } from './key-edits.ts'
export { deleteKey, key, moveJoint, setTween } from './keys.ts'
export { chooseLap } from './laps.ts'
export { deleteLayer, moveLayer, setLayer } from './layers.ts'
export { linkLayer, setLink, unlinkLayer } from './links.ts'
export { mergeLayer, setBlend } from './merge-layers.ts'
export { orient } from './orient.ts'
export { flipPose, mirrorPose } from './poses/mirror.ts'
export { copyPose, pastePose, resetPose } from './poses/poses.ts'
export { pushPath } from './push-path.ts'
export { reduceTake } from './reduce.ts'
export { retargetClip } from './retarget-clip.ts'
export { convertChain, solveMode } from './solve-mode.ts'
export { addSound, moveSound, removeSound } from './sound.ts'
export { addSpring, removeSpring, setSpring } from './springs.ts'
export { deleteTake, record } from './takes.ts'
export { keyMoves, move, revertMoves } from './unkeyed.ts'
