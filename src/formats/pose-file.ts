// NAME.pose.json
import { type SavedPose, savedPoseField } from '../document/saved-pose.ts'
import { readJsonFile, type WrittenFile, writeJsonFile } from './json-file.ts'

/** A browser numbers a second download as "wave.pose (1).json". */
export const isPoseFileName = (name: string): boolean => /\.pose[^.]*\.json$/i.test(name)

export const readPoseFile = (file: File): Promise<SavedPose> => readJsonFile(file, savedPoseField, 'a pose')

export const writePoseFile = (pose: SavedPose): WrittenFile => writeJsonFile(pose, 'pose')
