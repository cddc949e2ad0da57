import { useThree } from '@react-three/fiber'
import { useEffect } from 'react'
import { useView } from './view.ts'

/** Keeps the work and says what has happened when the graphics card is taken away. */
export function useContextLoss(): void {
  const { editor } = useView()
  const gl = useThree((state) => state.gl)
  useEffect(() => {
    const listening = new AbortController()
    const on = (type: string, listener: () => void): void =>
      gl.domElement.addEventListener(type, listener, { signal: listening.signal })
    on('webglcontextlost', () => {
      editor.interrupt()
      // A session's layer does not outlive its context, and nothing could be said in it.
      if (gl.xr.isPresenting) void gl.xr.getSession()?.end()
      const text = 'The browser took the graphics card away. Your work is kept. If the picture stays away, reload.'
      editor.tell('warning', text)
    })
    on('webglcontextrestored', () =>
      editor.tell('info', 'The graphics card was taken away, and is back. Your work is kept.'),
    )
    return () => listening.abort()
  }, [editor, gl])
}
