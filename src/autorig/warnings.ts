// What auto-rig tells the person. A rig that it is sure of gets no warning.
import type { Body } from './body.ts'
import type { NamedPair } from './chains.ts'

const FIX = 'You can fix the map in the Rig panel, under Body.'
const REST_MODE = 'Rest mode can fit a skeleton or draw one.'
const LIMBS = { Arm: 'arms', Leg: 'legs', FrontLeg: 'front legs', HindLeg: 'hind legs' }
/** A whole body with more doubt than this breaks several norms at once. */
const GREAT_DOUBT = 20

export const NO_SKELETON = `No arms or legs were rigged: the model has no skeleton. ${REST_MODE}`
export const NO_LIMBS = `No arms or legs were rigged: no two matching lines of joints have elbows or knees. ${FIX}`

interface Findings {
  body: Body
  hasRival: boolean
  isFrontGuessed: boolean
  hasHips: boolean
  withAddedEnds: readonly NamedPair[]
}

export function warningsOf({ body, hasRival, isFrontGuessed, hasHips, withAddedEnds }: Findings): string[] {
  const missing = body.kind === 'biped' && (body.arms ? !body.legs && 'legs' : 'arms')
  const endless = withAddedEnds.map(({ name }) => LIMBS[name]).join(' and ')
  const doubts = [
    missing && `No ${missing} were found.`,
    hasRival && 'Other joints might be the limbs.',
    body.kind === 'biped' && !missing && body.doubt > GREAT_DOUBT && 'The limbs have an unusual shape.',
    isFrontGuessed && 'Which way the character faces is a guess.',
    !hasHips && 'No one joint carries the whole body, so it has no hips.',
    endless && `The ${endless} have no end joint, so one was added to each.`,
  ].filter(Boolean)
  return doubts.length > 0 ? [[...doubts, FIX].join(' ')] : []
}
