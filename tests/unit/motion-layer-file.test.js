import { expect, test } from 'vitest'
import { MOTION_PRESETS } from '../../src/editor/motion-presets.ts'
import { readMotionLayerFile, writeMotionLayerFile } from '../../src/formats/motion-layer-file.ts'

const LEAST = { format: 'bunraku-motion-layer', version: 1, name: 'Kick', bone: 'hips' }
const read = (content) => readMotionLayerFile(new File([content], 'a.motion.json'))
const json = (fields) => JSON.stringify({ ...LEAST, ...fields })
const curve = (...x) => json({ rotation: { x } })

test.each(MOTION_PRESETS)('$name reads back as it was written, also with a BOM and CRLF', async (layer) => {
  const { fileName, bytes } = writeMotionLayerFile(layer)
  expect(fileName).toBe(`${layer.name}.motion.json`)
  expect(await read(bytes)).toEqual(layer)
  expect(await read(`\uFEFF${new TextDecoder().decode(bytes).replaceAll('\n', '\r\n')}`)).toEqual(layer)
})

test('what is left out has its default', async () => {
  const scales = { translationScale: [1, 1, 1], rotationScale: [1, 1, 1] }
  expect(await read(json())).toEqual({ ...LEAST, ...scales, translation: {}, rotation: {}, blendTime: 0, playRate: 1 })
})

test('a file name holds nothing that a file system refuses or hides', () => {
  expect(writeMotionLayerFile({ ...LEAST, name: '../up: うなずき?' }).fileName).toBe('-.-up- うなずき-.motion.json')
})

test.each([
  ['nothing', '', /a\.motion\.json is not valid JSON/],
  ['a cut-off file', json().slice(0, -9), /not valid JSON/],
  ['UTF-16', Buffer.from(`\uFEFF${json()}`, 'utf16le'), /in UTF-8/],
  ['a huge file', ' '.repeat(5 * 2 ** 20), /over 4 MB/],
  ['other JSON', '{"asset": {}}', /not a motion layer: "format" must be/],
  ['a later version', json({ version: 2 }), /newer Bunraku/],
  ['no bone', json({ bone: undefined }), /"bone" must be text/],
  ['a misspelt field', json({ playrate: 2 }), /no field "playrate"/],
  ['a rate of zero', json({ playRate: 0 }), /"playRate" must be a number from/],
  ['two scales', json({ rotationScale: [1, 1] }), /three numbers/],
  ['a quoted number', curve({ time: 0, value: '1' }), /"rotation\.x\.0\.value" must be a number/],
  ['an unknown tween', curve({ time: 0, value: 1, tween: 'ease' }), /"smooth", "linear", "step"/],
  ['falling times', curve({ time: 1, value: 1 }, { time: 0, value: 1 }), /rising times/],
])('%s is refused with its cause', (_, content, cause) => expect(read(content)).rejects.toThrow(cause))
