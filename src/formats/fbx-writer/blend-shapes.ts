import { mat3, vec3 } from 'gl-matrix'
import { joined } from '../../math/typed-arrays.ts'
import { field, int } from './binary.ts'
import type { FbxFile, ObjectId } from './fbx-file.ts'
import { eachVector, hasNormals, type Mesh, placeNormals } from './geometry.ts'
import type { PieceReader } from './pieces.ts'
import { properties, property } from './properties.ts'

export const PERCENT = 100

/** Gives the channel of each of the mesh's morph targets. */
export function addBlendShapes(file: FbxFile, geometry: ObjectId, mesh: Mesh, reader: PieceReader): ObjectId[] {
  const { pieces } = mesh
  const { morphs } = pieces[0].patch
  if (morphs.length === 0) return []
  const deformer = file.add('Deformer', `${mesh.name}_shapes`, 'BlendShape', [field('Version', int(100))])
  file.connect(deformer, geometry)
  const axes = mat3.fromMat4(new Float64Array(9), mesh.toFbx)
  const givenNormals = joined(
    Float64Array,
    pieces.map((piece) => reader.numbersOf(piece, piece.primitive.attributes.NORMAL, 3)),
  )
  const restNormals = placeNormals(givenNormals.slice(), mesh)

  return morphs.map(({ name, restWeight }, target) => {
    const changesOf = (attribute: string): Float64Array =>
      joined(
        Float64Array,
        pieces.map((piece) => reader.numbersOf(piece, piece.primitive.targets?.[target]?.[attribute], 3)),
      )
    const [moves, turns] = [changesOf('POSITION'), changesOf('NORMAL')]
    const changed: number[] = []
    for (let at = 0; at < moves.length; at++)
      if ((moves[at] || turns[at]) && changed.at(-1) !== Math.floor(at / 3)) changed.push(Math.floor(at / 3))
    // Readers drop a shape that has no vertices, which would renumber the rest.
    if (changed.length === 0) changed.push(0)
    const picked = (valueAt: (at: number) => number): Float64Array =>
      new Float64Array(changed.length * 3).map((_, i) => valueAt(changed[Math.floor(i / 3)] * 3 + (i % 3)))

    const offsets = picked((at) => moves[at])
    const normals = picked((at) => givenNormals[at] + turns[at])
    const normalsBefore = picked((at) => restNormals[at])
    const normalOffsets = placeNormals(normals, mesh).map((value, i) => value - normalsBefore[i])
    const shape = file.add('Geometry', name, 'Shape', [
      field('Version', int(100)),
      field('Indexes', Int32Array.from(changed)),
      field(
        'Vertices',
        eachVector(offsets, (offset) => vec3.transformMat3(offset, offset, axes)),
      ),
      ...(hasNormals(mesh) ? [field('Normals', normalOffsets)] : []),
    ])
    const channel = file.add('SubDeformer', name, 'BlendShapeChannel', [
      field('Version', int(100)),
      properties(property.number('DeformPercent', restWeight * PERCENT)),
      field('DeformPercent', restWeight * PERCENT),
      field('FullWeights', Float64Array.of(PERCENT)),
    ])
    file.connect(channel, deformer)
    file.connect(shape, channel)
    return channel
  })
}
