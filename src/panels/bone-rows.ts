import type { SelectedJoint } from '../editor/rigging.ts'
import type { Studio } from '../editor/studio.ts'
import { jointAbove } from '../rig/skeleton.ts'
import { axisFields, METRES } from './fields.ts'
import { button, type Row, type TextField } from './items.ts'
import { askForJoint } from './question.ts'

export function boneRows({ editor, rigging }: Studio, { actor, joint, node, position }: SelectedJoint): Row[] {
  const { cutPart, isMirrored } = editor.state
  const { skeleton } = editor.evaluatorOf(actor).pose
  const parent = jointAbove(skeleton, node)
  const name: TextField = {
    kind: 'text',
    id: 'boneName',
    label: 'Joint name',
    value: joint,
    set: (text) => {
      if (editor.run([{ do: 'setBone', actor, joint, name: text.trim() }])) rigging.selectJoint(actor, text.trim())
    },
  }
  const parents = [
    button({
      id: 'boneParent',
      label: parent === null ? 'Choose...' : skeleton.names[parent],
      tip: 'Touch the joint that this one should hang from. It keeps its place.',
      run: () =>
        askForJoint(editor, `Touch the new parent of ${joint}.`, actor, (other) =>
          editor.run([{ do: 'setBone', actor, joint, parent: other.joint }]),
        ),
    }),
    button({
      id: 'noParent',
      label: 'None',
      tip: 'Let it hang from no joint.',
      isDisabled: parent === null,
      run: () => editor.run([{ do: 'setBone', actor, joint, parent: null }]),
    }),
  ]
  const edits = [
    button({
      id: 'mirrorBone',
      label: 'Copy across',
      tip: 'Copy this joint and those under it to the other side.',
      run: () => editor.run([{ do: 'mirrorBone', actor, joint }]),
    }),
    button({
      id: 'deleteBone',
      label: 'Delete',
      tip: 'Delete this joint. Its children, parts and skin go to the one above.',
      shortcut: 'Delete',
      run: () => {
        if (editor.run([{ do: 'deleteBone', actor, joint }]) && parent !== null)
          rigging.selectJoint(actor, skeleton.names[parent])
      },
    }),
  ]
  const paste = button({
    id: 'pastePart',
    label: cutPart ? `Paste ${cutPart.part} here` : 'Paste part',
    tip: 'Attach the part that was cut to this joint. It keeps its place.',
    shortcut: 'Mod+V',
    isDisabled: cutPart?.actor !== actor,
    run: () => {
      if (cutPart) rigging.attach(cutPart, joint)
      editor.session.setState({ cutPart: null })
    },
  })
  return [
    { id: 'boneName', label: 'Name', items: [name] },
    axisFields(
      'Place',
      METRES,
      () => position,
      (place) => editor.run([{ do: 'moveBone', actor, joint, position: place, mirror: isMirrored }]),
    ),
    { id: 'boneParent', label: 'Parent', items: parents },
    { id: 'boneEdits', items: edits },
    ...(cutPart ? [{ id: 'pastePart', items: [paste] }] : []),
  ]
}
