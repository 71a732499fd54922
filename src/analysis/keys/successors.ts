import type { ChartKey, ChartKnowledge } from '../../helm/chart/types.ts';
import type { KeyPath } from '../../value/value.ts';
import { normaliseName, splitIntoWords } from '../../text/similar.ts';
import { getKeyIndex } from './values-contract.ts';
import { needsParentForMeaning, isCommonName } from './vocabulary.ts';

/** A renamed section is known by its keys: it keeps at least this many, and this share of them. */
const LEAST_SHARED_KEYS = 4;
const LEAST_SHARE = 0.6;

/**
 * The keys that took the place of one which a release dropped. They are among those that the same release added, and
 * have the same type. In order of preference, such a key:
 *
 * 1. has the same name under another parent (`image.pullSecrets` to `global.pullSecrets`);
 * 2. stands beside it and has more or fewer words (`kubeScheduler` to `kubeSchedulerAlerting` and `kubeSchedulerRecording`);
 * 3. stands beside it and is the one section with mostly the same keys;
 * 4. stands beside it and is the one key with the same default and mostly the same words.
 */
export function findSuccessors(path: KeyPath, before: ChartKnowledge, after: ChartKnowledge): KeyPath[] {
  const [oldKeys, newKeys] = [getKeyIndex(before), getKeyIndex(after)];
  const dropped = oldKeys.at(path);
  const name = String(path.at(-1));
  if (!dropped || needsParentForMeaning(name)) return [];
  const isAdded = (key: ChartKey): boolean =>
    !oldKeys.at(key.path) && !key.path.includes('*') && (!key.type || !dropped.type || key.type === dropped.type);
  const addedSiblings = newKeys.listChildren(path.slice(0, -1)).filter(isAdded);

  // Any new component brings a `resources` or an `image`, so a common name must keep its parent too.
  const keepsMeaning = (key: ChartKey): boolean =>
    !isCommonName(name) ||
    (path.length > 1 && normaliseName(key.path.at(-2) ?? '') === normaliseName(String(path.at(-2))));
  const sharesWords = (key: ChartKey): boolean => {
    const [a, b] = [splitIntoWords(name), splitIntoWords(key.path.at(-1) ?? '')];
    const [fewer, more] = a.length < b.length ? [a, b] : [b, a];
    const isSameShape = key.type === dropped.type;
    return (
      isSameShape && fewer.every((word) => more.includes(word)) && (fewer === a || !fewer.every(needsParentForMeaning))
    );
  };
  const sharesKeys = (key: ChartKey): boolean => {
    const children = oldKeys.listChildren(path);
    const kept = children.filter((child) => newKeys.at([...key.path, ...child.path.slice(-1)]));
    const most = Math.max(children.length, newKeys.listChildren(key.path).length);
    return kept.length >= LEAST_SHARED_KEYS && kept.length >= LEAST_SHARE * most;
  };
  const sharesDefault = (key: ChartKey): boolean => {
    const [fallback, words] = [before.defaultAt(path), splitIntoWords(key.path.at(-1) ?? '')];
    const shared = splitIntoWords(name).filter((word) => words.includes(word));
    const isAlike = shared.length >= 2 && shared.length >= LEAST_SHARE * words.length;
    return isAlike && JSON.stringify(fallback) === JSON.stringify(after.defaultAt(key.path));
  };
  const ifOnlyOne = (keys: ChartKey[]): ChartKey[] => (keys.length === 1 ? keys : []);

  const searches = [
    newKeys.findByName(name).filter((key) => isAdded(key) && keepsMeaning(key)),
    addedSiblings.filter(sharesWords),
    ifOnlyOne(addedSiblings.filter(sharesKeys)),
    ifOnlyOne(addedSiblings.filter(sharesDefault)),
  ];
  return (searches.find((found) => found.length > 0) ?? []).map((key) => key.path);
}
