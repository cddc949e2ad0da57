import { Bone, Shapes } from 'lucide-react'
import { type DragEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import type { Actor } from '../document/document.ts'
import { isLoosePieces } from '../document/loose-pieces.ts'
import type { Model } from '../rig/model.ts'
import { partsOf } from '../rig/parts.ts'
import { useSession, useView } from '../viewport/view.ts'
import { Section } from './section.tsx'

/** Deeper lines stay at this indent, so that a finger's name can still be read. */
const MOST_INDENTS = 9

interface Line {
  name: string
  kind: 'joint' | 'part'
  depth: number
}

/** Rest mode's outliner. A joint or a part that is dropped on a joint hangs from it, and on "No joint", from none. */
export function SkeletonTree(): ReactNode {
  const actors = useSession(({ document }) => document.actors)
  return actors.filter(({ prop }) => !prop).map((actor) => <ActorTree key={actor.name} actor={actor} />)
}

function ActorTree({ actor }: { actor: Actor }): ReactNode {
  const { editor, rigging } = useView()
  const { project, document } = useSession((session) => session)
  const dragged = useRef<Line | null>(null)
  const list = useRef<HTMLUListElement>(null)
  const [over, setOver] = useState<string | null>()
  const { selectedJoint, selectedPart } = rigging
  const selected =
    (selectedPart?.ref ?? selectedJoint)?.actor === actor.name && (selectedPart?.name ?? selectedJoint?.joint)
  useEffect(() => {
    if (selected) list.current?.querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: 'nearest' })
  }, [selected])

  const dropTarget = (joint: string | null) => ({
    'data-over': over === joint || undefined,
    onDragOver: (event: DragEvent) => {
      if (!dragged.current || dragged.current.name === joint) return
      event.preventDefault()
      setOver(joint)
    },
    onDragLeave: () => setOver(undefined),
    onDrop: () => {
      const line = dragged.current
      dragged.current = null
      setOver(undefined)
      if (line?.kind === 'part') rigging.attach({ actor: actor.name, part: line.name }, joint)
      else if (line) editor.run([{ do: 'setBone', actor: actor.name, joint: line.name, parent: joint }])
    },
  })
  const select = ({ kind, name }: Line): void =>
    kind === 'joint' ? rigging.selectJoint(actor.name, name) : rigging.selectPart({ actor: actor.name, part: name })

  return (
    <Section title={actor.name}>
      <ul ref={list} className="list tree" aria-label={`Joints and parts of ${actor.name}`}>
        {linesOf(project.assets.modelOf(actor), isLoosePieces(document, actor, project.assets)).map((line) => (
          <li
            key={line.name}
            draggable
            style={{ paddingLeft: 6 * Math.min(line.depth, MOST_INDENTS) }}
            onDragStart={() => {
              dragged.current = line
            }}
            onDragEnd={() => {
              dragged.current = null
            }}
            {...(line.kind === 'joint' && dropTarget(line.name))}
          >
            <button
              type="button"
              data-kind={line.kind}
              title={line.name}
              aria-pressed={line.name === selected}
              onClick={() => select(line)}
            >
              {line.kind === 'joint' ? <Bone aria-hidden /> : <Shapes aria-hidden />}
              <span className="label">{line.name}</span>
            </button>
          </li>
        ))}
        <li className="note no-joint" {...dropTarget(null)}>
          Drop here for no joint
        </li>
      </ul>
    </Section>
  )
}

/** Nodes that only group others are left out. */
function linesOf(model: Model, isLoose: boolean): Line[] {
  const { names, parents, joints } = model.skeleton
  const [jointNodes, partNodes] = [new Set(isLoose ? [] : joints), new Set(partsOf(model).map(({ node }) => node))]
  const depthsUnder: number[] = []
  return names.flatMap((name, node) => {
    const depth = depthsUnder[parents[node]] ?? 0
    const kind = jointNodes.has(node) ? 'joint' : partNodes.has(node) ? 'part' : null
    depthsUnder.push(kind ? depth + 1 : depth)
    return kind ? { name, kind, depth } : []
  })
}
