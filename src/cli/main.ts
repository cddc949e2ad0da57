#!/usr/bin/env node
import { isIP } from 'node:net'
import { Command, InvalidArgumentError } from 'commander'
import { version } from '../../package.json'
import { EXTENSIONS_READ } from '../project/formats.ts'
import { check, exportFile, inspect, run } from './actions.ts'
import { EXTENSIONS_WRITTEN } from './output.ts'
import { retarget } from './retarget.ts'
import { print } from './terminal.ts'

const DEFAULT_PORT = 5180
const FILE_HELP = `a file (${EXTENSIONS_READ}), or a folder that holds one model`

function parseNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('It must be a number.')
  return Number(text)
}

const collect = (name: string, names: string[] = []): string[] => [...names, name]

function parseUnit(text: string): string | number {
  return Number(text) || text.toLowerCase()
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('It must be from 0 to 65535.')
  return Number(text)
}

function parseAddress(text: string): string {
  if (!isIP(text)) throw new InvalidArgumentError('It must be an IP address, such as 127.0.0.1.')
  return text
}

function withOverrides(command: Command): Command {
  return command
    .option('--unit <unit>', "the file's unit: m, cm, mm, in, ft, or the metres in one (default: guessed)", parseUnit)
    .option('--up <axis>', "the file's axis that is up, such as y, z or -z (default: guessed)")
    .option('--forward <axis>', "the file's axis that the character faces (default: guessed)")
}

function withOutput(command: Command): Command {
  return withOverrides(command)
    .requiredOption('-o, --output <file>', `the file to write: ${EXTENSIONS_WRITTEN}`)
    .option('--fps <n>', 'how often each clip is sampled (default: 60)', parseNumber)
    .option('--tolerance <metres>', 'how far dropping keys may move the skin (default: 0.001)', parseNumber)
    .option('--actor <name>', 'whose file it is (default: the first actor)')
    .option(
      '--clip <name>',
      'a clip to write; repeat for more (default: all, or one where the format holds one)',
      collect,
    )
    .option('--from <seconds>', 'the time that becomes the start of each clip', parseNumber)
    .option('--to <seconds>', 'the time at which each clip ends', parseNumber)
    .option('--in-place', 'take out the travel across the ground')
    .option('--contents <what>', 'character, animation (no meshes) or scene (default: character)')
}

const program = new Command('bunraku').description('Character animation in a headset.').version(version)

program
  .command('serve')
  .description('serve the studio (the default)')
  .option('--port <n>', 'the port, or 0 for any free one', parsePort, DEFAULT_PORT)
  .option('--dir <folder>', 'let paired devices open and save the files of this folder')
  .option('--lan', 'serve the local network too, over HTTPS')
  .option('--host <address>', 'the address to listen on (default: 127.0.0.1, or every one with --lan)', parseAddress)
  .option('--cert <file>', 'your own certificate, in PEM form')
  .option('--key <file>', "that certificate's key")
  .action(async (flags) => (await import('./serve.ts')).serve(flags, import.meta.url))

program
  .command('unpair')
  .description('forget every paired device')
  .action(async () => (await import('./serve.ts')).unpair())

withOverrides(program.command('inspect'))
  .description('show what is in a file, and how it was rigged')
  .argument('<file>', FILE_HELP)
  .option('--json', 'print JSON')
  .action(inspect)

withOverrides(program.command('check'))
  .description('list foot slide, pops, ground penetration and tracking gaps, by joint and time')
  .argument('<file>', FILE_HELP)
  .option('--clip <name>', 'the one clip to look over (default: every clip)')
  .option('--json', 'print JSON')
  .action(check)

withOutput(program.command('run'))
  .description('run a script of commands on a file')
  .argument('<file>', FILE_HELP)
  .argument('<script>', 'a JSON array of commands')
  .action(run)

withOutput(program.command('export'))
  .description("write a file in the format of the output's extension")
  .argument('<file>', FILE_HELP)
  .action(exportFile)

withOutput(program.command('retarget'))
  .description('play motions on a character, as a clip each')
  .argument('<motions...>', '.bvh, .vrma, .fbx or .glb files, or folders of them')
  .requiredOption('--onto <model>', 'the character, or a project')
  .action(retarget)

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1))

// Commander's own default command would swallow a misspelt one, and suggest nothing.
const words = process.argv.slice(2)
if (words.length === 0 || /^--(port|dir|lan|host|cert|key)\b/.test(words[0])) words.unshift('serve')

await program.parseAsync(words, { from: 'user' }).catch((error: Error) => {
  print(process.stderr, [error.message])
  process.exitCode = 1
})
