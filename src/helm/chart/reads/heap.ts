import { getOrCreate } from '../../../util/memoize.ts';
import { getProperty } from '../../../value/plain.ts';
import type { Plain } from '../../../value/value.ts';
import type { Literal } from '../../template/ast.ts';
import { StepBudget } from '../limits.ts';
import { type ChartSource, readChartText } from '../source.ts';
import { ANY_KEY, valueSetKey, isContainer, UNKNOWN_SET } from './abstract-values.ts';
import type {
  AbstractCollection,
  AbstractContainer,
  AbstractValue,
  AbstractValueSet,
  ValuesNode,
} from './abstract-values.ts';

const ALLOCATION_STEPS = 20;
const MAX_PATH_LENGTH = 12;
/** A key that keeps coming back is a helper descending through a tree of any depth. */
const MAX_KEY_REPEATS = 2;
const NOT_A_DATA_FILE = /^(?:templates\/|charts\/|(?:Chart|values)\.yaml$|README)/;

function defaultsBelow(parent: Plain, key: string): Plain[] {
  if (typeof parent !== 'object' || parent === null) return [];
  if (key === ANY_KEY || Array.isArray(parent)) return Object.values(parent);
  const member = getProperty(parent, key);
  return member === undefined ? [] : [member];
}

function templatedStrings(plain: Plain): string[] {
  if (typeof plain === 'string') return plain.includes('{{') ? [plain] : [];
  return typeof plain === 'object' && plain !== null ? Object.entries(plain).flat().flatMap(templatedStrings) : [];
}

/** The things that templates pass around. Equal ones are the same object, so that walks come to an end. */
export class AbstractHeap {
  readonly budget = new StepBudget();
  readonly values: ValuesNode;
  /** Maps that the chart lays under `.Values` itself, as its real defaults. */
  readonly hoisted = new Set<ValuesNode>();
  /** Something was added to a holder that had been looked into. */
  stale = false;
  private readonly source: ChartSource;
  private readonly scalars = new Map<string, AbstractValueSet>();
  private readonly collections = new Map<object, Map<string, AbstractCollection>>();
  private readonly defaultSnippets = new Map<ValuesNode, AbstractValueSet>();
  private lastId = 0;

  constructor(source: ChartSource) {
    this.source = source;
    this.values = this.node([], [source.defaults]);
  }

  literal(value: Literal): AbstractValueSet {
    return this.scalar(`${typeof value} ${value}`, (id) => ({ kind: 'literal', id, value }));
  }

  files(prefix: string): AbstractValueSet {
    return this.scalar(`files ${prefix}`, (id) => ({ kind: 'files', id, prefix }));
  }

  /** What `tpl` could find in a file of that name. */
  file(path: string): AbstractValueSet {
    const text = readChartText(this.source.files, path);
    return text?.includes('{{') ? this.snippet(text) : [];
  }

  /** The collection that a place in a template makes of these contents. */
  collection(
    site: object,
    members: readonly (readonly [string, AbstractValueSet])[],
    merged: AbstractValueSet = [],
  ): AbstractCollection {
    const key = JSON.stringify([members.map(([name, valueSet]) => [name, valueSetKey(valueSet)]), valueSetKey(merged)]);
    this.budget.spend(ALLOCATION_STEPS + key.length);
    const allocated = getOrCreate(this.collections, site, () => new Map<string, AbstractCollection>());
    let collection = allocated.get(key);
    if (!collection) {
      collection = { kind: 'collection', id: ++this.lastId, members: new Map(), merged: new Set(merged) };
      for (const [name, valueSet] of members) this.put(collection, name, valueSet);
      allocated.set(key, collection);
    }
    return collection;
  }

  child(parent: ValuesNode, key: string): ValuesNode {
    let child = parent.children.get(key);
    if (!child) {
      const defaults = parent.defaults.flatMap((plain) => defaultsBelow(plain, key));
      child = this.node([...parent.path, key], defaults);
      parent.children.set(key, child);
    }
    return child;
  }

  at(path: readonly string[]): ValuesNode {
    return path.reduce((node, key) => this.child(node, key), this.values);
  }

  member(valueSet: AbstractValueSet, keys: readonly string[]): AbstractValueSet {
    const found = new Set<AbstractValue>();
    for (const abstractValue of this.withMerged(valueSet)) {
      for (const key of keys) {
        for (const member of this.ownMember(abstractValue, key)) found.add(member);
      }
    }
    this.budget.spend(found.size);
    return [...found];
  }

  markTested(valueSet: AbstractValueSet): void {
    for (const abstractValue of this.withMerged(valueSet)) {
      if (abstractValue.kind === 'values') abstractValue.tested = true;
      if (abstractValue.kind === 'collection' && abstractValue.partial) this.markFullyRead([abstractValue]);
    }
  }

  markTypeInspected(valueSet: AbstractValueSet): void {
    this.markTested(valueSet);
    for (const abstractValue of this.withMerged(valueSet))
      if (abstractValue.kind === 'values') abstractValue.inspected = true;
  }

  /** Marks all the values inside as open. Gives what is left of them: unknown data, and any text that `tpl` would run. */
  markFullyRead(valueSet: AbstractValueSet): AbstractValueSet {
    const residue = new Set(UNKNOWN_SET);
    const reached = new Set(valueSet);
    for (const abstractValue of reached) {
      for (const text of this.templatedText(abstractValue)) residue.add(text);
      if (!isContainer(abstractValue)) continue;
      abstractValue.seen = true;
      for (const group of [abstractValue.merged, ...abstractValue.members.values()])
        for (const inner of group) reached.add(inner);
      if (abstractValue.kind !== 'values') continue;
      abstractValue.open = true;
      // A template may have stored text for `tpl` further down.
      for (const inner of findDescendantsWithStores(abstractValue)) reached.add(inner);
    }
    this.budget.spend(reached.size + residue.size);
    return residue.size === 1 ? UNKNOWN_SET : [...residue];
  }

  put(container: AbstractContainer, key: string, valueSet: AbstractValueSet): void {
    const members = container.members.get(key) ?? new Set();
    container.members.set(key, members);
    this.grow(container, members, valueSet);
  }

  merge(container: AbstractContainer, valueSet: AbstractValueSet): void {
    this.grow(container, container.merged, valueSet);
  }

  /** The things themselves, and the maps whose members they may have. */
  withMerged(valueSet: AbstractValueSet): Set<AbstractValue> {
    const all = new Set(valueSet);
    for (const abstractValue of all) {
      if (!isContainer(abstractValue)) continue;
      abstractValue.seen = true;
      for (const other of abstractValue.merged) all.add(other);
    }
    this.budget.spend(all.size);
    return all;
  }

  private grow(container: AbstractContainer, contents: Set<AbstractValue>, valueSet: AbstractValueSet): void {
    const before = contents.size;
    for (const abstractValue of valueSet) contents.add(abstractValue);
    if (contents.size > before && (container.seen || container.kind === 'values')) this.stale = true;
  }

  private ownMember(abstractValue: AbstractValue, key: string): AbstractValueSet {
    if (!isContainer(abstractValue)) return this.markFullyRead([abstractValue]);
    const groups =
      key === ANY_KEY
        ? [...abstractValue.members.values()]
        : [abstractValue.members.get(key), abstractValue.members.get(ANY_KEY)];
    const stored = groups.flatMap((group) => [...(group ?? [])]);
    // A missing member is nil, which as a key or a name is not any literal.
    if (abstractValue.kind === 'collection')
      return stored.length > 0 || abstractValue.merged.size > 0 ? stored : UNKNOWN_SET;
    const repeats = abstractValue.path.filter((step) => step === key).length;
    const endless = abstractValue.path.length >= MAX_PATH_LENGTH || repeats >= MAX_KEY_REPEATS;
    return endless ? this.markFullyRead([abstractValue]) : [this.child(abstractValue, key), ...stored];
  }

  private templatedText(abstractValue: AbstractValue): AbstractValueSet {
    if (abstractValue.kind === 'snippet') return [abstractValue];
    if (abstractValue.kind === 'literal') return String(abstractValue.value).includes('{{') ? [abstractValue] : [];
    if (abstractValue.kind === 'files') {
      const paths = [...this.source.files.keys()].filter((path) => path.startsWith(abstractValue.prefix));
      this.budget.spend(this.source.files.size);
      return paths.flatMap((path) => (NOT_A_DATA_FILE.test(path) ? [] : this.file(path)));
    }
    if (abstractValue.kind !== 'values') return [];
    return getOrCreate(this.defaultSnippets, abstractValue, () =>
      abstractValue.defaults.flatMap(templatedStrings).flatMap((text) => this.snippet(text)),
    );
  }

  private snippet(text: string): AbstractValueSet {
    return this.scalar(`snippet ${text}`, (id) => ({ kind: 'snippet', id, text }));
  }

  private scalar(key: string, make: (id: number) => AbstractValue): AbstractValueSet {
    return getOrCreate(this.scalars, key, () => [make(++this.lastId)]);
  }

  private node(path: readonly string[], defaults: readonly Plain[]): ValuesNode {
    this.budget.spend(ALLOCATION_STEPS);
    const contents = { id: ++this.lastId, members: new Map(), merged: new Set<AbstractValue>() };
    return { kind: 'values', ...contents, path, defaults, children: new Map() };
  }
}

function findDescendantsWithStores(node: ValuesNode): ValuesNode[] {
  const stores = (child: ValuesNode): boolean => child.members.size > 0 || child.merged.size > 0;
  return [...node.children.values()].flatMap((child) => (stores(child) ? [child] : findDescendantsWithStores(child)));
}
