// What joints' names hint at, across the common conventions. Words that conventions disagree on are left out:
// a "shoulder" is a clavicle or an upper arm, and a "leg" is a thigh or a shin.
import type { Finger, LimbType } from '../rig/rig.ts'

type LimbPatterns = readonly [upper: RegExp, lower: RegExp, end: RegExp]

export const LIMB_JOINT_NAMES: Record<LimbType, LimbPatterns> = {
  arm: [/\b(up(per)? ?arm|arm upper|shldr)/, /\b((fore|low(er)?) ?arm|arm lower|elbow)/, /\b(hand|wrist)\b/],
  leg: [/\b(thigh|up(per)? ?leg|leg upper)/, /\b(shin|calf|knee|low(er)? ?leg|leg lower)/, /\b(foot|ankle)\b/],
}

export const FINGER_PATTERNS: Record<Finger['name'], RegExp> = {
  thumb: /thumb/,
  index: /index|pointer/,
  middle: /\bmid|middle/,
  ring: /\bring/,
  little: /pinky|pinkie|little/,
}

export const HEAD_NAME = /\bhead\b(?! (top|end|tip|nub))/
export const TAIL_NAME = /(?<!(pony|pig|twin|coat|hair|shirt|skirt) )\btail\b/
export const FRONT_LEG_NAME = /\b(front|fore(leg|arm)?|(upper|lower)?arm|hand|scapula|clavicle)\b/
export const HIND_LEG_NAME = /\b(hind(leg)?|back|rear)\b/
export const MARKER_NAME = /\b(end|tip|nub|leaf|site)\b/
export const TWIST_NAME = /\b(twist|roll)\b/
/** Things that are worn or held. */
export const GEAR_NAME =
  /\b(skirt|dress|coat|cape|cloak|cloth|robe|belt|ribbon|bag|sword|weapon|prop|(hand)?slot|socket|attach|item|ik)s?\b/
/** Things that come in pairs, as limbs do. */
export const APPENDAGE_NAME =
  /\b(hair|skirt|dress|coat|cape|cloak|sleeve|ribbon|wing|(pony|twin)?tail|ear|breast|bust)s?\b/

/** MMD's standard names. */
const JAPANESE_WORDS = {
  左: 'left',
  右: 'right',
  捩: 'twist',
  手首: 'wrist',
  足首: 'ankle',
  ひじ: 'elbow',
  ひざ: 'knee',
  腕: 'upper arm',
  頭: 'head',
  先: 'tip',
  親指: 'thumb',
  人指: 'index',
  人差指: 'index',
  中指: 'middle',
  薬指: 'ring',
  小指: 'little',
  髪: 'hair',
  袖: 'sleeve',
  スカート: 'skirt',
  尻尾: 'tail',
  しっぽ: 'tail',
}
const JAPANESE_WORD = new RegExp(Object.keys(JAPANESE_WORDS).join('|'), 'g')

/** What a name that is all in one case runs together. Where two begin alike, the longer is first. */
const KNOWN_WORD =
  /left|right|upper|lower|up|low|fore|front|hind|back|rear|shoulder|shldr|clavicle|collar|arm|elbow|wrist|hand|finger|thumb|index|middle|ring|pinky|little|hips?|thigh|leg|knee|shin|calf|ankle|foot|toes?|base|head|top|tail|twist|roll|end|tip|nub|site|ik/g
const KNOWN_WORDS = new RegExp(`^(mixamorig|[lr])??((?:${KNOWN_WORD.source})+)$`)

/** `lefthandindex` is three words, and `lthumb` two. `handle` and `legacy` are one. */
const apart = (word: string): string =>
  word.replace(KNOWN_WORDS, (_, prefix = '', known) => `${prefix}${known.replace(KNOWN_WORD, ' $&')}`.trim())

/** The words of a name, in lower case with spaces between: `mixamorig:LeftUpLeg_01` gives `mixamorig left up leg`. */
export function wordsOf(name: string): string {
  return name
    .replace(JAPANESE_WORD, (word) => ` ${JAPANESE_WORDS[word as keyof typeof JAPANESE_WORDS]} `)
    .replace(/([a-z])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .replace(/[a-z]+/g, apart)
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
