import { createStore } from 'zustand/vanilla'
import { meshToFit } from '../commands/build/fit-skeleton.ts'
import { weighingOf } from '../commands/build/weights.ts'
import { type Command, runCommands } from '../commands/run.ts'
import type { Actor } from '../document/document.ts'
import { actorOf } from '../document/queries.ts'
import type { fitJoints } from '../fit/fit-joints.ts'
import type { Body } from '../fit/templates.ts'
import type { autoWeights } from '../skin/auto-weights.ts'
import type { Editor } from './editor.ts'
import type { Job } from './session.ts'

type Elsewhere<Work extends (...given: never[]) => unknown> = (...given: Parameters<Work>) => Promise<ReturnType<Work>>

/** Another thread, which is ended by `stop`. What is unanswered then rejects. */
export interface SkinWorker {
  fitJoints: Elsewhere<typeof fitJoints>
  autoWeights: Elsewhere<typeof autoWeights>
  stop(): void
}

export interface SkinningState {
  job: Job | null
}

/** Fitting a skeleton and working out weights, off the main thread. Each is one undo step, or nothing. */
export class Skinning {
  readonly store = createStore<SkinningState>(() => ({ job: null }))
  private readonly editor: Editor
  private readonly startWorker: () => SkinWorker
  private worker: SkinWorker | null = null

  constructor(editor: Editor, startWorker: () => SkinWorker) {
    this.editor = editor
    this.startWorker = startWorker
    editor.session.subscribe((now, before) => {
      if (!this.worker || now.document.actors === before.document.actors) return
      this.cancel()
      editor.tell('warning', 'The automatic weights were called off, as the rig changed meanwhile.')
    })
  }

  async fit(actor: Actor, body: Body): Promise<void> {
    const { document, project } = this.editor.state
    await this.working('Fitting a skeleton', async (worker) => {
      const fit = await worker.fitJoints(meshToFit(actor, project.assets), body)
      const command: Command = { do: 'fitSkeleton', actor: actor.name, body, fit, weights: false }
      const fitted = actorOf(runCommands(document, [command], project.assets), actor.name)
      const said = [...fit.warnings, 'Press Pose to animate it. If you move a joint first, press Automatic weights.']
      return { commands: [command, await this.weightsOf(fitted, undefined, worker)], said: said.join(' ') }
    })
  }

  /** Of the parts that are named, or of all that do not ride on one joint. */
  async weigh(actor: Actor, parts?: string[]): Promise<void> {
    await this.working('Working out weights', async (worker) => ({
      commands: [await this.weightsOf(actor, parts, worker)],
      said: `${parts?.join(', ') ?? actor.name} now moves with the joints.`,
    }))
  }

  cancel(): void {
    this.worker?.stop()
    this.worker = null
    this.store.setState({ job: null })
  }

  private async weightsOf(actor: Actor, parts: string[] | undefined, worker: SkinWorker): Promise<Command> {
    const { mesh, joints, commandFor } = weighingOf(actor, parts, this.editor.state.project.assets)
    const report = (share: number): void => {
      if (this.worker === worker) this.store.setState({ job: { step: 'Working out weights', share } })
    }
    return commandFor(await worker.autoWeights(mesh, joints, report))
  }

  private async working(
    step: string,
    work: (worker: SkinWorker) => Promise<{ commands: Command[]; said: string }>,
  ): Promise<void> {
    const { editor } = this
    this.cancel()
    const worker = this.startWorker()
    this.worker = worker
    editor.clearNotice()
    this.store.setState({ job: { step, share: 0 } })
    try {
      const { commands, said } = await work(worker)
      if (this.worker !== worker) return
      this.cancel()
      if (editor.run(commands)) editor.tell('info', said)
    } catch (error) {
      if (this.worker !== worker) return
      this.cancel()
      editor.tell('error', (error as Error).message)
    }
  }
}
