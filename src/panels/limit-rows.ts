import { vec3 } from 'gl-matrix'
import type { Editor } from '../editor/editor.ts'
import type { Vec3 } from '../math/types.ts'
import type { JointLimit } from '../rig/joint-limit.ts'
import { defaultLimit } from '../rig/limit-presets.ts'
import { AXES, choiceButtons, numberField } from './fields.ts'
import { button, type NumberField, type Row } from './items.ts'
import type { JointInHand } from './joint-rows.ts'

type SetLimit = (limit: JointLimit | null) => void

const AXIS_WORDS = { X: 'side-to-side', Y: 'upright', Z: 'front-to-back' }

export function limitRows(editor: Editor, { evaluator: { actor, rest }, node, name }: JointInHand): Row[] {
  const limit = actor.rig.limits.find(({ joint }) => joint === node)
  const set: SetLimit = (next) =>
    editor.run([{ do: 'setJoint', actor: actor.name, joint: name, limit: next && withoutJoint(next) }])
  const kinds = choiceButtons(
    'limit',
    {
      none: ['None', 'This joint turns freely.'],
      hinge: ['Hinge', 'This joint turns about one axis, within a range.'],
      cone: ['Cone', 'This joint swings within a cone, and twists within a range.'],
    },
    limit?.kind ?? 'none',
    (kind) => kind !== limit?.kind && set(kind === 'none' ? null : defaultLimit(kind, node, rest.pose)),
  )
  return [
    { id: 'limit', label: 'This joint', items: kinds },
    ...(limit ? [rangeRow(limit, set)] : []),
    ...(limit?.kind === 'hinge' ? [axisRow(limit, defaultLimit('hinge', node, rest.pose).axis, set)] : []),
  ]
}

function withoutJoint(limit: JointLimit) {
  const { axis, minDegrees, maxDegrees } = limit
  const range = { axis, minDegrees, maxDegrees }
  return limit.kind === 'cone'
    ? { ...range, kind: limit.kind, swingDegrees: limit.swingDegrees }
    : { ...range, kind: limit.kind }
}

function rangeRow(limit: JointLimit, set: SetLimit): Row {
  const field = (key: string, label: string, mark: string, degrees: number): NumberField =>
    numberField({
      id: key,
      label,
      mark,
      unit: '°',
      decimals: 0,
      step: 5,
      read: () => degrees,
      set: (value) => set({ ...limit, [key]: value }),
    })
  const isCone = limit.kind === 'cone'
  const items = [
    ...(isCone ? [field('swingDegrees', 'Greatest swing', 'swing', limit.swingDegrees)] : []),
    field('minDegrees', isCone ? 'Least twist' : 'Least angle', isCone ? 'twist' : 'from', limit.minDegrees),
    field('maxDegrees', isCone ? 'Greatest twist' : 'Greatest angle', 'to', limit.maxDegrees),
  ]
  return { id: 'limitRange', items }
}

function axisRow(limit: JointLimit, naturalAxis: Vec3, set: SetLimit): Row {
  const axisButton = (label: string, tip: string, axis: Vec3, isOn?: boolean) =>
    button({ id: `hinge${label}`, label, tip, isOn, run: () => set({ ...limit, axis }) })
  const items = [
    axisButton('Auto', 'Take the axis from how the joint is bent at rest.', naturalAxis),
    ...AXES.map((mark, index) => {
      const axis = [0, 0, 0].with(index, 1) as Vec3
      const isOn = Math.abs(vec3.dot(axis, limit.axis)) > 0.999
      return axisButton(mark, `Hinge about the ${AXIS_WORDS[mark]} axis of the rest pose.`, axis, isOn)
    }),
    axisButton('Flip', 'Count the range the other way round.', limit.axis.map((part) => -part) as Vec3),
  ]
  return { id: 'hingeAxis', label: 'Axis', items }
}
