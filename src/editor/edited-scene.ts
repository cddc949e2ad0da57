// The scene as the editor shows it: the clip, with what is held, what is not yet keyed and what is previewed.

import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import type { SceneEvaluator } from '../evaluate/scene-evaluator.ts'
import type { OpenProject } from '../project/open-project.ts'
import { controlsOf, jointControl, jointControlNamed } from '../rig/controls.ts'
import { faceControlsOf } from '../rig/face.ts'
import type { Editor } from './editor.ts'
import { showPreview } from './motion-preview.ts'
import type { ControlRef, Session } from './session.ts'

/** Any joint may be taken hold of, so each is made ready. */
export function sceneToEdit(project: OpenProject): SceneEvaluator {
  const scene = project.newScene()
  for (const evaluator of scene.actors) {
    const { skeleton } = evaluator.pose
    if (!evaluator.actor.prop)
      for (const node of skeleton.joints) evaluator.control(jointControl('joint', node, skeleton).name)
  }
  return scene
}

/** At the playhead. A preview goes by `clockSeconds`, which run on while that stands still. */
export function poseScene(scene: SceneEvaluator, editor: Editor, clockSeconds: number): void {
  const { state, transport, grabs } = editor
  const { actors } = scene
  for (const { controls, chains } of actors) {
    controls.releaseAll()
    controls.showUnkeyed(state.transport !== 'playing')
    for (const chain of chains) chain.withheldRadians = 0
  }
  editor.holdForOthers()
  for (const grab of grabs.all) {
    // It may have been taken before Record was pressed.
    grab.rides = transport.take?.settings.blend === 'add'
    grab.hold(editor.evaluatorOf(grab.ref.actor))
  }
  // What is played, recorded or posed is the clip alone.
  const preview = state.transport === 'paused' && grabs.all.length === 0 ? state.preview : null
  for (const evaluator of actors) {
    showPreview(evaluator, preview, clockSeconds)
    evaluator.controls.watchJoints(evaluator === actors[0] || mayUseJoints(evaluator, editor))
  }
  scene.evaluateWithControls(transport.time)
  // The controls still tell the panels what the clip does.
  if (state.mode === 'rest') for (const { pose } of actors) pose.reset()
}

/** It asks the document, which may be ahead of the scene. */
export function hasControl({ document, assets }: OpenProject, ref: ControlRef): boolean {
  const actor = document.actors.find(({ name }) => name === ref.actor)
  if (!actor) return false
  const model = assets.modelOf(actor)
  return (
    faceControlsOf(model).has(ref.control) ||
    jointControlNamed(ref.control, model.skeleton) !== null ||
    controlsOf(actor.rig, model.skeleton).some(({ name }) => name === ref.control)
  )
}

/** The session with its project's latest document, and without what was true only of the one before. */
export function caughtUp({ project, document, notice, selection, limb }: Session): Partial<Session> {
  return {
    document: project.document,
    notice: notice?.speaksOfUndo && project.document !== document ? null : notice,
    selection: selection && hasControl(project, selection) ? selection : null,
    limb: limb && hasControl(project, { actor: limb.actor, control: `${limb.chain}.target` }) ? limb : null,
  }
}

/** Whether a joint of an actor could be read or taken hold of now. In a crowd that is only playing, few can. */
function mayUseJoints({ actor, chains }: ActorEvaluator, { state, grabs }: Editor): boolean {
  const { transport, showsJoints, question, selection } = state
  if (transport !== 'playing' || showsJoints || question || grabs.all.length > 0) return true
  return selection?.actor === actor.name || actor.rig.pullingJoints.length > 0 || chains.some(isInFk)
}

const isInFk = ({ solveMode }: ActorEvaluator['chains'][number]): boolean => solveMode === 'fk'
