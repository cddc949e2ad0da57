// Draco meshes from glTF-Transform and Google's encoder, and KTX2 textures made by hand.
import { NodeIO } from '@gltf-transform/core'
import { ALL_EXTENSIONS, KHRDracoMeshCompression } from '@gltf-transform/extensions'
import draco3d from 'draco3d'
import { createDefaultContainer, KHR_DF_MODEL_UASTC, write } from 'three/addons/libs/ktx-parse.module.js'
import { GltfFile, unpackGlb } from './gltf-files.js'

let starting
export function dracoIo() {
  starting ??= Promise.all([draco3d.createEncoderModule(), draco3d.createDecoderModule()]).then(([encoder, decoder]) =>
    new NodeIO()
      .registerExtensions(ALL_EXTENSIONS)
      .registerDependencies({ 'draco3d.encoder': encoder, 'draco3d.decoder': decoder }),
  )
  return starting
}

/** A copy with every indexed primitive compressed. `method` is 'EDGEBREAKER' or 'SEQUENTIAL'. */
export async function withDraco(file, method = 'EDGEBREAKER') {
  const io = await dracoIo()
  const document = await io.readBinary(file.glb())
  document
    .createExtension(KHRDracoMeshCompression)
    .setRequired(true)
    .setEncoderOptions({ method: KHRDracoMeshCompression.EncoderMethod[method] })
  const { json, binary } = unpackGlb(await io.writeBinary(document))
  return Object.assign(new GltfFile(), { json: { ...json, buffers: undefined }, binary })
}

/** Four pixels square, as one UASTC block of mode 8, which is a plain colour. */
export function plainKtx2([red, green, blue]) {
  const MODE = 0x17n
  const levelData = Buffer.alloc(16)
  levelData.writeBigUInt64LE(MODE | (BigInt(Buffer.of(red, green, blue, 255).readUInt32LE()) << 5n))
  const container = createDefaultContainer()
  Object.assign(container.dataFormatDescriptor[0], {
    colorModel: KHR_DF_MODEL_UASTC,
    texelBlockDimension: [3, 3, 0, 0],
    bytesPlane: [16, 0, 0, 0, 0, 0, 0, 0],
    samples: [
      { bitOffset: 0, bitLength: 127, channelType: 0, samplePosition: [0, 0, 0, 0], sampleLower: 0, sampleUpper: -1 },
    ],
  })
  return write({
    ...container,
    pixelWidth: 4,
    pixelHeight: 4,
    levelCount: 1,
    levels: [{ levelData, uncompressedByteLength: 16 }],
  })
}

/** Returns the index of a new texture that has only a KTX2 image. */
export function addKtx2(file, bytes) {
  const { json } = file
  for (const list of ['extensionsUsed', 'extensionsRequired']) {
    json[list] = [...new Set([...(json[list] ?? []), 'KHR_texture_basisu'])]
  }
  json.images = [...(json.images ?? []), { bufferView: file.view(bytes), mimeType: 'image/ktx2' }]
  json.textures = [...(json.textures ?? []), { extensions: { KHR_texture_basisu: { source: json.images.length - 1 } } }]
  return json.textures.length - 1
}
