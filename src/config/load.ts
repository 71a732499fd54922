import { UsageError } from '../product.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { escapeControlCharacters } from '../text/prose.ts';
import { CONFIG_FILES, EMPTY_CONFIG, type Config } from './types.ts';

/** Reads the named config file, or else the one at the snapshot's root if there is one. */
export async function loadConfig(
  snapshot: Snapshot,
  path: string | undefined,
  ruleIds: readonly string[],
): Promise<Config> {
  const name = path ?? CONFIG_FILES.find((usual) => snapshot.store.files.has(usual));
  if (name === undefined) return EMPTY_CONFIG;

  let file = snapshot.readText(name);
  while ('failure' in file && file.failure === 'pending' && (await snapshot.loadPending())) {
    file = snapshot.readText(name);
  }
  if ('failure' in file) throw new UsageError(`The config file ${escapeControlCharacters(name)} ${file.reason}.`);

  const { parseConfig } = await import('./parse.ts');
  return parseConfig(file.text, name, ruleIds);
}
