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
  const { parseConfig } = await import('./parse.ts');
  if (!('failure' in file)) return parseConfig(file.text, name, ruleIds);
  // The config's parser takes any line endings.
  if (file.refusedText !== undefined) return parseConfig(file.refusedText, name, ruleIds);
  throw new UsageError(`The config file ${escapeControlCharacters(name)} ${file.reason}.`);
}
