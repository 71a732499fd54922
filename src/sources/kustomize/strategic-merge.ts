// Kustomize's strategic merge: maps merge, null removes a key, and a list is replaced unless Kubernetes gives its items a key.
import { textOf, unknown } from '../../value/access.ts';
import { textAt } from '../../value/fields.ts';
import type { ListValue, MapValue, Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';

/** The fields that identify an item, for the lists of built-in kinds. Kustomize has no schema for a custom resource. */
const MERGE_KEYS: ReadonlyMap<string, readonly string[]> = new Map([
  ...['containers', 'initContainers', 'env', 'volumes', 'imagePullSecrets', 'secrets', 'webhooks'].map(
    (list): [string, string[]] => [list, ['name']],
  ),
  ['ports', ['containerPort', 'port']],
  ['volumeMounts', ['mountPath']],
  ['volumeDevices', ['devicePath']],
  ['hostAliases', ['ip']],
  ['topologySpreadConstraints', ['topologyKey']],
]);

export const readDirective = (patch: Value): string | undefined =>
  patch.kind === 'map' ? textOf(patch.entries.get('$patch')?.value) : undefined;

const mergedFrom = new WeakMap<Value, readonly [base: Value, patch: Value]>();

/**
 * The maps that were merged into this one, lowest first, if layering them as Helm does gives the same result. A wrong
 * key that a base and a patch both set is then found, and fixed, in both.
 */
export function splitMergedMap(merged: Value): Value[] {
  const [base, patch] = mergedFrom.get(merged) ?? [];
  const removesKeys = (part: Value): boolean =>
    [...walkValue(part)].some(({ value }) => value.kind === 'null' || readDirective(value) !== undefined);
  return base && patch && !removesKeys(patch) && !removesKeys(base) ? [...splitMergedMap(base), patch] : [merged];
}

export function mergeMap(base: MapValue | undefined, patch: MapValue, isBuiltIn: boolean): MapValue {
  const kept = readDirective(patch) === 'replace' ? undefined : base;
  const entries = new Map(kept?.entries);
  for (const [name, { key, value }] of entries) {
    if (patch.entries.has(name)) continue;
    if (patch.open) entries.set(name, { key, value: unknown('a patch is only partly known') });
    else if (isImplicitNull(value)) entries.delete(name);
    else if (value.kind === 'map') entries.set(name, { key, value: withoutImplicitNulls(value) });
  }
  for (const [name, { key, value }] of patch.entries) {
    if (/^\$(?:patch$|retainKeys$|setElementOrder\/)/.test(name)) continue;
    const old = entries.get(name);
    const below = old?.value ?? (kept?.open ? unknown('the patched object is only partly known') : undefined);
    const merged = mergeValue(below, value, name, isBuiltIn);
    if (merged) entries.set(name, { key: old && value.kind === 'map' ? old.key : key, value: merged });
    else entries.delete(name);
  }
  const result = { ...(kept ?? patch), entries, open: kept?.open || patch.open };
  if (kept) mergedFrom.set(result, [kept, patch]);
  return result;
}

/** A key with nothing after its colon. Merging drops it, but keeps `~` and `null`, which the length of the text tells apart. */
const isImplicitNull = ({ kind, origin }: Value): boolean =>
  kind === 'null' && !['~', 'null'].some(({ length }) => origin && length === origin.end - origin.start);

function withoutImplicitNulls(map: MapValue): MapValue {
  const hasImplicitNull = [...walkValue(map)].some(({ value }) => isImplicitNull(value));
  return hasImplicitNull ? mergeMap(map, { kind: 'map', entries: new Map() }, false) : map;
}

function mergeValue(base: Value | undefined, patch: Value, name: string, isBuiltIn: boolean): Value | undefined {
  if (patch.kind === 'null' || readDirective(patch) === 'delete') return undefined;
  if (patch.kind === 'map') {
    const below = base?.kind === 'unknown' ? { ...patch, entries: new Map(), open: true } : base;
    return mergeMap(below?.kind === 'map' ? below : undefined, patch, isBuiltIn);
  }
  const keys = isBuiltIn ? MERGE_KEYS.get(name) : undefined;
  if (patch.kind !== 'list' || !keys) return patch;
  return base?.kind === 'unknown' ? base : mergeList(base?.kind === 'list' ? base.items : [], patch, keys);
}

/** The patch's items come first, as in Kustomize. */
function mergeList(base: readonly Value[], patch: ListValue, keys: readonly string[]): Value {
  const identify = (item: Value): string | undefined => keys.map((key) => textAt(item, key)).find(Boolean);
  const isReplacement = (item: Value): boolean => readDirective(item) === 'replace' && identify(item) === undefined;
  if (patch.items.some(isReplacement)) return { ...patch, items: patch.items.filter((item) => !isReplacement(item)) };

  const remaining = new Map(base.map((item) => [identify(item), item]));
  if (remaining.has(undefined) || remaining.size < base.length || patch.items.some((item) => !identify(item))) {
    return unknown('a patch merges into a list whose items cannot be told apart', { origin: patch.origin });
  }
  const patched = patch.items.flatMap((item) => {
    const old = remaining.get(identify(item));
    remaining.delete(identify(item));
    return mergeValue(old, item, '', true) ?? [];
  });
  return { ...patch, items: [...patched, ...remaining.values()] };
}
