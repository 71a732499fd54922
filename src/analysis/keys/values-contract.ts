import type { ChartKey, ValuesSchema } from '../../helm/chart/types.ts';
import { groupBy } from '../../util/group.ts';
import { mapFromEntries, startsWithPath, string, unknown } from '../../value/access.ts';
import type { KeyPath, Plain, Value } from '../../value/value.ts';
import { normaliseName } from '../../text/similar.ts';

/**
 * The keys that an install accepts. An install may run any of several versions of its chart or managed add-on, its
 * candidate versions, so each question says whether it is about all of them or about the newest.
 */
export interface ValuesContract {
  readonly name: string;
  readonly keys: KeyIndex;
  /** No candidate version reads the key. */
  isUnusedInAllVersions(path: KeyPath): boolean;
  /** Every candidate version reads the key. */
  isUsedInAllVersions(path: KeyPath): boolean;
  /** A version that is not a candidate reads the key, so it is not a typo. */
  isReadByOtherVersion?(path: KeyPath): boolean;
  /** The key's default in the newest candidate version. */
  defaultAt?(path: KeyPath): Plain | undefined;
  /** The keys that the newest candidate version names in this map. */
  keyNamesAt?(path: KeyPath): readonly string[];
  /** The keys that took this one's place in the release that dropped it. */
  successorsOf?(path: KeyPath): readonly KeyPath[];
}

const wildcardPathKey = (path: KeyPath): string =>
  path.map((step) => (typeof step === 'number' ? '*' : step)).join('\n');

export class KeyIndex {
  readonly #byPath = new Map<string, ChartKey>();
  readonly #byName: ReadonlyMap<string, readonly ChartKey[]>;
  readonly #byParent: ReadonlyMap<string, readonly ChartKey[]>;

  constructor(keys: readonly ChartKey[]) {
    for (const key of keys.filter(({ read }) => read)) {
      for (let length = 1; length < key.path.length; length++) {
        const path = key.path.slice(0, length);
        if (!this.#byPath.has(wildcardPathKey(path)))
          this.#byPath.set(wildcardPathKey(path), { path, open: false, read: true });
      }
      this.#byPath.set(wildcardPathKey(key.path), key);
    }
    this.#byName = groupBy(this.#byPath.values(), ({ path }) => normaliseName(path.at(-1) ?? ''));
    this.#byParent = groupBy(this.#byPath.values(), ({ path }) => wildcardPathKey(path.slice(0, -1)));
  }

  at(path: KeyPath): ChartKey | undefined {
    return this.#byPath.get(wildcardPathKey(path));
  }

  /** Finds the keys with this last name, in any letter case. Keys inside lists are left out. */
  findByName(name: string): ChartKey[] {
    return (this.#byName.get(normaliseName(name)) ?? []).filter(({ path }) => !path.includes('*'));
  }

  listChildren(path: KeyPath): readonly ChartKey[] {
    return this.#byParent.get(wildcardPathKey(path)) ?? [];
  }

  /** Whether an ancestor of the key is passed on whole, as with `toYaml`. */
  isPassedThrough(path: KeyPath): boolean {
    return path.some((_, length) => length > 0 && this.at(path.slice(0, length))?.open);
  }

  reads(path: KeyPath): boolean {
    return Boolean(this.at(path)) || this.isPassedThrough(path);
  }
}

/**
 * Whether a fix may move a key to this path. A map that is passed on whole accepts anything, but in its known
 * subsections we still require the key to be named.
 */
export function isValidDestination(path: KeyPath, contract: ValuesContract): boolean {
  const { keys } = contract;
  const parent = path.slice(0, -1);
  const isFreeForm = keys.at(parent)?.open === true || keys.listChildren(parent).length === 0;
  const isNamed = Boolean(keys.at(path) ?? keys.at([...parent, '*']));
  return (
    contract.isUsedInAllVersions(path) && (isFreeForm || isNamed) && findOverridingKeys(path, contract).length === 0
  );
}

/**
 * Finds the keys that would override `to`. For example, if `image.tag` has no default and `image.server.tag` has one,
 * the second wins, and setting the first changes nothing.
 */
export function findOverridingKeys(to: KeyPath, contract: ValuesContract): KeyPath[] {
  const parent = to.slice(0, -1);
  if (parent.length === 0 || contract.defaultAt?.(to) !== undefined) return [];
  return contract.keys
    .findByName(String(to.at(-1)))
    .map(({ path }) => path)
    .filter((path) => {
      const fallback = path.length === to.length + 1 && startsWithPath(path, parent) && contract.defaultAt?.(path);
      return typeof fallback === 'string' && fallback !== '';
    });
}

const indexes = new WeakMap<object, KeyIndex>();

export function getKeyIndex(source: { keys(): readonly ChartKey[] }): KeyIndex {
  const index = indexes.get(source) ?? new KeyIndex(source.keys());
  indexes.set(source, index);
  return index;
}

export function schemaForbidsKey(schema: ValuesSchema | undefined, path: KeyPath): boolean {
  if (!schema) return false;
  const probe = path.reduceRight(
    (value: Value, step): Value =>
      typeof step === 'number' ? { kind: 'list', items: [value] } : mapFromEntries([{ key: string(step), value }]),
    unknown('it is a probe'),
  );
  return schema.violations(probe).some(({ problem }) => problem === 'unknown-key');
}
