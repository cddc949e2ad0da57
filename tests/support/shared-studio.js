// The real sequencer and real replicas, joined by wires whose every delivery the test decides, over a folder in memory.
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { addAssets } from '../../src/link/add-assets.ts'
import { newMark } from '../../src/link/lineage.ts'
import { framesOf, parcelReader } from '../../src/link/parcels.ts'
import { Replica } from '../../src/link/replica.ts'
import { openFile, openStored } from '../../src/project/open.ts'
import { Sequencer } from '../../src/server/sequencer.ts'
import { GltfFile } from './gltf-files.js'

export const tinyModel = () =>
  new GltfFile([
    { name: 'base', children: [1] },
    { name: 'tip', translation: [0, 1, 0] },
  ]).glb()

export class SharedStudio {
  files = new Map()
  devices = []
  isDiskFull = false
  writes = 0

  constructor() {
    this.restart()
  }

  /** As after a kill: what was not written is gone, and the old server can write no more. */
  restart() {
    const find = async (path) =>
      this.files.get(path) ?? Promise.reject(Object.assign(new Error('Gone'), { status: 404 }))
    const sequencer = new Sequencer({
      find,
      hasPlaceFor: async () => true,
      async read(path) {
        const { bytes, version } = await find(path)
        return { version, file: { readFile: async () => bytes, close() {} } }
      },
      write: async (wanted, bytes, replacing) => {
        if (this.isDiskFull || this.sequencer !== sequencer) throw new Error('The disk has no room.')
        const path = this.files.get(wanted)?.version === replacing ? wanted : `${this.writes} ${wanted}`
        this.files.set(path, { bytes, version: `${++this.writes}` })
        return { path, version: `${this.writes}` }
      },
    })
    this.sequencer = sequencer
    for (const device of this.devices) device.drop()
  }

  /** Devices that are all in one saved project. */
  async start(count, commands = []) {
    const project = await openFile('Play.glb', tinyModel())
    project.run(commands)
    const lineage = { path: 'Play.bunraku', marks: [newMark(), newMark()], savedMark: null, isNew: true }
    const first = new Device(this, project, lineage)
    await this.settle()
    while (this.devices.length < count) new Device(this, await copyOf(project), first.replica.lineage)
    await this.settle()
    return this.devices
  }

  /** Connects every device but those left out, and delivers until all is quiet and written. */
  async settle(...leftOut) {
    const devices = this.devices.filter((device) => !leftOut.includes(device))
    for (const device of devices) device.connect()
    await deliverAll(devices)
    await this.write()
    await deliverAll(devices)
  }

  write() {
    this.sequencer.save()
    return this.sequencer.idle
  }

  onDisk(path) {
    return openFile(path, this.files.get(path).bytes)
  }
}

async function deliverAll(devices) {
  for (let round = 0; round < 60; round++) {
    for (const device of devices) device.replica.push()
    if (devices.every(({ up, down }) => up.length + down.length === 0)) return
    for (const device of devices) await device.deliverUp(Infinity)
    for (const device of devices) await device.deliverDown(Infinity)
  }
  throw new Error('They never fall quiet.')
}

function copyOf({ document, assets }) {
  return openStored({ document: structuredClone(document), bytesOf: (id) => assets.bytes(id) }, 'A copy')
}

class Device {
  up = []
  down = []
  events = []
  connection = null

  constructor(studio, project, lineage) {
    this.studio = studio
    this.begin(project, lineage)
    studio.devices.push(this)
  }

  begin(project, lineage) {
    this.project = project
    this.replica = new Replica(project, lineage, {
      send: (message, assets) => this.up.push(...framesOf(message, assets)),
      addAssets: (document, arrived) => addAssets(project.assets, document, arrived, readModel),
      untilFree: async () => {},
      report: (event) => this.events.push(event),
    })
  }

  get path() {
    return this.replica.lineage.path
  }

  connect() {
    if (this.connection) return
    Object.assign(this, { up: [], down: [], read: parcelReader(), wasCutOff: false })
    const { down } = this
    const close = () => Object.assign(this, { wasCutOff: true })
    this.connection = this.studio.sequencer.connect({
      send: (frame) => down.push(frame),
      close,
      isBackedUp: () => false,
    })
    this.replica.join()
  }

  drop() {
    this.connection?.leave()
    Object.assign(this, { connection: null, up: [], down: [] })
    this.replica.leave()
  }

  async reload() {
    this.drop()
    this.begin(await copyOf(this.project), structuredClone(this.replica.lineage))
  }

  async deliverUp(count) {
    for (const frame of this.up.splice(0, count)) this.connection.hear(frame)
    await this.studio.sequencer.idle
  }

  async deliverDown(count) {
    for (const frame of this.down.splice(0, count)) {
      const parcel = this.read(frame)
      if (parcel) await this.replica.receive(parcel)
    }
  }
}
