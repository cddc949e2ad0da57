// These run the built command line: `npm run build:node` comes first.
import { spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, expect, test } from 'vitest'
import { BEND, skinnedArm, unpackGlb } from '../support/gltf-files.js'
import { distance, loadInThree } from '../support/gltf-readers.js'
import { walkBvh, walkVrma } from '../support/motions.js'
import { puppetFile } from '../support/puppets.js'

const COMMAND_LINE = fileURLToPath(new URL('../../dist/node/cli.js', import.meta.url))
const folder = fs.mkdtempSync(join(tmpdir(), 'bunraku-cli-'))
const at = (path) => join(folder, path)
const bunraku = (...words) => spawnSync(process.execPath, [COMMAND_LINE, ...words], { cwd: folder, encoding: 'utf8' })
afterAll(() => fs.rmSync(folder, { recursive: true }))

const arm = skinnedArm().animate('Bend', [BEND])
const script = [
  { do: 'newClip', name: 'Slide' },
  { do: 'key', control: 'root', time: 0, position: [0, 0, 0] },
  { do: 'key', control: 'root', time: 1, position: [1, 0, 0] },
]
fs.mkdirSync(at('model/data'), { recursive: true })
fs.mkdirSync(at('bundle/source/files'), { recursive: true })
for (const [path, content] of Object.entries({
  'an arm.glb': arm.glb(),
  'cut.glb': arm.glb().slice(0, 700),
  'huge.glb': '',
  'kept.glb': 'earlier work',
  'outside.bin': arm.binary,
  'model/data/arm.bin': arm.binary,
  'model/inside.gltf': arm.gltf('data/arm.bin'),
  'model/outside.gltf': arm.gltf('../outside.bin'),
  'model/linked.gltf': arm.gltf('link.bin'),
  'bundle/source/arm.gltf': arm.gltf('C:/Users/me/Arm.BIN'),
  'bundle/source/files/arm.bin': arm.binary,
  'slide.json': `\uFEFF${JSON.stringify(script)}`,
  'broken.json': '[{"do": ',
  'dance.json': '[{"do": "dance"}]',
})) {
  fs.writeFileSync(at(path), content)
}
fs.symlinkSync(at('outside.bin'), at('model/link.bin'))
fs.truncateSync(at('huge.glb'), 513 * 2 ** 20)

test('a script with a byte-order mark is run, saved and exported', async () => {
  expect(bunraku('run', 'an arm.glb', 'slide.json', '-o', 'arm.bunraku').status).toBe(0)
  expect(bunraku('export', 'arm.bunraku', '-o', 'OUT.GLB', '--fps', '24').status).toBe(0)
  const three = await loadInThree(fs.readFileSync(at('OUT.GLB')))
  expect(three.animations.map(({ name }) => name)).toEqual(['Bend', 'Slide'])
  three.play('Slide', 1)
  expect(distance(three.pointOf(1), [0, 1, 0])).toBeGreaterThan(0.1)
})

test('inspect reads a .gltf with its side files', () => {
  expect(JSON.parse(bunraku('inspect', 'model/inside.gltf', '--json').stdout).clips).toEqual([
    { name: 'Bend', duration: 1 },
  ])
  expect(bunraku('inspect', 'model/inside.gltf').stdout).toMatch(/Joints \(3\)\n {2}Upper\n {4}Lower/)
})

test('a folder opens as the model in it, whose side files are found by name', () => {
  for (const path of ['bundle', 'bundle/source/arm.gltf'])
    expect(bunraku('inspect', path).stdout).toMatch(/Bend +1.00 s/)
})

test('flags override the unit and the axes', () => {
  const { stdout } = bunraku('inspect', 'an arm.glb', '--unit', 'CM', '--up', '-z', '--forward', 'x')
  expect(stdout).toMatch(/is 0.01 m\n +up +-z\n +forward +\+x/)
})

test('control characters in names do not reach the terminal', () => {
  const name = 'a\x1b[2J\x9b\nb'
  const file = skinnedArm().edit(({ nodes }) => Object.assign(nodes[1], { name }))
  fs.writeFileSync(at('odd.glb'), file.glb())
  expect(bunraku('inspect', 'odd.glb').stdout).toContain('a\\u001b[2J\\u009b\\u000ab')
  const { stdout } = bunraku('inspect', 'odd.glb', '--json')
  expect(stdout).not.toContain('\x9b')
  expect(JSON.parse(stdout).actors[0].joints[0].name).toBe(name)
})

test.each([
  [['export', 'cut.glb'], /cut off/],
  [['export', 'absent.glb'], /"absent.glb": no such file/],
  [['export', 'model'], /one model or project at a time, not 3/],
  [['export', 'huge.glb'], /limit of 512 MiB/],
  [['export', 'model/outside.gltf'], /outside.bin.*model's folder/],
  [['export', 'model/linked.gltf'], /link.bin/],
  [['export', 'an arm.glb', '--fps', '0'], /fps/],
  [['export', 'an arm.glb', '--fps', 'fast'], /must be a number/],
  [['export', 'an arm.glb', '-o', 'out.obj'], /must end in one of .*glb/],
  [['export', 'an arm.glb', '-o', 'nowhere/out.glb'], /Cannot write "nowhere\/out.glb"/],
  [['export', 'an arm.glb', '--up', 'north'], /"up" must be one of/],
  [['run', 'an arm.glb', 'broken.json'], /"broken.json" is not valid JSON/],
  [['run', 'an arm.glb', 'dance.json'], /dance/],
  [['convert', 'an arm.glb'], /unknown command 'convert'/],
])('%j fails with one line, and changes no file', ([command, ...words], cause) => {
  const before = fs.readdirSync(folder)
  const { status, stderr } = bunraku(command, '-o', 'kept.glb', ...words)
  expect([status, stderr.trimEnd().split('\n')]).toEqual([1, [expect.stringMatching(cause)]])
  expect(fs.readdirSync(folder)).toEqual(before)
  expect(fs.readFileSync(at('kept.glb'), 'utf8')).toBe('earlier work')
})

test('check lists the faults of each clip, in words or as JSON', () => {
  const jump = [script[0], { ...script[1], tween: 'step' }, script[2], { ...script[2], time: 2 }]
  fs.writeFileSync(at('jump.json'), JSON.stringify(jump))
  bunraku('run', 'an arm.glb', 'jump.json', '-o', 'jump.bunraku')
  expect(bunraku('check', 'jump.bunraku').stdout).toMatch(
    /Bend: no faults\nSlide: .*\n {2}0\.98 to 1\.00 s .* pops 1000 mm/,
  )
  const { clips } = JSON.parse(bunraku('check', 'jump.bunraku', '--clip', 'Slide', '--json').stdout)
  expect(clips).toHaveLength(1)
  expect(clips[0].faults[0]).toMatchObject({ kind: 'pop', time: 1 })
})

test('export takes a clip and a range, and says what it kept', () => {
  const flags = ['--clip', 'Slide', '--from', '0.25', '--to', '0.75', '--fps', '20', '--in-place']
  const { status, stdout } = bunraku('run', 'an arm.glb', 'slide.json', '-o', 'part.BVH', ...flags)
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^Slide: \d+ of \d+ keys kept, worst error 0.00 mm\n$/)])
  const frames = fs.readFileSync(at('part.BVH'), 'utf8').trim().split('\n').slice(-12)
  expect([frames[0], new Set(frames).size]).toEqual(['Frame Time: 0.0500000000', 2])
  expect(bunraku('export', 'an arm.glb', '-o', 'arm.vrm').stderr).toMatch(/only a character from a VRM/)
})

test('retarget makes a clip of each motion in a folder, or writes nothing', () => {
  fs.mkdirSync(at('motions/more'), { recursive: true })
  const files = { 'walk.bvh': walkBvh(), 'more/smile.vrma': walkVrma(), 'puppet.glb': puppetFile().glb() }
  for (const [path, bytes] of Object.entries(files)) fs.writeFileSync(at(`motions/${path}`), bytes)
  const { status, stdout } = bunraku('retarget', 'motions', '--onto', 'motions/puppet.glb', '-o', 'walks.glb')
  expect(status).toBe(0)
  expect(stdout).toMatch(/\[1\/2\] .*smile.vrma\n.*expression:happy.*\n\[2\/2\] .*walk.bvh/)
  const { json } = unpackGlb(fs.readFileSync(at('walks.glb')))
  expect(json.animations.map(({ name }) => name)).toEqual(['smile', 'walk'])

  const failed = bunraku('retarget', 'motions/walk.bvh', 'cut.glb', '--onto', 'motions/puppet.glb', '-o', 'none.glb')
  expect([failed.status, fs.existsSync(at('none.glb'))]).toEqual([1, false])
  expect(failed.stderr).toMatch(/^[^\n]*cut.glb[^\n]*\n$/)
})
