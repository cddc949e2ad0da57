// The manifest and the service worker, by which the page installs as an app and works offline.
import type { Plugin } from 'vite'
import { VitePWA } from 'vite-plugin-pwa'

const BACKDROP = '#1b1d24'

export function offlineApp(): Plugin[] {
  return VitePWA({
    injectRegister: false,
    manifest: {
      name: 'Bunraku',
      short_name: 'Bunraku',
      theme_color: BACKDROP,
      background_color: BACKDROP,
      icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
    },
    // A new worker waits until every tab has closed, so a page that is open never loses its own version's files.
    workbox: {
      globPatterns: ['**/*'],
      maximumFileSizeToCacheInBytes: 8 * 2 ** 20,
      inlineWorkboxRuntime: true,
      clientsClaim: true,
      navigateFallback: null,
      // The plugin's types leave out that null turns this off.
      directoryIndex: null as unknown as string,
      runtimeCaching: [
        {
          // From the network where there is one, so that a reload brings an update, and a link can be told of.
          urlPattern: ({ request }) => request.mode === 'navigate',
          handler: 'NetworkOnly',
          options: { precacheFallback: { fallbackURL: 'index.html' } },
        },
        {
          // Such a page may be newer than this worker. The one that is waiting has fetched its files.
          urlPattern: /\/assets\/[^/]+$/,
          handler: async ({ request }) => (await caches.match(request, { ignoreVary: true })) ?? fetch(request),
        },
      ],
    },
  })
}
