import { useXRInputSourceStateContext } from '@react-three/xr'

/** A headset that shows a hand or a controller by itself says so, and a model would be a second one. */
export function useIsDrawn(): boolean {
  const { inputSource } = useXRInputSourceStateContext()
  return !('skipRendering' in inputSource && inputSource.skipRendering)
}
