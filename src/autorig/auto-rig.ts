import { newQuat } from '../math/geometry.ts'
import type { Placement } from '../math/types.ts'
import type { Model } from '../rig/model.ts'
import { bareRig, endOf, type Rig } from '../rig/rig.ts'
import { type Body, findBody } from './body.ts'
import { type Bone, type BoneTree, boneTreeOf } from './bones.ts'
import { type AddedEnd, chainsOf, type NamedPair, namedPairsOf } from './chains.ts'
import { type Facing, facingOf, facingOfKnown, turnToScene } from './facing.ts'
import { findAnimalHead, findHead, findPlainHead } from './head.ts'
import { humanoidOf } from './humanoid.ts'
import { type Figure, isFlat, placeFigure } from './placement.ts'
import { findTail } from './tail.ts'
import { findHips, trunkOf } from './trunk.ts'
import { NO_LIMBS, NO_SKELETON, warningsOf } from './warnings.ts'

interface Rigging {
  rig: Rig
  addedEnds: AddedEnd[]
  fileToScene: Placement
  warnings: string[]
}

/** A flat puppet is seen from the front, whichever way its feet are drawn. */
const FLAT_FACING: Facing = { leftInFile: [1, 0, 0], upInFile: [0, 1, 0], isGuess: false }

/** Finds a model's limbs, trunk and tail, and the placement that stands it on the ground facing +Z. */
export function autoRig(model: Model): Rigging {
  const { skeleton, surface } = model
  const tree = boneTreeOf(model)
  const { bones } = tree
  const base = { ...bareRig(), isFlat: isFlat(surface, bones) }
  const humanoid = humanoidOf(model, tree)
  const found = humanoid ? { body: humanoid.body, hasRival: false } : findBody(tree)
  if (!found) return limblessRigging(model, tree, base)

  const { body, hasRival } = found
  const facing =
    base.isFlat && body.kind === 'biped' ? FLAT_FACING : humanoid ? facingOfKnown(body) : facingOf(tree, body)
  const pairs = namedPairsOf(body, facing)
  const head = humanoid?.head ?? headOf(tree, body, pairs, facing)
  const hips = humanoid?.hips ?? findHips(tree, body, head)
  const { chains, addedEnds } = chainsOf(model, tree, pairs, facing)
  for (const chain of humanoid ? chains.filter(({ type }) => type === 'arm') : []) {
    const mapped = humanoid?.fingers[chain.side === 'left' ? 'left' : 'right']
    if (mapped?.length) chain.fingers = mapped
  }

  const legs = pairs.filter(({ type }) => type === 'leg')
  const hindmost = legs.at(-1)
  const tail = hindmost && findTail(skeleton, tree, body, hindmost.pair, facing)
  const shoulders = pairs[0].name === 'Leg' ? [] : pairs[0].bends[0]
  const feet = bones.filter(({ node }) => chains.some(({ type, carried }) => type === 'leg' && carried.includes(node)))
  const standing =
    hips && hindmost ? { body: [hips, ...feet], legs: [...legs.flatMap(({ bends }) => bends[0]), ...feet] } : null
  const hasAddedEnd = ({ name }: NamedPair): boolean =>
    chains.some((chain) => chain.name === chain.side + name && endOf(chain) >= skeleton.names.length)
  return {
    rig: {
      ...base,
      body: body.kind,
      chains: tail ? [...chains, tail] : chains,
      ...trunkOf(skeleton, hips, head, shoulders),
    },
    addedEnds,
    fileToScene: placeFigure(
      { surface, bones, stance: stanceOf(hindmost), standing },
      base.isFlat ? newQuat() : turnToScene(facing),
    ),
    warnings: warningsOf({
      body,
      hasRival,
      isFrontGuessed: facing.isGuess,
      hasHips: hips !== null,
      withAddedEnds: pairs.filter(hasAddedEnd),
    }),
  }
}

/** With no limbs nothing shows which way is up or forward, so the model is not turned. */
function limblessRigging({ skeleton, surface }: Model, tree: BoneTree, base: Rig): Rigging {
  const { bones } = tree
  // A model of one piece is a prop, which has only its root.
  const trunk = bones.length > 1 && trunkOf(skeleton, findHips(tree, null, null), findPlainHead(tree), [])
  const hasSkeleton = bones.some((bone) => bone.length > 0)
  return {
    rig: { ...base, ...trunk },
    addedEnds: [],
    fileToScene: placeFigure({ surface, bones, stance: { kind: 'other' }, standing: null }, newQuat()),
    warnings: [hasSkeleton ? NO_LIMBS : NO_SKELETON],
  }
}

function headOf(tree: BoneTree, body: Body, pairs: readonly NamedPair[], facing: Facing): Bone | null {
  if (body.kind === 'biped') return findHead(tree, body, facing)
  return findAnimalHead(
    tree,
    pairs.map(({ pair }) => pair),
    facing,
  )
}

function stanceOf(hindmost: NamedPair | undefined): Figure['stance'] {
  if (hindmost?.name === 'HindLeg') return { kind: 'onAllFours', hipInFile: hindmost.bends[0][0].inFile }
  return { kind: hindmost ? 'upright' : 'other' }
}
