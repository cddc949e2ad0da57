import type { ReactNode } from 'react'

export function Desktop({ viewport, headsetButtons }: { viewport: ReactNode; headsetButtons: ReactNode }): ReactNode {
  return (
    <div style={{ position: 'fixed', inset: 0, background: '#14161b' }}>
      {viewport}
      <div style={{ position: 'fixed', top: 0 }}>{headsetButtons}</div>
    </div>
  )
}
