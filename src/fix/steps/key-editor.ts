import type { ValueToWrite } from '../../findings/intent.ts';
import { getOrCreate } from '../../util/memoize.ts';
import { code } from '../../text/prose.ts';
import type { Range } from '../../text/span.ts';
import { valueAt } from '../../value/access.ts';
import type { KeyPath, MapValue } from '../../value/value.ts';
import { decline, unlessDeclined } from '../decline.ts';
import type { EditDraft } from '../draft.ts';
import { groupTouchingRanges, findOverlapping } from '../ranges.ts';
import { printMovedEntry } from '../syntax/move-entry.ts';
import {
  printEntryKey,
  printPair,
  printNestedMap,
  detectStyle,
  type PrintedEntry,
  type EntryStyle,
} from '../syntax/items.ts';
import { entryExtent, detectLayout, startWithComments, startWithOwnComments } from '../syntax/layout.ts';
import { entriesNamed, type EntryContainer, type DocumentEntry } from '../syntax/tree.ts';
import { findDestination, findEntryAtPath, type Destination } from './keys.ts';
import { checkReferencesStayValid, chooseInsertionIndex } from './placement.ts';
import { checkInterpolations } from './templates/indentation.ts';

/** What is inserted under one key: a moved entry, new data, or a new map of further insertions. */
type Insertion = { readonly entry: DocumentEntry } | { readonly value: ValueToWrite } | Insertions;
type Insertions = Map<string, Insertion>;

/** Moves, removes and adds the keys of documents. One editor does all the steps of a fix, because they may share parents. */
export class KeyEditor {
  readonly #draft: EditDraft;
  readonly #insertions = new Map<EntryContainer, Insertions>();
  /** The entries to remove, each with the range of text that is removed with it. */
  readonly #removals = new Map<DocumentEntry, Range>();
  /** The entries to move, each with the container that it moves into. */
  readonly #moves = new Map<DocumentEntry, EntryContainer>();
  /** The parents of moved and removed entries. A parent that is left empty is removed too. */
  readonly #parents = new Set<DocumentEntry>();
  /** The comments of a removed parent, keyed by the moved entry above which they are written. */
  readonly #relocatedComments = new Map<DocumentEntry, string>();

  constructor(draft: EditDraft) {
    this.#draft = draft;
  }

  move(tree: MapValue, from: KeyPath, to: KeyPath): void {
    const entry = findEntryAtPath(this.#draft.snapshot, tree, from);
    const destination = findDestination(this.#draft.snapshot, tree, to, from);
    if (this.#renameInBranch(entry, destination) || !this.#addInsertion(destination, { entry })) return;
    if (this.#moves.has(entry)) decline('the same key would have to move to two different places');
    this.#moves.set(entry, destination.container);
    if (destination.container === entry.container && destination.names.length === 1) return;
    checkReferencesStayValid(entry, destination.container);
    checkInterpolations(this.#draft.snapshot, entry, valueAt(tree, from), destination);
    this.remove(tree, from);
  }

  remove(tree: MapValue, path: KeyPath): void {
    const entry = findEntryAtPath(this.#draft.snapshot, tree, path);
    if (findOverlapping(entry.container.document.anchors, entry).length > 0)
      decline('the value holds a YAML anchor that aliases may depend on');
    this.#removals.set(entry, entryExtent(entry));
    for (let depth = path.length - 1; depth > 0; depth--) {
      const parent = unlessDeclined(() => findEntryAtPath(this.#draft.snapshot, tree, path.slice(0, depth)));
      if (parent) this.#parents.add(parent);
    }
  }

  add(destination: Destination, value: ValueToWrite): void {
    this.#addInsertion(destination, { value });
  }

  finish(): void {
    for (const insertions of this.#insertions.values()) this.#takeComments(insertions);
    const emptied = this.#emptiedParents();
    const gone = new Set([...this.#removals.keys(), ...emptied]);
    const taken = groupTouchingRanges([...this.#removals.values()], (range) => range);
    for (const entry of gone) {
      const { document, parentEntry: holder } = entry.container;
      if (findOverlapping(document.generated, entryExtent(entry)).length > 0)
        decline(
          'a template expression in or next to the value may produce several lines, whose indentation cannot be adjusted',
        );
      if (holder && emptied.has(holder)) continue;
      if (!emptied.has(entry) && !hasBalancedDirectives(entry))
        decline('a template directive covers only part of the value, so the value cannot be taken out whole');
      this.#draft.remove(
        entry,
        emptied.has(entry) ? this.#relocateComments(entry, taken) : this.#removals.get(entry)?.start,
      );
    }
    for (const [container, insertions] of this.#insertions) this.#write(container, insertions, gone);
  }

  /** A key that stands in several branches of a directive is renamed in each. False for any other move. */
  #renameInBranch(
    { container, key }: DocumentEntry,
    { container: target, names: [name, deeper] }: Destination,
  ): boolean {
    if (container !== target || name === undefined || deeper !== undefined || key?.name === undefined) return false;
    const { document } = container;
    const scopes = entriesNamed(container, key.name).map(({ start }) => document.scopeAt(start));
    if (new Set(scopes).size < 2) return false;
    if (entriesNamed(container, name).length > 0) decline(`${code(name)} is already written at the destination`);
    this.#draft.replace(
      document,
      key,
      printEntryKey(name, detectStyle(container), document.text.slice(key.start, key.end)),
    );
    return true;
  }

  /** Returns false if the key is inserted already, as happens when several instances share a document. */
  #addInsertion({ container, names }: Destination, insertion: Exclude<Insertion, Insertions>): boolean {
    let here = getOrCreate(this.#insertions, container, (): Insertions => new Map());
    for (const name of names.slice(0, -1)) {
      const next = getOrCreate(here, name, (): Insertion => new Map());
      here = next instanceof Map ? next : decline('two values would end up at the same key');
    }
    const there = getOrCreate(here, names.at(-1) ?? '', (): Insertion => insertion);
    if (there === insertion) return true;
    const isRepeat = 'entry' in there && 'entry' in insertion && there.entry === insertion.entry;
    return isRepeat ? false : decline('two values would end up at the same key');
  }

  /** A moved entry takes the comments above it. If its neighbour moves with it, it also takes the text between the two. */
  #takeComments(insertions: Insertions): void {
    let previous: DocumentEntry | undefined;
    for (const insertion of insertions.values()) {
      if (insertion instanceof Map) this.#takeComments(insertion);
      const entry = 'entry' in insertion && this.#removals.has(insertion.entry) ? insertion.entry : undefined;
      const headsDocument = entry?.index === 0 && !entry.container.parentEntry;
      if (entry && detectLayout(entry.container) === 'lines' && !headsDocument) {
        const { document, entries } = entry.container;
        const range = { start: startWithComments(entry), end: entryExtent(entry).end };
        const gap = previous &&
          previous === entries[entry.index - 1] && { start: entryExtent(previous).end, end: range.start };
        const hasTags =
          gap && findOverlapping(document.fixed, gap).length + findOverlapping(document.generated, gap).length > 0;
        this.#removals.set(entry, gap && !hasTags ? { ...range, start: gap.start } : range);
      }
      previous = entry;
    }
  }

  #emptiedParents(): Set<DocumentEntry> {
    const emptied = new Set<DocumentEntry>();
    // Inner parents start later, so this order handles them first.
    for (const parent of [...this.#parents].toSorted((a, b) => b.start - a.start)) {
      const { child } = parent;
      const isGone = (entry: DocumentEntry): boolean => this.#removals.has(entry) || emptied.has(entry);
      if (child && !this.#insertions.has(child) && child.entries.every(isGone)) emptied.add(parent);
    }
    return emptied;
  }

  /** Gives the comments of a removed parent to the first entry that moves out of it. Returns where the removal starts. */
  #relocateComments(parent: DocumentEntry, taken: readonly Range[]): number {
    const { text, comments, fixed } = parent.container.document;
    const firstMoving = (entry: DocumentEntry): DocumentEntry[] =>
      this.#moves.has(entry) ? [entry] : (entry.child?.entries.flatMap(firstMoving) ?? []);
    const [firstMoved] = firstMoving(parent);
    const extent = entryExtent(parent);
    // A heading above the parent can stay if the entry takes the parent's place. Otherwise it would head the next key.
    const destination = firstMoved && this.#moves.get(firstMoved);
    const takesHeading = destination && destination !== parent.container && !detectStyle(destination).inline;
    const start = takesHeading ? startWithOwnComments(parent) : extent.start;
    const stranded = (ranges: readonly Range[]): Range[] =>
      findOverlapping(ranges, { start, end: extent.end }).filter((range) => findOverlapping(taken, range).length === 0);
    if (stranded(fixed).length > 0) decline('the parent key would be left with only a template directive in it');
    const lines = stranded(comments).map(
      (comment) => `${text.slice(comment.start, comment.end).replaceAll('\r', '')}\n`,
    );
    if (firstMoved) this.#relocatedComments.set(firstMoved, lines.join(''));
    return start;
  }

  #write(container: EntryContainer, insertions: Insertions, gone: ReadonlySet<DocumentEntry>): void {
    const { document } = container;
    const style = detectStyle(container);
    for (const [name, insertion] of insertions) {
      if (entriesNamed(container, name).some((entry) => !gone.has(entry)))
        decline(`${code(name)} is already written at the destination`);
      const renamed = 'entry' in insertion && !gone.has(insertion.entry) ? insertion.entry.key : undefined;
      if (renamed) {
        this.#draft.replace(
          document,
          renamed,
          printEntryKey(name, style, document.text.slice(renamed.start, renamed.end)),
        );
      } else {
        this.#draft.insert(
          container,
          [this.#item(name, insertion, style)],
          chooseInsertionIndex(container, listMovedEntries(insertion), gone),
        );
      }
    }
  }

  #item(name: string, insertion: Insertion, style: EntryStyle): PrintedEntry {
    if (insertion instanceof Map) {
      return printNestedMap(
        name,
        Array.from(insertion, ([inner, next]) => this.#item(inner, next, style)),
        style,
      );
    }
    if ('value' in insertion) return printPair(name, insertion.value, style);
    const { entry } = insertion;
    const item = printMovedEntry(entry, name, style, this.#removals.get(entry)?.start ?? entry.start);
    return { ...item, above: (this.#relocatedComments.get(entry) ?? '') + (item.above ?? '') };
  }
}

function listMovedEntries(insertion: Insertion): DocumentEntry[] {
  if (insertion instanceof Map) return [...insertion.values()].flatMap(listMovedEntries);
  return 'entry' in insertion ? [insertion.entry] : [];
}

function hasBalancedDirectives(entry: DocumentEntry): boolean {
  const { document } = entry.container;
  return document.language === 'hcl' || document.scopeAt(entry.start) === document.scopeAt(entryExtent(entry).end);
}
