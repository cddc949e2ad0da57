// NAME.motion.json
import { parseOrExplain } from '../document/fields.ts'
import { type MotionLayer, motionLayerField } from '../document/motion-layer.ts'

const MOST_MEGABYTES = 4

export async function readMotionLayerFile(file: File): Promise<MotionLayer> {
  const { name, size } = file
  if (size > MOST_MEGABYTES * 2 ** 20)
    throw new Error(`${name} is over ${MOST_MEGABYTES} MB, too big for a motion layer.`)
  const bytes = await file.arrayBuffer()
  let json: unknown
  try {
    json = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes))
  } catch (error) {
    const cause = (error as Error).message.replace(/[\s\p{Cc}]+/gu, ' ').replace(/\.$/, '')
    throw new Error(`${name} is not valid JSON in UTF-8: ${cause}.`)
  }
  return parseOrExplain(motionLayerField, json, `${name} is not a motion layer`)
}

export function writeMotionLayerFile(layer: MotionLayer): { fileName: string; bytes: Uint8Array } {
  return {
    fileName: `${layer.name.trim().replace(/[\\/:*?"<>|]/g, '-')}.motion.json`,
    bytes: new TextEncoder().encode(`${JSON.stringify(layer, null, 2)}\n`),
  }
}
