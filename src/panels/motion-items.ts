// What the pages of the motion panel share.

import { boneAliasesOf, boneNameOf } from '../document/motion-layer.ts'
import type { Studio } from '../editor/studio.ts'
import { type Button, button, noteRow, type Row } from './items.ts'
import { controlLabel } from './labels.ts'
import { firstLetters } from './wording.ts'

export function linkButton({ editor, motion }: Studio): Button {
  const isRecording = editor.state.transport === 'recording'
  return button({
    id: 'linkLayer',
    label: isRecording ? 'Link now' : 'Link at playhead',
    tip: `Play ${motion.chosen.layer.name} in this clip from ${isRecording ? 'this moment of the take' : 'the playhead'}.`,
    shortcut: 'M',
    run: () => motion.linkNow(),
  })
}

export function backRow(run: () => void): Row {
  return { id: 'back', items: [button({ id: 'motionBack', label: 'Back', tip: 'Go back a page.', run })] }
}

export function missingBoneRows({ motion }: Studio): Row[] {
  return motion.hasBone
    ? []
    : [noteRow('missingBone', `This character has no bone "${firstLetters(motion.layer.bone, 80)}".`, 'warning')]
}

export function boneLabel({ motion: { evaluator } }: Studio, bone: string): string {
  const isAlias = boneAliasesOf(evaluator.actor.rig).some(([alias]) => alias === bone)
  return isAlias ? controlLabel(evaluator.control(bone)) : bone
}

/** What a layer calls a joint. With no joint, there is no bone. */
export function boneAt({ editor }: Studio, { actor, joint }: { actor: string; joint?: string }): string | undefined {
  if (joint === undefined) return undefined
  const { pose, actor: owner } = editor.evaluatorOf(actor)
  return boneNameOf(pose.skeleton.names.indexOf(joint), owner.rig, pose.skeleton)
}

export function selectedBone(studio: Studio): string | undefined {
  const { selection } = studio.editor.state
  return selection ? boneAt(studio, studio.editor.objectOf(selection)) : undefined
}
