import { fromPlain, inheritMarks, isBlank, mapFromEntries, string, unknown, valueAt } from '../../../value/access.ts';
import type { MapEntry, MapValue, Value } from '../../../value/value.ts';
import type { KeyNode } from '../key-tree.ts';
import { ANY_KEY } from '../reads/abstract-values.ts';

export const NULL: Value = { kind: 'null' };

/** A default that the facts do not hold, but that is known not to be empty. */
export const NON_EMPTY_DEFAULT = unknown("the chart's default is not recorded");

// Whether a node stands in an open map follows from where it is, so it has one default.
const defaults = new WeakMap<KeyNode, Value | undefined>();

function cachedDefault(node: KeyNode, inOpen: boolean): Value | undefined {
  if (!defaults.has(node)) defaults.set(node, buildDefault(node, inOpen));
  return defaults.get(node);
}

function buildDefault(node: KeyNode, inOpen: boolean): Value | undefined {
  if (!node.storedDefault) return undefined;
  const [kept] = node.storedDefault;
  if (kept !== undefined) return fromPlain(kept);
  const open = inOpen || node.use === 'open' || node.children.has(ANY_KEY);
  const entries = [...node.children].flatMap(([key, child]): MapEntry[] => {
    const value = cachedDefault(child, open);
    return value ? [{ key: string(key), value }] : [];
  });
  return node.type === 'map' && entries.length > 0 ? { ...mapFromEntries(entries), open } : NON_EMPTY_DEFAULT;
}

function defaultAt(root: KeyNode, fullPath: readonly string[]): Value | undefined {
  let node = root;
  let inOpen = false;
  let depth = 0;
  for (const key of fullPath) {
    const child = node.children.get(key);
    if (!child) break;
    inOpen ||= node.use === 'open' || node.children.has(ANY_KEY);
    node = child;
    depth++;
  }
  const path = fullPath.slice(depth);
  const fallback = cachedDefault(node, inOpen);
  return fallback === NON_EMPTY_DEFAULT && path.length > 0
    ? unknown('the chart may have a default for it')
    : valueAt(fallback, path);
}

export function mayHaveDefault(keys: KeyNode, path: readonly string[]): boolean {
  const fallback = defaultAt(keys, path);
  return fallback !== undefined && !isBlank(fallback);
}

/** Lays one map over another, key by key. `decide` settles a key that the upper one has. */
export function overlayMaps(
  upper: MapValue,
  lower: MapValue,
  decide: (upper: Value, lower?: Value) => Value,
): MapValue {
  const entries = new Map<string, MapEntry>();
  for (const [name, entry] of lower.entries) {
    entries.set(name, upper.open ? { ...entry, value: unknown('it may be overridden out of view') } : entry);
  }
  for (const [name, { key, value }] of upper.entries) {
    const decided = decide(value, lower.entries.get(name)?.value);
    if (decided.kind === 'null') entries.delete(name);
    else entries.set(name, { key, value: decided });
  }
  return { ...upper, entries, open: upper.open === true || lower.open };
}

export function coalesce(given: Value, fallback?: Value): Value {
  if (given.conditional)
    return unknown('it is set under a condition that is unknown', { origin: given.origin, conditional: true });
  if (given.kind !== 'map') return given;
  if (fallback?.kind === 'unknown') return { ...overlayMaps(given, mapFromEntries([]), coalesce), open: true };
  return overlayMaps(given, fallback?.kind === 'map' ? fallback : mapFromEntries([]), coalesce);
}

/** What a template finds at a path: the user's values over the chart's, where null deletes a key. */
export function lookUpEffectiveValue(
  keys: KeyNode,
  values: Value,
  path: readonly string[],
  knownDefault?: Value,
): Value {
  let given: Value | undefined = values;
  let parent = values;
  for (const key of path) {
    if (!given) break;
    // Anything but a map replaces all the defaults below it.
    if (!['map', 'unknown', 'partial'].includes(given.kind))
      return given.conditional ? coalesce(given) : inheritMarks(NULL, given);
    parent = given;
    given = valueAt(given, [key]);
  }
  const fallback = knownDefault ?? defaultAt(keys, path);
  if (given) return coalesce(given, fallback);
  // Absence from a map that rests on an unconfirmed default is no more certain than that map.
  return inheritMarks(fallback ?? NULL, { assumed: parent.assumed });
}
