import { expose } from 'comlink'
import { simplify } from './simplify.ts'

expose(simplify)
