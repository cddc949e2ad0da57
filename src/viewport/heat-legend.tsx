import { Html } from '@react-three/drei'
import type { CSSProperties, ReactNode } from 'react'
import { useStore } from 'zustand'
import { PALETTE } from '../panels/palette.ts'
import { HEAT_RAMP } from '../panels/weights-panel.ts'
import { useView } from './view.ts'

const BOX: CSSProperties = { width: 140, color: PALETTE.quietText, fontSize: 12, pointerEvents: 'none' }
const BAR: CSSProperties = { height: 8, borderRadius: 4, background: `linear-gradient(to right, ${HEAT_RAMP.join()})` }
const NAME: CSSProperties = { overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap', color: PALETTE.text }

/** In a corner of the page's viewport. In a headset, the Weights panel says the same in words. */
export function HeatLegend(): ReactNode {
  const joint = useStore(useView().weighting.store, (state) => state.joint?.name)
  return (
    <Html style={BOX} zIndexRange={[0, 0]} calculatePosition={(_object, _camera, { width }) => [width - 154, 58]}>
      <div role="img" aria-label="Heat map, from no weight to all">
        <div style={NAME}>{joint ?? 'No joint selected'}</div>
        <div style={BAR} />
        <div style={{ display: 'flex', justifyContent: 'space-between' }}>
          <span>0</span>
          <span>0.5</span>
          <span>1</span>
        </div>
      </div>
    </Html>
  )
}
