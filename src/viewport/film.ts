import type { Scene, WebGLRenderer } from 'three'
import type { Film } from '../editor/filming.ts'
import type { Session } from '../editor/session.ts'
import { Cast } from './cast.ts'
import { FilmSet, screenLikeTarget } from './film-set.ts'

interface Stock {
  renderer: WebGLRenderer
  page: Scene
  extent: number
  width: number
  height: number
}

export async function loadFilm({ document: { actors }, project }: Session, stock: Stock): Promise<Film> {
  const { renderer, width, height } = stock
  const set = new FilmSet(await Cast.of(actors, project.assets), stock.page, stock.extent)
  const target = screenLikeTarget(width, height)
  const rowBytes = 4 * width
  const bottomUp = new Uint8Array(rowBytes * height)
  const image = new ImageData(width, height)
  return {
    async expose(evaluators, shot) {
      if (renderer.getContext().isContextLost()) throw new Error('The browser took the graphics card away.')
      set.drawInto(target, renderer, evaluators, shot)
      // Waiting for the card leaves the page alive, but goes by timers, which a hidden tab gets once a second.
      if (document.hidden && !renderer.xr.isPresenting)
        renderer.readRenderTargetPixels(target, 0, 0, width, height, bottomUp)
      else await renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height, bottomUp)
      for (let row = 0; row < height; row++)
        image.data.set(bottomUp.subarray(row * rowBytes, (row + 1) * rowBytes), (height - 1 - row) * rowBytes)
      return image
    },
    dispose() {
      set.dispose()
      target.dispose()
    },
  }
}
