// NAME.motion.json
import { type MotionLayer, motionLayerField } from '../document/motion-layer.ts'
import { readJsonFile, type WrittenFile, writeJsonFile } from './json-file.ts'

export const readMotionLayerFile = (file: File): Promise<MotionLayer> =>
  readJsonFile(file, motionLayerField, 'a motion layer')

export const writeMotionLayerFile = (layer: MotionLayer): WrittenFile => writeJsonFile(layer, 'motion', 2)
