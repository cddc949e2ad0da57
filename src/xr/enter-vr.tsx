import { type ComponentType, type ReactNode, useEffect, useState } from 'react'
import { useStore } from 'zustand'
import { useView } from '../viewport/view.ts'
import { presence } from './presence.ts'

type Prepare = () => Promise<ComponentType>
type Support = { hasPassthrough: boolean } | { whyNot: string }

async function findSupport(prepare: Prepare): Promise<Support> {
  if (!isSecureContext) return { whyNot: 'No VR here: WebXR needs a secure page. Open it over HTTPS, or on localhost.' }
  const { xr } = navigator
  if (!xr) return { whyNot: "No VR here: this browser has no WebXR. Open this page in a headset's browser." }
  if (!(await xr.isSessionSupported('immersive-vr'))) {
    return { whyNot: "No headset found. For VR, open this page in a headset's browser." }
  }
  presence.setState({ Layer: await prepare() })
  // A browser without the AR module may reject the very name.
  return { hasPassthrough: await xr.isSessionSupported('immersive-ar').catch(() => false) }
}

/** The buttons that start a session, or the reason why there can be none. `prepare` loads what a session needs. */
export function EnterVr({ prepare }: { prepare: Prepare }): ReactNode {
  const { editor } = useView()
  const [support, setSupport] = useState<Support | null>(null)
  const start = useStore(presence, ({ enter }) => enter)

  useEffect(() => {
    const check = (): void => {
      findSupport(prepare).then(setSupport, ({ message }: Error) => setSupport({ whyNot: `No VR here: ${message}` }))
    }
    check()
    navigator.xr?.addEventListener('devicechange', check)
    return () => navigator.xr?.removeEventListener('devicechange', check)
  }, [prepare])

  const enter = (mode: XRSessionMode) => (): void => {
    start?.(mode).catch(({ message }: Error) => editor.tell('error', `The headset did not start: ${message}`))
  }
  const whyNot = support && 'whyNot' in support ? support.whyNot : null
  return (
    <div className="headset-buttons" data-place="Headset">
      {whyNot && (
        <p role="status" title={whyNot}>
          {whyNot}
        </p>
      )}
      {start && support && 'hasPassthrough' in support && support.hasPassthrough && (
        <button type="button" title="Work with your own room around you." onClick={enter('immersive-ar')}>
          Passthrough
        </button>
      )}
      <button
        type="button"
        className="primary"
        title="Work in the headset."
        disabled={!start || whyNot !== null}
        onClick={enter('immersive-vr')}
      >
        Enter VR
      </button>
    </div>
  )
}
