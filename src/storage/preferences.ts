import { database, type Preferences } from './database.ts'

export async function readPreference<Name extends keyof Preferences>(
  name: Name,
): Promise<Preferences[Name] | undefined> {
  return (await (await database()).get('preferences', name)) as Preferences[Name] | undefined
}

export async function writePreference<Name extends keyof Preferences>(
  name: Name,
  value: Preferences[Name],
): Promise<void> {
  await (await database()).put('preferences', value, name)
}
