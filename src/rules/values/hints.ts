// Suggestions for a key that has no clear destination. A hint appears in the message and never becomes a fix.
import type { ChartKey } from '../../helm/chart/types.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { startsWithPath, valueAt } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { splitIntoWords } from '../../text/similar.ts';
import { findFlag } from './flags.ts';
import type { KeyIndex, ValuesContract } from '../../analysis/keys/values-contract.ts';
import type { UnusedKey } from '../../analysis/keys/unused-keys.ts';
import { valueFitsKey } from '../../analysis/keys/key-suggestions.ts';
import { isCommonName, isGenericParent } from '../../analysis/keys/vocabulary.ts';

export type Hint =
  /** `path` is the typed key, or the section above it, that these keys stand for. */
  | { readonly kind: 'keys'; readonly path: KeyPath; readonly keys: readonly KeyPath[] }
  | { readonly kind: 'flag'; readonly key: string; readonly flag: string };

/** Words that charts add to a name, or leave out, without changing what it means. */
const FILLER_WORDS = new Set(['spec', 'extra', 'additional', 'name']);

/** `top` is the outermost ancestor of the unused key that the chart does not read. */
export function findHint(unusedKey: UnusedKey, top: KeyPath, reader: ValuesContract): Hint | undefined {
  if (unusedKey.to ?? unusedKey.occupiedDestination) return undefined;
  const isUsable = (key: KeyPath): boolean => reader.keys.reads(key) && reader.isUsedInAllVersions(key);
  const namesakes = unusedKey.possible.filter((key) => isLikelyNamesake(unusedKey, key, reader));

  // The innermost match says the most.
  for (let length = unusedKey.path.length; length >= top.length; length--) {
    const path = unusedKey.path.slice(0, length);
    const value = length === unusedKey.path.length ? unusedKey.value : valueAt(unusedKey.layer.tree, path);
    if (!value || typeof path.at(-1) !== 'string') continue;
    const searches = [
      () => (length === unusedKey.path.length ? namesakes : []),
      () => findOtherSpellings(path, reader).filter((key) => valueFitsKey(value, key, reader)),
      () => reader.successorsOf?.(path) ?? [],
      () => findDottedEntries(path, reader),
    ];
    for (const search of searches) {
      const keys = search().filter(isUsable);
      if (keys.length > 0) return { kind: 'keys', path, keys };
    }
  }
  const flag = [unusedKey.path, ...childPaths(unusedKey.value, unusedKey.path)]
    .map((path) => findFlag(reader.name, path))
    .find(Boolean);
  return flag && isUsable([flag.key]) ? { kind: 'flag', ...flag } : undefined;
}

const childPaths = (value: Value, path: KeyPath): KeyPath[] =>
  value.kind === 'map' && !value.sensitive ? [...value.entries.keys()].map((name) => [...path, name]) : [];

/** `storage.spec.resources` is not `resources`: a common name, or a section's, means something else without its parent. */
function isLikelyNamesake({ path, value }: UnusedKey, key: KeyPath, reader: ValuesContract): boolean {
  const losesParent = path
    .slice(0, -1)
    .some((step, at) => !key.includes(step) && !isGenericParent(path, at, reader.name));
  return !losesParent || (!isCommonName(String(path.at(-1))) && value.kind !== 'map');
}

const openMaps = memoizeWeak((keys: KeyIndex): ChartKey[] => {
  const below = (path: KeyPath): ChartKey[] => keys.listChildren(path).flatMap((key) => [key, ...below(key.path)]);
  return below([]).filter(({ open, path }) => open && !path.includes('*'));
});

const listDottedEntries = memoizeWeak((reader: ValuesContract): KeyPath[] =>
  openMaps(reader.keys).flatMap((map) =>
    (reader.keyNamesAt?.(map.path) ?? []).filter((name) => name.includes('.')).map((name) => [...map.path, name]),
  ),
);

/** Some charts keep their program's settings as dotted names in one map: `server.insecure` in `configs.params`. */
function findDottedEntries(path: KeyPath, reader: ValuesContract): KeyPath[] {
  const endings = path.map((_, at) => path.slice(at).join('.')).filter((ending) => ending.includes('.'));
  if (endings.length === 0) return [];
  return listDottedEntries(reader).filter((entry) => endings.includes(String(entry.at(-1))));
}

/** The sorted words of a path as one text. `meaning` leaves out the filler words. */
const readWords = memoizeWeak((path: KeyPath): { all: string; meaning: string } => {
  const words = [...new Set(splitIntoWords(path.join(' ')))].toSorted();
  return { all: words.join(), meaning: words.filter((word) => !FILLER_WORDS.has(word)).join() };
});

/**
 * The keys that have the same words, however those are spread over levels: `serviceAccount.name` for
 * `serviceAccountName`, `storageSpec` for `storage`, `service.servicePortHttp` for `service.portHTTP`.
 */
function findOtherSpellings(path: KeyPath, reader: ValuesContract): KeyPath[] {
  const [parent, grandparent] = [path.slice(0, -1), path.slice(0, -2)];
  const siblings = reader.keys.listChildren(parent);
  const nearby = [
    ...siblings,
    ...siblings.flatMap((key) => reader.keys.listChildren(key.path)),
    ...(parent.length > 0 ? reader.keys.listChildren(grandparent) : []),
  ].map((key) => key.path);
  const candidates = nearby.filter((key) => !key.includes('*') && !startsWithPath(path, key));
  const { all, meaning } = readWords(path);
  const exact = candidates.filter((key) => readWords(key).all === all);
  if (exact.length > 0 || meaning === readWords(parent).meaning) return exact;
  return candidates.filter((key) => key.length === path.length && readWords(key).meaning === meaning);
}
