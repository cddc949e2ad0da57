import { expose } from 'comlink'
import { fitJoints } from '../fit/fit-joints.ts'
import { autoWeights } from '../skin/auto-weights.ts'

expose({ fitJoints, autoWeights })
