// A clip as a mirror down the middle of its first performer shows it. Actors that do nothing in it stay where they are.
import { quat, vec3 } from 'gl-matrix'
import type { Assets } from '../../document/assets.ts'
import type { BaseEdit } from '../../document/base-edit.ts'
import type { Actor, Part, Pin, ProjectDocument } from '../../document/document.ts'
import type { KeyTrack } from '../../document/key-track.ts'
import { type Layer, newKeyLayer } from '../../document/layer.ts'
import { findNamed } from '../../document/names.ts'
import { actorOf, currentClipOf } from '../../document/queries.ts'
import { ControlMirror, reflectedTurn } from '../../evaluate/mirror-controls.ts'
import { restOf } from '../../evaluate/rest.ts'
import { RigidSpace } from '../../evaluate/space.ts'
import { NO_TURN, newQuat, turnBetween } from '../../math/geometry.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import { CHANNEL_WIDTHS, type ChannelName } from '../../rig/controls.ts'
import { Mirror } from '../../rig/mirror.ts'
import { edit } from '../context.ts'
import { mirroredLinks } from './links.ts'

const ROUNDING = 1e-9

export function withClipMirrored(document: ProjectDocument, assets: Assets): ProjectDocument {
  const { parts } = currentClipOf(document)
  const first = document.actors.find(({ name }) => parts.some(({ actor }) => actor === name))
  if (!first) throw new Error('This clip has nothing to mirror yet.')
  const mirrored = parts.map((part) => new PartMirror(document, part, first, assets).mirrored())
  return edit(document, (draft) => void Object.assign(currentClipOf(draft), { parts: mirrored }))
}

/** A prop or a camera has no bones to show the mirror how it faces at home, so its root makes up this turn. */
function turnAcross({ prop, fileToScene: { rotation } }: Actor): Quat {
  const turn = turnBetween(newQuat(), rotation, reflectedTurn(rotation))
  return prop && vec3.length(turn) > ROUNDING ? turn : newQuat()
}

class PartMirror {
  private readonly document: ProjectDocument
  private readonly part: Part
  private readonly actor: Actor
  private readonly first: Actor
  private readonly assets: Assets
  private readonly mirror: ControlMirror

  constructor(document: ProjectDocument, part: Part, first: Actor, assets: Assets) {
    this.document = document
    this.part = part
    this.actor = actorOf(document, part.actor)
    this.first = first
    this.assets = assets
    this.mirror = this.mirrorOf(this.actor)
  }

  mirrored(): Part {
    const { part, actor, mirror } = this
    const { baseEdits = [] } = part
    const edits: BaseEdit[] =
      baseEdits.at(-1)?.kind === 'mirror' ? baseEdits.slice(0, -1) : [...baseEdits, { kind: 'mirror' }]
    return {
      ...part,
      baseEdits: edits.length > 0 ? edits : undefined,
      layers: [...this.crossing(), ...part.layers.map((layer) => this.layer(layer))],
      modes: part.modes.map((track) => ({
        ...track,
        chain: mirror.twinOfChain(findNamed(actor.rig.chains, track.chain, 'chain')).name,
      })),
      pins: part.pins.map((pin) => this.pin(pin)),
      links: mirroredLinks(part.links, actor, this.assets),
      unkeyed: part.unkeyed.map(({ control, channel, stored }) => ({
        control: mirror.twinOf(control),
        channel,
        stored: this.value(control, channel, stored, false),
      })),
    }
  }

  /** A second actor goes over to the other side of the first. */
  private get metresAcross(): number {
    return 2 * (this.first.home[0] - this.actor.home[0])
  }

  private crossing(): Layer[] {
    const { layers } = this.part
    const keyed = layers.flatMap((layer) => (layer.kind === 'keys' && layer.blend === 'replace' ? layer.tracks : []))
    const atHome = { position: this.actor.home, rotation: NO_TURN }
    const tracks = (['position', 'rotation'] as const).flatMap((channel): KeyTrack[] => {
      const isPlaced = keyed.some((track) => track.control === 'root' && track.channel === channel && !track.start)
      const value = this.value('root', channel, atHome[channel], false)
      if (isPlaced || value.every((number, i) => number === atHome[channel][i])) return []
      return [{ control: 'root', channel, keys: [{ time: 0, value, tween: 'smooth' }] }]
    })
    return tracks.length > 0 ? [newKeyLayer(layers, 'replace', tracks, 'Mirror')] : []
  }

  private value(control: string, channel: ChannelName, stored: readonly number[], isOffset: boolean): number[] {
    const value = this.mirror.mirrored(control, channel, stored, isOffset)
    if (control === 'root' && channel === 'position' && !isOffset) value[0] += this.metresAcross
    if (control === 'root' && channel === 'rotation' && !isOffset) quat.multiply(value, value, turnAcross(this.actor))
    return value.map((number) => number + 0)
  }

  private layer(layer: Layer): Layer {
    const { mirror, assets } = this
    const isOffset = layer.blend === 'add'
    const mask = layer.mask.map((control) => mirror.twinOf(control))
    if (layer.kind === 'keys') {
      const tracks = layer.tracks.map((track) => {
        const { control, channel } = track
        const keys = track.keys.map((key) => ({
          ...key,
          value: this.value(control, channel, key.value, isOffset),
          ...(key.slope && { slope: this.value(control, channel, key.slope, isOffset || channel !== 'rotation') }),
        }))
        return { ...track, control: mirror.twinOf(control), keys }
      })
      return { ...layer, mask, tracks }
    }
    const spans = layer.spans.map((span) => {
      const samples = (id: string, channel: ChannelName): string => {
        const [values, width] = [assets.samples(id).slice(), CHANNEL_WIDTHS[channel]]
        for (let at = 0; at < values.length; at += width)
          values.set(this.value(span.control, channel, Array.from(values.subarray(at, at + width)), isOffset), at)
        return assets.addSamples(values)
      }
      const tracks = span.tracks.map(({ channel, played, raw }) => {
        const id = samples(played, channel)
        return { channel, played: id, raw: raw === played ? id : samples(raw, channel) }
      })
      return { ...span, control: mirror.twinOf(span.control), tracks }
    })
    return { ...layer, mask, spans }
  }

  /** Its place is mirrored as it would be with its object at rest. */
  private pin(pin: Pin): Pin {
    const { object, velocity } = pin
    const holder = object && actorOf(this.document, object.actor)
    const isHolderMirrored = currentClipOf(this.document).parts.some(({ actor }) => actor === holder?.name)
    const joint =
      holder && object?.joint != null && isHolderMirrored
        ? this.mirrorOf(holder).twinOfNode(object.joint)
        : (object?.joint ?? null)
    const from = this.spaceAtRest(holder, object?.joint ?? null, false)
    const to = this.spaceAtRest(holder, joint, isHolderMirrored)
    if (holder && isHolderMirrored) to.origin[0] += 2 * (this.first.home[0] - holder.home[0])
    const position: Vec3 = [...pin.position]
    from.toScene('position', position)
    position[0] = 2 * (this.first.home[0] + this.metresOffHome(pin.control)) - position[0]
    to.fromScene('position', position)
    let { rotation } = pin
    if (rotation) {
      const inScene = quat.multiply([...rotation], from.rotation, rotation) as Quat
      rotation = this.value(pin.control, 'rotation', inScene, false) as Quat
      to.fromScene('rotation', rotation)
    }
    return {
      ...pin,
      control: this.mirror.twinOf(pin.control),
      object: object && { ...object, joint },
      position,
      rotation,
      ...(velocity && { velocity: [0 - velocity[0], velocity[1], velocity[2]] }),
    }
  }

  /** How far the middle of the body is from its root. */
  private metresOffHome(control: string): number {
    return control === 'root' ? 0 : Mirror.of(this.assets.modelOf(this.actor), this.actor).xInScene - this.actor.home[0]
  }

  private spaceAtRest(holder: Actor | null, joint: number | null, isMirrored: boolean): RigidSpace {
    const space = new RigidSpace()
    if (holder) vec3.copy(space.origin, holder.home)
    if (holder && joint !== null) {
      const pose = isMirrored ? this.mirrorOf(holder).restImage : restOf(holder, this.assets.modelOf(holder)).pose
      pose.positionOf(joint, space.origin)
      pose.rotationOf(joint, space.rotation)
    }
    if (holder && isMirrored) quat.multiply(space.rotation, turnAcross(holder), space.rotation)
    return space
  }

  private mirrorOf(actor: Actor): ControlMirror {
    return ControlMirror.of(actor, this.assets.modelOf(actor))
  }
}
