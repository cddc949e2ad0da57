import { DEFAULT_CLEAN_UP } from '../commands/clean-up.ts'
import { type CleanUp, isSameCleanUp } from '../curves/clean-up.ts'
import { CLEAN_UP_LIMITS } from '../document/span.ts'
import type { Studio } from '../editor/studio.ts'
import { button, noteRow, type Row, type Slider } from './items.ts'
import { settingSlider } from './sliders.ts'
import { withTakeChoice } from './take-choice-rows.ts'
import { counted } from './wording.ts'

const RAW: CleanUp = { strength: 0, softenSeconds: 0, twitchSeconds: 0, curvesGaps: false }
const FINE_SECONDS = { unit: 's', decimals: 2, step: 0.01 }
const SLIDERS = [
  { setting: 'strength', short: 'Steady', label: 'Tremble removed', unit: '', decimals: 1, step: 0.1 },
  { setting: 'softenSeconds', short: 'Soften', label: 'Motion rounded over', ...FINE_SECONDS },
  { setting: 'twitchSeconds', short: 'Twitch', label: 'Twitch removed at grab and release', ...FINE_SECONDS },
] as const

export function cleanUpRows(studio: Studio): Row[] {
  const { finishing } = studio
  return withTakeChoice(studio, 'cleanUp', () => {
    const { spans, isLong, store } = finishing
    const all = spans.map(({ cleanUp }) => cleanUp ?? RAW)
    const { pending } = store.getState()
    const shown = { ...all[all.length - 1], ...pending }
    const isMixed = !pending && all.some((settings) => !isSameCleanUp(settings, shown))
    const gapCount = spans.reduce((count, { gaps }) => count + gaps.length, 0)
    // A take that was never cleaned up is shown as raw, and so must not be given the usual settings unseen.
    const unset = spans.some(({ cleanUp }) => cleanUp) ? {} : RAW
    const set = (settings: Partial<CleanUp>, undoGroup?: object): void =>
      finishing.cleanUp({ ...unset, ...pending, ...settings }, undoGroup)

    const sliders = SLIDERS.map(({ setting, short, ...fields }): Row => {
      const read = (): number => store.getState().dragged[setting] ?? shown[setting]
      const live = settingSlider(
        { id: `cleanUp${short}`, ...fields, min: 0, max: CLEAN_UP_LIMITS[setting], read },
        (value, undoGroup) => set({ [setting]: value }, undoGroup),
      )
      const whenLetGo: Slider['begin'] = () => ({
        move: (value) => store.setState({ dragged: { [setting]: value } }),
        cancel: () => store.setState({ dragged: {} }),
        finish: () => {
          set(store.getState().dragged)
          store.setState({ dragged: {} })
        },
      })
      return { id: live.id, label: short, items: [isLong ? { ...live, begin: whenLetGo } : live] }
    })
    const gaps = button({
      id: 'cleanUpGaps',
      label: `Curve across ${counted(gapCount, 'gap')}`,
      tip: 'Bridge the times when tracking was lost with a curve, rather than a straight line.',
      isOn: shown.curvesGaps,
      run: () => set({ curvesGaps: !shown.curvesGaps }),
    })
    const preset = (id: string, label: string, tip: string, settings: CleanUp) =>
      button({ id, label, tip, isOn: !isMixed && isSameCleanUp(shown, settings), run: () => set(settings) })
    const presets = [
      preset('cleanUpRaw', 'Raw', 'Play just what the tracker gave.', RAW),
      preset('cleanUpUsual', 'Usual', 'Clean up as a new take is.', DEFAULT_CLEAN_UP),
    ]
    return [
      ...sliders,
      ...(gapCount > 0 ? [{ id: 'cleanUpGaps', label: 'Lost tracking', items: [gaps] }] : []),
      { id: 'cleanUpPresets', label: 'Preset', items: presets },
      ...(pending ? [noteRow('cleanUpPending', 'Cleaning up. It plays as before until that is done.')] : []),
      ...(isMixed ? [noteRow('cleanUpMixed', 'Settings differ here. The latest are shown.')] : []),
    ]
  })
}
