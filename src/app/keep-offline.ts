/** Has the browser keep the whole page, for when there is no network. The page works the same if it will not. */
export function keepOffline(): void {
  if (import.meta.env.PROD) navigator.serviceWorker?.register(new URL('sw.js', document.baseURI)).catch(console.warn)
}
