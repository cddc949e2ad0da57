import { LIMITS } from '../../document/limits.ts'
import type { LocalPart } from '../../math/affine.ts'
import type { Vec3 } from '../../math/types.ts'
import { FileFault } from '../file-fault.ts'
import type { BvhText } from './bvh-text.ts'

export interface BvhChannel {
  part: LocalPart
  axis: number
  /** Its place among the numbers of a frame. */
  column: number
}

export interface BvhJoint {
  /** Empty for an End Site. */
  name: string
  /** -1 for a root. Parents come first. */
  parent: number
  offset: Vec3
  /** In the order in which they are applied. */
  channels: BvhChannel[]
}

const PARTS: Record<string, LocalPart> = { position: 'translation', rotation: 'rotation', scale: 'scale' }
const MOST_CHANNELS = 9
/** A name may hold spaces and braces. It ends at the brace that opens the joint. */
const NAME_AND_BRACE = new RegExp(String.raw`(.{0,${LIMITS.nameLength}}?)\s{0,4096}\{(?=\s|offset|channels)`, 'iy')

/** Reads what follows the word HIERARCHY, up to MOTION. */
export function readJoints(text: BvhText): { joints: BvhJoint[]; columnCount: number } {
  const joints: BvhJoint[] = []
  let open = -1
  let columnCount = 0
  const openJoint = (isEndSite: boolean): void => {
    if (joints.length === LIMITS.nodes) throw new FileFault(`it has more joints than the limit of ${LIMITS.nodes}`)
    const [, name] = text.expect(NAME_AND_BRACE, `a name of at most ${LIMITS.nameLength} letters and "{"`)
    open = joints.push({ name: isEndSite ? '' : name, parent: open, offset: [0, 0, 0], channels: [] }) - 1
  }

  text.expect(/root\b/iy, 'ROOT')
  openJoint(false)
  while (true) {
    if (open < 0) {
      if (!text.take(/(root|joint)\b/iy)) break
      openJoint(false)
      continue
    }
    const joint = joints[open]
    const [word] = text.expect(/(offset|channels|joint|root|end[ \t_]*site|end)\b|\}/iy, 'JOINT, End Site or "}"')
    const keyword = word.toLowerCase()
    if (keyword === '}') open = joint.parent
    else if (keyword === 'offset') joint.offset = [text.number(), text.number(), text.number()]
    else if (keyword !== 'channels') openJoint(keyword.startsWith('end'))
    else for (const channel of readChannels(text)) joint.channels.push({ ...channel, column: columnCount++ })
  }
  return { joints, columnCount }
}

function readChannels(text: BvhText): Omit<BvhChannel, 'column'>[] {
  const length = text.number()
  if (!Number.isInteger(length) || length < 0 || length > MOST_CHANNELS) {
    throw text.fault(`gives a joint ${length} channels, and one can have from 0 to ${MOST_CHANNELS}`)
  }
  return Array.from({ length }, () => {
    const [, axis, part] = text.expect(/([xyz])(position|rotation|scale)\b/iy, 'a channel such as Xrotation')
    return { part: PARTS[part.toLowerCase()], axis: 'xyz'.indexOf(axis.toLowerCase()) }
  })
}
