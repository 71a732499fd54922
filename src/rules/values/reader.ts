import type { ChartKey, ValuesSchema } from '../../helm/chart/types.ts';
import { groupBy } from '../../text/group.ts';
import { mapOf, startsWithPath, string, unknown } from '../../value/access.ts';
import type { KeyPath, Plain, Value } from '../../value/value.ts';
import { folded } from '../common/similar.ts';

/** Whatever takes an install's values: some versions of a chart, or of a managed add-on. */
export interface Reader {
  readonly name: string;
  readonly keys: KeyIndex;
  /** No version in question has a use for the key. */
  refuses(path: KeyPath): boolean;
  /** Every version in question has. */
  accepts(path: KeyPath): boolean;
  /** Some other version reads it, so it is no slip. */
  wasOrWillBeRead?(path: KeyPath): boolean;
  /** In the newest version in question. */
  defaultAt?(path: KeyPath): Plain | undefined;
  /** The keys that the newest version in question names in this map. */
  namesIn?(path: KeyPath): readonly string[];
  /** The keys that took this one's place in the release that dropped it. */
  successorsOf?(path: KeyPath): readonly KeyPath[];
}

const pathKey = (path: KeyPath): string => path.map((step) => (typeof step === 'number' ? '*' : step)).join('\n');

export class KeyIndex {
  readonly #byPath = new Map<string, ChartKey>();
  readonly #byName: ReadonlyMap<string, readonly ChartKey[]>;
  readonly #byParent: ReadonlyMap<string, readonly ChartKey[]>;

  constructor(keys: readonly ChartKey[]) {
    for (const key of keys.filter(({ read }) => read)) {
      for (let length = 1; length < key.path.length; length++) {
        const path = key.path.slice(0, length);
        if (!this.#byPath.has(pathKey(path))) this.#byPath.set(pathKey(path), { path, open: false, read: true });
      }
      this.#byPath.set(pathKey(key.path), key);
    }
    this.#byName = groupBy(this.#byPath.values(), ({ path }) => folded(path.at(-1) ?? ''));
    this.#byParent = groupBy(this.#byPath.values(), ({ path }) => pathKey(path.slice(0, -1)));
  }

  at(path: KeyPath): ChartKey | undefined {
    return this.#byPath.get(pathKey(path));
  }

  /** Whatever their letter case, and not inside lists. */
  named(name: string): ChartKey[] {
    return (this.#byName.get(folded(name)) ?? []).filter(({ path }) => !path.includes('*'));
  }

  childrenOf(path: KeyPath): readonly ChartKey[] {
    return this.#byParent.get(pathKey(path)) ?? [];
  }

  /** Whether the key stands below one which is passed on whole. */
  passesOn(path: KeyPath): boolean {
    return path.some((_, length) => length > 0 && this.at(path.slice(0, length))?.open);
  }

  reads(path: KeyPath): boolean {
    return Boolean(this.at(path)) || this.passesOn(path);
  }
}

/** Below a key that is passed on whole, anything is accepted. That makes no stray key belong in a section there. */
export function belongs(path: KeyPath, reader: Reader): boolean {
  const { keys } = reader;
  const parent = path.slice(0, -1);
  const isFreeForm = keys.at(parent)?.open === true || keys.childrenOf(parent).length === 0;
  const isNamed = Boolean(keys.at(path) ?? keys.at([...parent, '*']));
  return reader.accepts(path) && (isFreeForm || isNamed) && overridesOf(path, reader).length === 0;
}

/** A key with no default is only a fallback when the sections beside it have their own with one, and those win. */
export function overridesOf(to: KeyPath, reader: Reader): KeyPath[] {
  const parent = to.slice(0, -1);
  if (parent.length === 0 || reader.defaultAt?.(to) !== undefined) return [];
  return reader.keys
    .named(String(to.at(-1)))
    .map(({ path }) => path)
    .filter((path) => {
      const fallback = path.length === to.length + 1 && startsWithPath(path, parent) && reader.defaultAt?.(path);
      return typeof fallback === 'string' && fallback !== '';
    });
}

const indexes = new WeakMap<object, KeyIndex>();

export function keyIndexOf(source: { keys(): readonly ChartKey[] }): KeyIndex {
  const index = indexes.get(source) ?? new KeyIndex(source.keys());
  indexes.set(source, index);
  return index;
}

export function rejectsKey(schema: ValuesSchema | undefined, path: KeyPath): boolean {
  if (!schema) return false;
  const probe = path.reduceRight(
    (value: Value, step): Value =>
      typeof step === 'number' ? { kind: 'list', items: [value] } : mapOf([{ key: string(step), value }]),
    unknown('it is a probe'),
  );
  return schema.violations(probe).some(({ problem }) => problem === 'unknown-key');
}
