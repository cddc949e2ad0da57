import { vec3 } from 'gl-matrix'
import { AXIS_VECTORS, type Axis, axisAlong, orientationOf, type Unit, unitOf } from '../commands/orientation.ts'
import type { Actor } from '../document/document.ts'
import { isPosed } from '../document/queries.ts'
import type { Editor } from '../editor/editor.ts'
import { choiceButtons } from './fields.ts'
import { type Button, button, noteRow, type Row } from './items.ts'

type Role = 'up' | 'forward'

const UNIT_WORDS: Record<Unit, [label: string, tip: string]> = {
  m: ['m', 'The file is in metres.'],
  cm: ['cm', 'The file is in centimetres.'],
  mm: ['mm', 'The file is in millimetres.'],
  in: ['in', 'The file is in inches.'],
  ft: ['ft', 'The file is in feet.'],
}

/** What was guessed of the unit and axes of an actor's file, to be put right where it is wrong. */
export function orientationRows(editor: Editor, actor: Actor): Row[] {
  if (actor.prop) return []
  const { document, project } = editor.state
  const orientation = orientationOf(actor, project.assets)
  const isFixed = isPosed(document, actor)
  const orient = { do: 'orient', actor: actor.name } as const
  const unit = unitOf(orientation.metresPerUnit)
  const units = choiceButtons('fileUnit', UNIT_WORDS, unit, (unit) => editor.run([{ ...orient, unit }]))

  const axisButton = (role: Role, axis: Axis): Button =>
    button({
      id: `file ${role} ${axis}`,
      label: axis.toUpperCase(),
      tip: `In the file, ${axis.toUpperCase()} is ${role}.`,
      isOn: axis === axisAlong(orientation[role]),
      isDisabled: isFixed || (role === 'forward' && Math.abs(vec3.dot(AXIS_VECTORS[axis], orientation.up)) > 0.99),
      run: () => editor.run([{ ...orient, [role]: axis }]),
    })
  const axisRows = (role: Role, label: string): Row[] => [
    { id: `file ${role} +`, label, items: (['+x', '+y', '+z'] as const).map((axis) => axisButton(role, axis)) },
    { id: `file ${role} -`, items: (['-x', '-y', '-z'] as const).map((axis) => axisButton(role, axis)) },
  ]
  const oddUnit = `One unit of the file is taken as ${Number(orientation.metresPerUnit.toPrecision(3))} m.`
  return [
    { id: 'fileUnit', label: 'Unit', items: units.map((choice) => ({ ...choice, isDisabled: isFixed })) },
    ...(unit ? [] : [noteRow('oddUnit', oddUnit)]),
    ...axisRows('up', 'Up'),
    ...axisRows('forward', 'Faces'),
    ...(isFixed ? [noteRow('axesFixed', 'It has been posed, so its unit and axes are fixed.')] : []),
  ]
}
