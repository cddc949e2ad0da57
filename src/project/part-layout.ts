// Where files go that become parts: layers of one drawing where they were drawn, and the rest in columns beside them.
import { vec3 } from 'gl-matrix'
import { BuildDraft } from '../commands/build/build-draft.ts'
import type { Assets } from '../document/assets.ts'
import { shapeOf } from '../document/build.ts'
import type { Actor } from '../document/document.ts'
import { areLayers, type Canvas, canvasOf, PIXELS_PER_METRE } from '../formats/image/canvas.ts'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { boundsInScene, partsOf } from '../rig/parts.ts'
import type { ModelFile } from './import-model.ts'

/** The room for a figure to be put together in, in heights of its largest part. Legs must not go under the floor. */
const BENCH = { below: 1.4, above: 0.8, beside: 0.7 }
/** Of the height of the columns. */
const GAP_SHARE = 0.04
/** Photoshop numbers its exported layers from the top. */
const FROM_THE_TOP = /(^|_)\d{4}s?_/

/** A file, placed about the home of the actor that it joins. */
class Piece {
  readonly canvas: Canvas | undefined
  file: ModelFile

  constructor(file: ModelFile) {
    this.file = file
    this.canvas = file.rigging.rig.isFlat ? canvasOf(file.glb) : undefined
  }

  get box() {
    const { low, high, centre } = boundsInScene(this.file.model, this.file.rigging.fileToScene)
    const [width, height] = [high[0] - low[0], high[1] - low[1]]
    return { low, high, centre, width, height, area: width * height }
  }

  place(x: number, y: number, scale = this.file.rigging.fileToScene.scale): void {
    const { rigging } = this.file
    const position: Vec3 = [x, y, rigging.fileToScene.position[2]]
    this.file = { ...this.file, rigging: { ...rigging, fileToScene: { ...rigging.fileToScene, position, scale } } }
  }

  moveBy(right: number, up: number): void {
    const [x, y] = this.file.rigging.fileToScene.position
    this.place(x + right, y + up)
  }

  /** Puts the middle of an image's canvas at a point. */
  register([x, y]: readonly number[], metresPerPixel: number): void {
    if (!this.canvas) return
    const { middleInMesh, pixelsPerMetre } = this.canvas
    const scale = metresPerPixel * pixelsPerMetre
    this.place(x - scale * middleInMesh[0], y - scale * middleInMesh[1], scale)
  }
}

/** The parts of a new actor, from the back to the front. */
export function laidOut(files: readonly ModelFile[]): ModelFile[] {
  const pieces = piecesOf(files, [])
  const alike = (piece: Piece): Piece[] => pieces.filter(({ canvas }) => canvas?.size === piece.canvas?.size)
  const [layers] = pieces
    .map(alike)
    .filter((set) => areLayers(set.flatMap(({ canvas }) => canvas ?? [])))
    .sort((a, b) => b.length - a.length)
  const middle = layers ?? pieces.toSorted((a, b) => b.box.area - a.box.area).slice(0, 1)
  const boxes = middle.map(({ box }) => box)
  const [left, bottom] = [0, 1].map((axis) => Math.min(...boxes.map(({ low }) => low[axis])))
  const [right, top] = [0, 1].map((axis) => Math.max(...boxes.map(({ high }) => high[axis])))
  const room = layers ? 0 : top - bottom
  const [width, height] = [right - left + 2 * BENCH.beside * room, top - bottom + (BENCH.below + BENCH.above) * room]
  for (const piece of middle) piece.moveBy(-(left + right) / 2, BENCH.below * room - bottom)
  const loose = pieces.filter((piece) => !middle.includes(piece))
  setInColumns(loose, [width / 2, -width / 2], height)
  return pieces.map(({ file }) => file)
}

/** New parts for an actor, from the back to the front. */
export function laidBeside(files: readonly ModelFile[], actor: Actor, assets: Assets): ModelFile[] {
  const { model, nodes } = new BuildDraft(actor, assets)
  const images = partsOf(model)
    .flatMap(({ node }) => {
      const canvas = actor.rig.isFlat && canvasOf(assets.bytes(shapeOf(actor, node).model))
      return canvas ? { ...canvas, inScene: nodes[node].inScene } : []
    })
    .sort((a, b) => b.drawn.area - a.drawn.area)
  const pieces = piecesOf(files, images)
  const loose = pieces.filter((piece) => {
    const alike = images.filter(({ size }) => size === piece.canvas?.size)
    if (!piece.canvas || !areLayers([piece.canvas, ...alike])) return true
    const [{ middleInMesh, inScene, pixelsPerMetre }] = alike
    const middle = vec3.transformMat4(newVec3(), [...middleInMesh, 0], inScene)
    piece.register([...vec3.subtract(middle, middle, actor.home)], Math.hypot(inScene[0], inScene[1]) / pixelsPerMetre)
    return false
  })
  const { low, high } = boundsInScene(model, actor.fileToScene)
  setInColumns(loose, [high[0] - actor.home[0], low[0] - actor.home[0]], high[1] - actor.home[1])
  return pieces.map(({ file }) => file)
}

/** Images have their canvases centred and their pixels of one size, as a plain eye by itself looks like pixel art. */
function piecesOf(files: readonly ModelFile[], others: readonly Canvas[]): Piece[] {
  const pieces = files.map((file) => new Piece(file))
  const canvases = [...others, ...pieces.flatMap(({ canvas }) => canvas ?? [])]
  const finest = Math.max(PIXELS_PER_METRE.pixelArt, ...canvases.map(({ pixelsPerMetre }) => pixelsPerMetre))
  for (const piece of pieces) piece.register([0, 0], 1 / finest)
  // Unless they are numbered, the smaller lies over the larger, so that none is hidden.
  const names = files.map(({ fileName }) => fileName)
  const stems = new Set(names.map((name) => /^\D*(?=\d)/.exec(name)?.[0]))
  if (stems.size > 1 || stems.has(undefined)) return pieces.sort((a, b) => b.box.area - a.box.area)
  return names.every((name) => FROM_THE_TOP.test(name)) ? pieces.reverse() : pieces
}

/** Outward from the right edge and the left by turns. */
function setInColumns(pieces: readonly Piece[], edges: [right: number, left: number], height: number): void {
  const gap = GAP_SHARE * Math.max(height, ...pieces.map(({ box }) => box.height))
  const columns: Piece[][] = []
  let y = Infinity
  for (const piece of pieces) {
    if (y + piece.box.height > height) {
      columns.push([])
      y = 0
    }
    columns[columns.length - 1].push(piece)
    piece.moveBy(0, y - piece.box.low[1])
    y += piece.box.height + gap
  }
  for (const [index, column] of columns.entries()) {
    const side = index % 2
    const step = (side === 0 ? 1 : -1) * (gap + Math.max(...column.map(({ box }) => box.width)))
    for (const piece of column) piece.moveBy(edges[side] + (step + Math.sign(step) * gap) / 2 - piece.box.centre[0], 0)
    edges[side] += step
  }
}
