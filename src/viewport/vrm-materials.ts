// A VRM's toon materials. Only a file that has them loads this.
import { MToonMaterial, VRMLoaderPlugin } from '@pixiv/three-vrm'
import { Mesh, type Object3D } from 'three'
import type { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'

/** three-vrm orders see-through materials from 0 up to one less than this. */
const RENDER_ORDERS = 20

/** The plugin's last step is left out: it builds a humanoid and springs of its own, on nodes that are not kept. */
export function addVrmMaterials(loader: GLTFLoader): void {
  loader.register((parser) => Object.assign(new VRMLoaderPlugin(parser), { afterRoot: () => null }))
}

/** Does for the loaded primitives what three-vrm's own update would, and makes them fit a stage. */
export function settleVrmMaterials(primitives: readonly Object3D[]): void {
  const toons = new Set<MToonMaterial>()
  for (const mesh of primitives) {
    if (!(mesh instanceof Mesh)) continue
    const own = [mesh.material].flat().filter((material) => material instanceof MToonMaterial)
    if (own.length === 0) continue
    for (const material of own) toons.add(material)
    // In their own order, after the floor's shadow at -1, and before panels and handles, from 0.
    mesh.renderOrder = (Math.min(Math.max(mesh.renderOrder, 0), RENDER_ORDERS - 1) + 1) / (RENDER_ORDERS + 1) - 1
    // The surface and its outline each take every triangle. three-vrm miscounts shared or unindexed ones.
    if (own.length > 1)
      mesh.geometry.groups = own.map((_, materialIndex) => ({ start: 0, count: Infinity, materialIndex }))
  }
  for (const material of toons) {
    material.update(0)
    if (material.isOutline && material.outlineWidthMode === 'worldCoordinates') scaleWithStage(material)
  }
}

/** The shader measures an outline in the room, which would give a doll the lines of a person. */
function scaleWithStage(outline: MToonMaterial): void {
  const widthInScene = outline.outlineWidthFactor
  outline.onBeforeRender = (_renderer, _scene, _camera, _geometry, mesh) => {
    outline.outlineWidthFactor = widthInScene * (mesh.parent?.matrixWorld.getMaxScaleOnAxis() ?? 1)
    outline.uniformsNeedUpdate = true
  }
}
