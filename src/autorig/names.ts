// What joints' names hint at, across the common conventions. Words that conventions disagree on are left out:
// a "shoulder" is a clavicle or an upper arm, and a "leg" is a thigh or a shin.
import type { LimbType } from '../rig/rig.ts'

type LimbPatterns = readonly [upper: RegExp, lower: RegExp, end: RegExp]

export const LIMB_JOINT_NAMES: Record<LimbType, LimbPatterns> = {
  arm: [/\b(up(per)? ?arm|arm upper|shldr)/, /\b((fore|low(er)?) ?arm|arm lower|elbow)/, /\b(hand|wrist)\b/],
  leg: [/\b(thigh|up(per)? ?leg|leg upper)/, /\b(shin|calf|knee|low(er)? ?leg|leg lower)/, /\b(foot|ankle)\b/],
}

export const HEAD_NAME = /\bhead\b(?! (top|end|tip|nub))/
/** Things that come in pairs, as limbs do. */
export const APPENDAGE_NAME =
  /\b(hair|skirt|dress|coat|cape|cloak|sleeve|ribbon|wing|(pony|twin)?tail|ear|breast|bust)s?\b/

/** The words of a name, in lower case with spaces between: `mixamorig:LeftUpLeg_01` gives `mixamorig left up leg`. */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .trim()
}

/** 1 for left, -1 for right, and 0 for neither. */
export function sideNamedIn(words: string): number {
  return Number(/\b(l|left)\b/.test(words)) - Number(/\b(r|right)\b/.test(words))
}

export function areMirrorNames(words: string, otherWords: string): boolean {
  const sideless = (all: string): string => all.replace(/\b(l|r|left|right)\b/g, '')
  return sideNamedIn(words) * sideNamedIn(otherWords) < 0 && sideless(words) === sideless(otherWords)
}
