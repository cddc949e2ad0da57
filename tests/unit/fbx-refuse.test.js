import fc from 'fast-check'
import { expect, test } from 'vitest'
import { LIMITS } from '../../src/document/limits.ts'
import { fbxToGlb } from '../../src/formats/fbx/fbx-to-glb.ts'
import { FileFault } from '../../src/formats/file-fault.ts'
import { FbxFile, record, SQUARE, skinnedArm } from '../support/fbx-files.js'

const faultOf = (bytes) =>
  fbxToGlb(bytes, async () => undefined).then(
    () => undefined,
    (error) => error,
  )

function edited(edit, form = 'binary') {
  const arm = skinnedArm()
  edit(arm)
  return arm.file[form]()
}

const animatedArm = (form) =>
  edited(({ file, elbow, geometry }) => {
    file.animate(file.take('Bend'), elbow, 'Lcl Rotation', [0, 1], { Z: [0, 90] })
    file.blendShape(geometry, 'Bulge', { 2: [1, 0, 0] })
  }, form)

function withVertexCount(count) {
  const bytes = skinnedArm().file.binary()
  bytes.writeUInt32LE(count, bytes.indexOf('Verticesd') + 'Verticesd'.length)
  return bytes
}

const repeated = (count, add, first) => Array.from({ length: count }).reduce(add, first)

test.each([
  ['an empty file', () => new Uint8Array(), /it is empty/],
  ['noise', () => Uint8Array.from({ length: 5000 }, (_, at) => (at * at * 31) % 251), /not an FBX model/],
  ['a web page', () => Buffer.from('<!doctype html><title>Sign in</title>'), /web page/],
  ['old binary', () => skinnedArm({}, 6100).file.binary(), /FBX 6.1, which is too old/],
  ['old text', () => skinnedArm({}, 6100).file.text(), /FBX 6.1, which is too old/],
  ['a scene with nothing in it', () => new FbxFile().binary(), /scene is empty/],
  ['a list that claims billions', () => withVertexCount(2 ** 31), /claims more numbers/],
  ['a list that claims too few', () => withVertexCount(9), /not as long as it claims/],
  [
    'a text list that claims billions',
    () => Buffer.from(`${skinnedArm().file.text()}`.replace('*12', '*2000000000')),
    /claims 2000000000/,
  ],
  [
    'a word among numbers',
    () => Buffer.from(`${skinnedArm().file.text()}`.replace('a: 0,0,0,2', 'a: 0,oops,0,2')),
    /not a finite number/,
  ],
  ['deep text records', () => Buffer.from(`; FBX\n${'A: {'.repeat(100_000)}`), /nested/],
  [
    'deep binary records',
    () => edited(({ file }) => file.objects.push(repeated(50, (inner) => record('A', [], [inner]), record('A')))),
    /nested/,
  ],
  [
    'deep nodes',
    () =>
      edited(({ file, elbow }) => repeated(LIMITS.hierarchyDepth, (parent) => file.bone('', [0, 0, 0], parent), elbow)),
    /nested deeper/,
  ],
  [
    'too many nodes',
    () =>
      Buffer.from(
        `; FBX\nConnections: {}\nObjects: {${repeated(LIMITS.nodes, (text, _, id) => `${text}Model: ${id}\n`, '')}}`,
      ),
    /50000 nodes/,
  ],
  ['a cycle', () => edited(({ file, shoulder, elbow }) => file.connect(shoulder, elbow)), /cycle/],
  ['a long name', () => edited(({ file }) => file.bone('x'.repeat(5000), [0, 0, 0])), /longer than the limit/],
  [
    'a transform that is no number',
    () => edited(({ file }) => file.bone('Lost', [0, Number.NaN, 0])),
    /"Lost" has a value that is not/,
  ],
  [
    'a missing vertex',
    () => edited(({ file }) => file.geometry(file.model('Torn', 'Mesh'), SQUARE, [[0, 1, 9]])),
    /vertex that it does not have/,
  ],
  [
    'keys out of order',
    () => edited(({ file, elbow }) => file.animate(file.take('T'), elbow, 'Lcl Rotation', [1, 0], { X: [0, 1] })),
    /out of order/,
  ],
  [
    'a take of a year',
    () => edited(({ file, elbow }) => file.animate(file.take('T'), elbow, 'Lcl Rotation', [0, 3e7], { X: [0, 1] })),
    /lasts 30000000 seconds/,
  ],
  [
    'day-long takes',
    () =>
      edited(({ file, elbow }) =>
        repeated(9, () => file.animate(file.take('T'), elbow, 'Lcl Rotation', [0, 86_000], { X: [0, 90] }), 0),
      ),
    /takes are too long/,
  ],
])('%s is refused', async (_, bytesOf, message) => {
  const fault = await faultOf(bytesOf())
  expect(fault).toBeInstanceOf(FileFault)
  expect(fault.message).toMatch(message)
  expect(fault.message.length).toBeLessThan(200)
})

test.each(['binary', 'text'])('%s that is cut off anywhere says so', async (form) => {
  const bytes = animatedArm(form)
  for (let length = 20; length < bytes.length - 20; length += 13) {
    expect((await faultOf(bytes.subarray(0, length)))?.message, `at ${length}`).toMatch(/cut off/)
  }
})

test.each(['binary', 'text'])('%s with damaged bytes is read or refused, and never crashes', async (form) => {
  const bytes = animatedArm(form)
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(bytes.length - 1)), fc.nat(255)), { minLength: 1, maxLength: 3 })
  const neverCrashes = fc.asyncProperty(edits, async (changes) => {
    const fault = await faultOf(Object.assign(Uint8Array.from(bytes), Object.fromEntries(changes)))
    if (fault) expect(fault).toBeInstanceOf(FileFault)
  })
  await fc.assert(neverCrashes, { numRuns: 200, seed: 1 })
})
