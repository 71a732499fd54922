import type { Written } from '../../findings/intent.ts';
import { cached } from '../../text/once.ts';
import { code } from '../../text/prose.ts';
import type { Range } from '../../text/span.ts';
import { valueAt } from '../../value/access.ts';
import type { KeyPath, MapValue } from '../../value/value.ts';
import { decline, unlessDeclined } from '../decline.ts';
import type { Draft } from '../draft.ts';
import { clustersOf, overlapping } from '../ranges.ts';
import { carried } from '../syntax/carry.ts';
import { keyText, pairItem, parentItem, styleOf, type Item, type Style } from '../syntax/items.ts';
import { extentOf, layoutOf, startWithComments, startWithOwnComments } from '../syntax/layout.ts';
import { entriesNamed, type Container, type Entry } from '../syntax/tree.ts';
import { destinationOf, entryAt, type Destination } from './keys.ts';
import { checkReach, placeFor } from './placement.ts';
import { checkInterpolations } from './templates/indentation.ts';

/** What arrives under one name: an entry from elsewhere, new data, or a new map of more. */
type Arrival = { readonly entry: Entry } | { readonly value: Written } | Arrivals;
type Arrivals = Map<string, Arrival>;

/** Moves, removes and adds the keys of documents. All of a fix's are done together: they may share parents. */
export class Reshaping {
  readonly #draft: Draft;
  readonly #arrivals = new Map<Container, Arrivals>();
  /** Each with the text that goes with it. */
  readonly #leaving = new Map<Entry, Range>();
  /** Each with the container that it moves into. */
  readonly #moving = new Map<Entry, Container>();
  /** Parents of what leaves. They go too if nothing stays in them. */
  readonly #parents = new Set<Entry>();
  /** Comments that stood in a parent which goes. They are put above this entry, which moves out of it. */
  readonly #rescued = new Map<Entry, string>();

  constructor(draft: Draft) {
    this.#draft = draft;
  }

  move(tree: MapValue, from: KeyPath, to: KeyPath): void {
    const entry = entryAt(this.#draft.snapshot, tree, from);
    const destination = destinationOf(this.#draft.snapshot, tree, to, from);
    if (this.#renameInBranch(entry, destination) || !this.#arrive(destination, { entry })) return;
    if (this.#moving.has(entry)) decline('the same key would have to move to two different places');
    this.#moving.set(entry, destination.container);
    if (destination.container === entry.container && destination.names.length === 1) return;
    checkReach(entry, destination.container);
    checkInterpolations(this.#draft.snapshot, entry, valueAt(tree, from), destination);
    this.remove(tree, from);
  }

  remove(tree: MapValue, path: KeyPath): void {
    const entry = entryAt(this.#draft.snapshot, tree, path);
    if (overlapping(entry.container.document.anchors, entry).length > 0)
      decline('the value holds a YAML anchor that aliases may depend on');
    this.#leaving.set(entry, extentOf(entry));
    for (let depth = path.length - 1; depth > 0; depth--) {
      const parent = unlessDeclined(() => entryAt(this.#draft.snapshot, tree, path.slice(0, depth)));
      if (parent) this.#parents.add(parent);
    }
  }

  add(destination: Destination, value: Written): void {
    this.#arrive(destination, { value });
  }

  finish(): void {
    for (const arrivals of this.#arrivals.values()) this.#takeComments(arrivals);
    const emptied = this.#emptiedParents();
    const gone = new Set([...this.#leaving.keys(), ...emptied]);
    const taken = clustersOf([...this.#leaving.values()], (range) => range);
    for (const entry of gone) {
      const { document, holder } = entry.container;
      if (overlapping(document.generated, extentOf(entry)).length > 0)
        decline(
          'a template expression in or next to the value may produce several lines, whose indentation cannot be adjusted',
        );
      if (holder && emptied.has(holder)) continue;
      if (!emptied.has(entry) && !isBalanced(entry))
        decline('a template directive covers only part of the value, so the value cannot be taken out whole');
      this.#draft.remove(
        entry,
        emptied.has(entry) ? this.#rescueComments(entry, taken) : this.#leaving.get(entry)?.start,
      );
    }
    for (const [container, arrivals] of this.#arrivals) this.#write(container, arrivals, gone);
  }

  /** A key that stands in several branches of a directive is renamed in each. False for any other move. */
  #renameInBranch({ container, key }: Entry, { container: target, names: [name, deeper] }: Destination): boolean {
    if (container !== target || name === undefined || deeper !== undefined || key?.name === undefined) return false;
    const { document } = container;
    const scopes = entriesNamed(container, key.name).map(({ start }) => document.scopeAt(start));
    if (new Set(scopes).size < 2) return false;
    if (entriesNamed(container, name).length > 0) decline(`${code(name)} is already written at the destination`);
    this.#draft.replace(document, key, keyText(name, styleOf(container), document.text.slice(key.start, key.end)));
    return true;
  }

  /** False if it has arrived already, as it has when several instances share a document. */
  #arrive({ container, names }: Destination, arrival: Exclude<Arrival, Arrivals>): boolean {
    let here = cached(this.#arrivals, container, (): Arrivals => new Map());
    for (const name of names.slice(0, -1)) {
      const next = cached(here, name, (): Arrival => new Map());
      here = next instanceof Map ? next : decline('two values would end up at the same key');
    }
    const there = cached(here, names.at(-1) ?? '', (): Arrival => arrival);
    if (there === arrival) return true;
    const isRepeat = 'entry' in there && 'entry' in arrival && there.entry === arrival.entry;
    return isRepeat ? false : decline('two values would end up at the same key');
  }

  /** An entry takes the comments above it; and all that is between it and its neighbour, if they stay neighbours. */
  #takeComments(arrivals: Arrivals): void {
    let previous: Entry | undefined;
    for (const arrival of arrivals.values()) {
      if (arrival instanceof Map) this.#takeComments(arrival);
      const entry = 'entry' in arrival && this.#leaving.has(arrival.entry) ? arrival.entry : undefined;
      const headsDocument = entry?.index === 0 && !entry.container.holder;
      if (entry && layoutOf(entry.container) === 'lines' && !headsDocument) {
        const { document, entries } = entry.container;
        const range = { start: startWithComments(entry), end: extentOf(entry).end };
        const gap = previous &&
          previous === entries[entry.index - 1] && { start: extentOf(previous).end, end: range.start };
        const hasTags =
          gap && overlapping(document.fixed, gap).length + overlapping(document.generated, gap).length > 0;
        this.#leaving.set(entry, gap && !hasTags ? { ...range, start: gap.start } : range);
      }
      previous = entry;
    }
  }

  #emptiedParents(): Set<Entry> {
    const emptied = new Set<Entry>();
    // Inner ones first: they start later.
    for (const parent of [...this.#parents].toSorted((a, b) => b.start - a.start)) {
      const { child } = parent;
      const isGone = (entry: Entry): boolean => this.#leaving.has(entry) || emptied.has(entry);
      if (child && !this.#arrivals.has(child) && child.entries.every(isGone)) emptied.add(parent);
    }
    return emptied;
  }

  /** Gives the comments of a parent that goes to the first entry that moves out of it. Returns where the removal starts. */
  #rescueComments(parent: Entry, taken: readonly Range[]): number {
    const { text, comments, fixed } = parent.container.document;
    const firstMoving = (entry: Entry): Entry[] =>
      this.#moving.has(entry) ? [entry] : (entry.child?.entries.flatMap(firstMoving) ?? []);
    const [heir] = firstMoving(parent);
    const extent = extentOf(parent);
    // A heading above the parent can stay if the entry takes the parent's place. Otherwise it would head the next key.
    const destination = heir && this.#moving.get(heir);
    const takesHeading = destination && destination !== parent.container && !styleOf(destination).inline;
    const start = takesHeading ? startWithOwnComments(parent) : extent.start;
    const stranded = (ranges: readonly Range[]): Range[] =>
      overlapping(ranges, { start, end: extent.end }).filter((range) => overlapping(taken, range).length === 0);
    if (stranded(fixed).length > 0) decline('the parent key would be left with only a template directive in it');
    const lines = stranded(comments).map(
      (comment) => `${text.slice(comment.start, comment.end).replaceAll('\r', '')}\n`,
    );
    if (heir) this.#rescued.set(heir, lines.join(''));
    return start;
  }

  #write(container: Container, arrivals: Arrivals, gone: ReadonlySet<Entry>): void {
    const { document } = container;
    const style = styleOf(container);
    for (const [name, arrival] of arrivals) {
      if (entriesNamed(container, name).some((entry) => !gone.has(entry)))
        decline(`${code(name)} is already written at the destination`);
      const renamed = 'entry' in arrival && !gone.has(arrival.entry) ? arrival.entry.key : undefined;
      if (renamed) {
        this.#draft.replace(document, renamed, keyText(name, style, document.text.slice(renamed.start, renamed.end)));
      } else {
        this.#draft.insert(
          container,
          [this.#item(name, arrival, style)],
          placeFor(container, sourcesOf(arrival), gone),
        );
      }
    }
  }

  #item(name: string, arrival: Arrival, style: Style): Item {
    if (arrival instanceof Map) {
      return parentItem(
        name,
        Array.from(arrival, ([inner, next]) => this.#item(inner, next, style)),
        style,
      );
    }
    if ('value' in arrival) return pairItem(name, arrival.value, style);
    const { entry } = arrival;
    const item = carried(entry, name, style, this.#leaving.get(entry)?.start ?? entry.start);
    return { ...item, above: (this.#rescued.get(entry) ?? '') + (item.above ?? '') };
  }
}

function sourcesOf(arrival: Arrival): Entry[] {
  if (arrival instanceof Map) return [...arrival.values()].flatMap(sourcesOf);
  return 'entry' in arrival ? [arrival.entry] : [];
}

function isBalanced(entry: Entry): boolean {
  const { document } = entry.container;
  return document.language === 'hcl' || document.scopeAt(entry.start) === document.scopeAt(extentOf(entry).end);
}
