// The record of the settings.
import type { Settings } from '../document/settings.ts';
import type { Records } from './records.ts';

// Not 'settings', which a tab of release 0.1 may still write over.
const key = 'preferences';

export async function readPreferences(records: Records): Promise<Partial<Settings>> {
  return (await records.get<Partial<Settings>>(key)) ?? {};
}

/** The other settings stay as they are stored, since another tab may have changed them. */
export async function writePreferences(records: Records, changes: Partial<Settings>): Promise<void> {
  records.put(key, { ...(await readPreferences(records)), ...changes });
}
