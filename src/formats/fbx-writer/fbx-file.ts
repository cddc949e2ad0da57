// The objects of a file and their connections, and the sections that Autodesk's reader wants round them.
import { binaryFbx, block, type Entry, FBX_VERSION, field, int, STAMP } from './binary.ts'
import { properties, property, ticksOf } from './properties.ts'

export type ObjectId = bigint
export const SCENE_ROOT: ObjectId = 0n

/** For each class of object, the name of its record, by which it is also counted. */
const RECORD_NAMES = {
  Model: 'Model',
  NodeAttribute: 'NodeAttribute',
  Geometry: 'Geometry',
  Material: 'Material',
  Texture: 'Texture',
  Video: 'Video',
  Pose: 'Pose',
  Deformer: 'Deformer',
  SubDeformer: 'Deformer',
  AnimStack: 'AnimationStack',
  AnimLayer: 'AnimationLayer',
  AnimCurveNode: 'AnimationCurveNode',
  AnimCurve: 'AnimationCurve',
}
type ObjectClass = keyof typeof RECORD_NAMES

const CREATOR = 'Bunraku'
const DOCUMENT_ID = 1_000_000n
const TIME_MODES: Record<number, number> = {
  120: 1,
  100: 2,
  60: 3,
  50: 4,
  48: 5,
  30: 6,
  25: 10,
  24: 11,
  96: 15,
  72: 16,
}
const CUSTOM_TIME_MODE = 14

/** A null would end the name early, or pass for the mark between a name and its class. */
const plain = (name: string): string => name.replaceAll('\0', '')
export const nameWithClass = (name: string, kind: string): string => `${plain(name)}\0\x01${kind}`

export class FbxFile {
  private readonly objects: Entry[] = []
  private readonly connections: Entry[] = []

  add(kind: ObjectClass, name: string, subtype: string, children: readonly Entry[]): ObjectId {
    const id = DOCUMENT_ID + BigInt(this.objects.length + 1)
    this.objects.push(block(RECORD_NAMES[kind], [id, nameWithClass(name, kind), subtype], children))
    return id
  }

  /** The order counts: it numbers a mesh's materials. */
  connect(source: ObjectId, target: ObjectId, targetProperty?: string): void {
    const values = targetProperty ? ['OP', source, target, targetProperty] : ['OO', source, target]
    this.connections.push(field('C', ...values))
  }

  finish(fps: number, takes: readonly { name: string; duration: number }[]): Uint8Array {
    const current = plain(takes[0]?.name ?? '')
    const document = [
      properties(field('P', 'SourceObject', 'object', '', ''), property.text('ActiveAnimStackName', current)),
      field('RootNode', SCENE_ROOT),
    ]
    return binaryFbx([
      header(),
      field('FileId', STAMP.fileId),
      field('CreationTime', STAMP.creationTime),
      field('Creator', CREATOR),
      settings(fps, takes[0]?.duration ?? 0),
      block('Documents', [], [field('Count', int(1)), block('Document', [DOCUMENT_ID, '', 'Scene'], document)]),
      block('References', [], []),
      this.definitions(),
      block('Objects', [], this.objects),
      block('Connections', [], this.connections),
      block('Takes', [], [field('Current', current), ...takes.map(takeEntry)]),
    ])
  }

  private definitions(): Entry {
    const counts = new Map([['GlobalSettings', 1]])
    for (const { name } of this.objects) counts.set(name, (counts.get(name) ?? 0) + 1)
    const types = [...counts].map(([name, count]) => block('ObjectType', [name], [field('Count', int(count))]))
    return block(
      'Definitions',
      [],
      [field('Version', int(100)), field('Count', int(this.objects.length + 1)), ...types],
    )
  }
}

function header(): Entry {
  const parts = STAMP.creationTime.split(/\D/).map(Number)
  const time = ['Year', 'Month', 'Day', 'Hour', 'Minute', 'Second', 'Millisecond'].map((name, i) =>
    field(name, int(parts[i])),
  )
  const about = ['Title', 'Subject', 'Author', 'Keywords', 'Revision', 'Comment'].map((name) => field(name, ''))
  const sceneInfo = [
    field('Type', 'UserData'),
    field('Version', int(100)),
    block('MetaData', [], [field('Version', int(100)), ...about]),
    properties(...['Original', 'LastSaved'].map((when) => property.text(`${when}|ApplicationName`, CREATOR))),
  ]
  const children = [
    field('FBXHeaderVersion', int(1003)),
    field('FBXVersion', int(FBX_VERSION)),
    field('EncryptionType', int(0)),
    block('CreationTimeStamp', [], [field('Version', int(1000)), ...time]),
    field('Creator', CREATOR),
    block('SceneInfo', [nameWithClass('GlobalInfo', 'SceneInfo'), 'UserData'], sceneInfo),
  ]
  return block('FBXHeaderExtension', [], children)
}

/** Maya's own: centimetres, right-handed, with Y up and Z to the front. */
function settings(fps: number, duration: number): Entry {
  const axes = Object.entries({ UpAxis: 1, FrontAxis: 2, CoordAxis: 0, OriginalUpAxis: 1 })
  const all = properties(
    ...axes.flatMap(([name, axis]) => [property.integer(name, axis), property.integer(`${name}Sign`, 1)]),
    property.double('UnitScaleFactor', 1),
    property.double('OriginalUnitScaleFactor', 1),
    property.text('DefaultCamera', 'Producer Perspective'),
    property.choice('TimeMode', TIME_MODES[fps] ?? CUSTOM_TIME_MODE),
    property.time('TimeSpanStart', 0),
    property.time('TimeSpanStop', duration),
    property.double('CustomFrameRate', fps),
  )
  return block('GlobalSettings', [], [field('Version', int(1000)), all])
}

function takeEntry({ name, duration }: { name: string; duration: number }, index: number): Entry {
  const spans = ['LocalTime', 'ReferenceTime'].map((span) => field(span, 0n, ticksOf(duration)))
  return block('Take', [plain(name)], [field('FileName', `Take_${index + 1}.tak`), ...spans])
}
