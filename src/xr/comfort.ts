import { createStore } from 'zustand/vanilla'
import type { Preferences } from '../storage/database.ts'
import { readPreference, writePreference } from '../storage/preferences.ts'

export type Comfort = Preferences['comfort']

/** How the person works. It belongs to them and their headset, not to a project. */
export const comfort = createStore<Comfort>(() => ({ isLeftHanded: false, isSeated: false }))

// Without storage the settings last for this visit. The shelf already says that nothing is being kept.
const ignore = (): void => {}

/** For a row that is laid out from the free hand's side to the working hand's. */
export const towardWorkingHand = ({ isLeftHanded }: Comfort) => (isLeftHanded ? 'row-reverse' : 'row')

export function recallComfort(): void {
  readPreference('comfort').then((stored) => comfort.setState({ ...stored }), ignore)
}

export function chooseComfort(change: Partial<Comfort>): void {
  comfort.setState(change)
  writePreference('comfort', comfort.getState()).catch(ignore)
}
