import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import type { Editor } from './editor.ts'

/** Whether a joint of an actor could be read or taken hold of now. In a crowd that is only playing, few can. */
export function mayUseJoints({ actor, chains }: ActorEvaluator, { state, grabs }: Editor): boolean {
  const { transport, showsJoints, question, selection } = state
  if (transport !== 'playing' || showsJoints || question || grabs.all.length > 0) return true
  return selection?.actor === actor.name || actor.rig.pullingJoints.length > 0 || chains.some(isInFk)
}

const isInFk = ({ solveMode }: ActorEvaluator['chains'][number]): boolean => solveMode === 'fk'
