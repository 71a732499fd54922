import { cached } from '../../../text/once.ts';
import { memberOf } from '../../../value/plain.ts';
import type { Plain } from '../../../value/value.ts';
import type { Literal } from '../../template/ast.ts';
import { Budget } from '../limits.ts';
import { type ChartSource, readText } from '../source.ts';
import { ANY, identify, isHolder, UNKNOWN } from './things.ts';
import type { Collection, Holder, Thing, Things, ValuesNode } from './things.ts';

const ALLOCATION_STEPS = 20;
const MAX_PATH_LENGTH = 12;
/** A key that keeps coming back is a helper descending through a tree of any depth. */
const MAX_KEY_REPEATS = 2;
const NOT_A_DATA_FILE = /^(?:templates\/|charts\/|(?:Chart|values)\.yaml$|README)/;

function defaultsBelow(parent: Plain, key: string): Plain[] {
  if (typeof parent !== 'object' || parent === null) return [];
  if (key === ANY || Array.isArray(parent)) return Object.values(parent);
  const member = memberOf(parent, key);
  return member === undefined ? [] : [member];
}

function templatedStrings(plain: Plain): string[] {
  if (typeof plain === 'string') return plain.includes('{{') ? [plain] : [];
  return typeof plain === 'object' && plain !== null ? Object.entries(plain).flat().flatMap(templatedStrings) : [];
}

/** The things that templates pass around. Equal ones are the same object, so that walks come to an end. */
export class Heap {
  readonly budget = new Budget();
  readonly values: ValuesNode;
  /** Maps that the chart lays under `.Values` itself, as its real defaults. */
  readonly hoisted = new Set<ValuesNode>();
  /** Something was added to a holder that had been looked into. */
  stale = false;
  private readonly source: ChartSource;
  private readonly scalars = new Map<string, Things>();
  private readonly collections = new Map<object, Map<string, Collection>>();
  private readonly defaultSnippets = new Map<ValuesNode, Things>();
  private lastId = 0;

  constructor(source: ChartSource) {
    this.source = source;
    this.values = this.node([], [source.defaults]);
  }

  literal(value: Literal): Things {
    return this.scalar(`${typeof value} ${value}`, (id) => ({ kind: 'literal', id, value }));
  }

  files(prefix: string): Things {
    return this.scalar(`files ${prefix}`, (id) => ({ kind: 'files', id, prefix }));
  }

  /** What `tpl` could find in a file of that name. */
  file(path: string): Things {
    const text = readText(this.source.files, path);
    return text?.includes('{{') ? this.snippet(text) : [];
  }

  /** The collection that a place in a template makes of these contents. */
  collection(site: object, members: readonly (readonly [string, Things])[], merged: Things = []): Collection {
    const key = JSON.stringify([members.map(([name, things]) => [name, identify(things)]), identify(merged)]);
    this.budget.spend(ALLOCATION_STEPS + key.length);
    const made = cached(this.collections, site, () => new Map<string, Collection>());
    let collection = made.get(key);
    if (!collection) {
      collection = { kind: 'collection', id: ++this.lastId, members: new Map(), merged: new Set(merged) };
      for (const [name, things] of members) this.put(collection, name, things);
      made.set(key, collection);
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

  member(things: Things, keys: readonly string[]): Things {
    const found = new Set<Thing>();
    for (const thing of this.withMerged(things)) {
      for (const key of keys) {
        for (const member of this.ownMember(thing, key)) found.add(member);
      }
    }
    this.budget.spend(found.size);
    return [...found];
  }

  test(things: Things): void {
    for (const thing of this.withMerged(things)) {
      if (thing.kind === 'values') thing.tested = true;
      if (thing.kind === 'collection' && thing.partial) this.consume([thing]);
    }
  }

  inspect(things: Things): void {
    this.test(things);
    for (const thing of this.withMerged(things)) if (thing.kind === 'values') thing.inspected = true;
  }

  /** Marks all the values inside as open. Gives what is left of them: unknown data, and any text that `tpl` would run. */
  consume(things: Things): Things {
    const left = new Set(UNKNOWN);
    const reached = new Set(things);
    for (const thing of reached) {
      for (const text of this.templatedText(thing)) left.add(text);
      if (!isHolder(thing)) continue;
      thing.seen = true;
      for (const group of [thing.merged, ...thing.members.values()]) for (const inner of group) reached.add(inner);
      if (thing.kind !== 'values') continue;
      thing.open = true;
      // A template may have stored text for `tpl` further down.
      for (const inner of storingBelow(thing)) reached.add(inner);
    }
    this.budget.spend(reached.size + left.size);
    return left.size === 1 ? UNKNOWN : [...left];
  }

  put(holder: Holder, key: string, things: Things): void {
    const members = holder.members.get(key) ?? new Set();
    holder.members.set(key, members);
    this.grow(holder, members, things);
  }

  merge(holder: Holder, things: Things): void {
    this.grow(holder, holder.merged, things);
  }

  /** The things themselves, and the maps whose members they may have. */
  withMerged(things: Things): Set<Thing> {
    const all = new Set(things);
    for (const thing of all) {
      if (!isHolder(thing)) continue;
      thing.seen = true;
      for (const other of thing.merged) all.add(other);
    }
    this.budget.spend(all.size);
    return all;
  }

  private grow(holder: Holder, contents: Set<Thing>, things: Things): void {
    const before = contents.size;
    for (const thing of things) contents.add(thing);
    if (contents.size > before && (holder.seen || holder.kind === 'values')) this.stale = true;
  }

  private ownMember(thing: Thing, key: string): Things {
    if (!isHolder(thing)) return this.consume([thing]);
    const groups = key === ANY ? [...thing.members.values()] : [thing.members.get(key), thing.members.get(ANY)];
    const stored = groups.flatMap((group) => [...(group ?? [])]);
    // A missing member is nil, which as a key or a name is not any literal.
    if (thing.kind === 'collection') return stored.length > 0 || thing.merged.size > 0 ? stored : UNKNOWN;
    const repeats = thing.path.filter((step) => step === key).length;
    const endless = thing.path.length >= MAX_PATH_LENGTH || repeats >= MAX_KEY_REPEATS;
    return endless ? this.consume([thing]) : [this.child(thing, key), ...stored];
  }

  private templatedText(thing: Thing): Things {
    if (thing.kind === 'snippet') return [thing];
    if (thing.kind === 'literal') return String(thing.value).includes('{{') ? [thing] : [];
    if (thing.kind === 'files') {
      const paths = [...this.source.files.keys()].filter((path) => path.startsWith(thing.prefix));
      this.budget.spend(this.source.files.size);
      return paths.flatMap((path) => (NOT_A_DATA_FILE.test(path) ? [] : this.file(path)));
    }
    if (thing.kind !== 'values') return [];
    return cached(this.defaultSnippets, thing, () =>
      thing.defaults.flatMap(templatedStrings).flatMap((text) => this.snippet(text)),
    );
  }

  private snippet(text: string): Things {
    return this.scalar(`snippet ${text}`, (id) => ({ kind: 'snippet', id, text }));
  }

  private scalar(key: string, make: (id: number) => Thing): Things {
    return cached(this.scalars, key, () => [make(++this.lastId)]);
  }

  private node(path: readonly string[], defaults: readonly Plain[]): ValuesNode {
    this.budget.spend(ALLOCATION_STEPS);
    const contents = { id: ++this.lastId, members: new Map(), merged: new Set<Thing>() };
    return { kind: 'values', ...contents, path, defaults, children: new Map() };
  }
}

function storingBelow(node: ValuesNode): ValuesNode[] {
  const stores = (child: ValuesNode): boolean => child.members.size > 0 || child.merged.size > 0;
  return [...node.children.values()].flatMap((child) => (stores(child) ? [child] : storingBelow(child)));
}
