import { PRODUCT } from '../product.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { TextEdit } from '../text/edits.ts';
import { getOrCreate } from '../util/memoize.ts';
import type { Range } from '../text/span.ts';
import { decline } from './decline.ts';
import { minimiseEdits } from './edits.ts';
import { compareRanges } from './ranges.ts';
import { asHashLines, findLostComments, findMissingComments } from './syntax/comments.ts';
import type { PrintedEntry } from './syntax/items.ts';
import { entryExtent, detectLayout, startWithOwnComments } from './syntax/layout.ts';
import { rearrange, type Rearrangement } from './syntax/rearrange.ts';
import type { DocumentChange, EntryContainer, EditableDocument, DocumentEntry } from './syntax/tree.ts';

/** Gathers what the steps of one fix do. Entries enter and leave a container together, so its commas come out right. */
export class EditDraft {
  readonly snapshot: Snapshot;
  readonly #containers = new Map<EntryContainer, Rearrangement>();
  readonly #changes = new Map<EditableDocument, Map<string, DocumentChange>>();

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
  }

  /** A repeated change counts once, because every instance that a loop makes asks for it. */
  replace(document: EditableDocument, { start, end }: Range, text: string): void {
    getOrCreate(this.#changes, document, () => new Map<string, DocumentChange>()).set(`${start}:${end}:${text}`, {
      start,
      end,
      text,
    });
  }

  /** Inserts the items, by default at the end of the container. */
  insert(container: EntryContainer, items: readonly PrintedEntry[], before = container.entries.length): void {
    getOrCreate(this.#rearrangement(container).inserted, before, (): PrintedEntry[] => []).push(...items);
  }

  /** Removes the entry. An earlier `from` also removes lines above it. */
  remove(entry: DocumentEntry, from = entry.start): void {
    this.#rearrangement(entry.container).removed.set(entry, from);
  }

  removedEntries(): DocumentEntry[] {
    return [...this.#containers.values()].flatMap(({ removed }) => [...removed.keys()]);
  }

  /**
   * The comments in and directly above these removed entries that nothing in the draft writes again. The lines above
   * are then removed too, so the caller must write the comments somewhere.
   */
  takeComments(entries: readonly DocumentEntry[]): string[] {
    const comments = entries.flatMap((entry) => {
      const { container } = entry;
      const { start, end } = this.#removedRange(entry);
      const from = Math.min(start, startWithOwnComments(entry));
      if (from < start) this.remove(entry, from);
      return container.document.commentTexts({ start: from, end });
    });
    return this.#findUnplacedComments(comments);
  }

  /** Returns the edits, not yet realigned. Declines if two steps change the same text, or if a comment would be lost. */
  edits(): TextEdit[] {
    for (const entry of this.removedEntries().toSorted(compareRanges).toReversed())
      this.#moveCommentsToReplacement(entry);
    for (const [container, wanted] of this.#containers) {
      for (const change of rearrange(container, wanted)) this.replace(container.document, change, change.text);
    }
    if (
      findLostComments(Array.from(this.#changes, ([document, changes]) => [document, [...changes.values()]])).length > 0
    )
      decline('the edit would remove a comment, and there is no natural place to keep that comment');
    const edits = [...this.#changes].flatMap(([document, changes]) => {
      const ordered = [...changes.values()].toSorted(compareRanges);
      if (ordered.some(({ start }, index) => start < (ordered[index - 1]?.end ?? 0)))
        decline('two of the edits would change the same text');
      return document.toEdits(ordered);
    });
    const tight = minimiseEdits(edits, this.snapshot);
    const collides = (edit: TextEdit, earlier?: TextEdit): boolean =>
      earlier?.file === edit.file && edit.start < earlier.end;
    return tight.some((edit, index) => collides(edit, tight[index - 1]))
      ? decline('two of the edits would change the same text')
      : tight;
  }

  /**
   * In HCL, puts the comments of a removed entry above what takes over from it: the entry inserted in its place, or else the
   * only entry that is inserted into its document.
   */
  #moveCommentsToReplacement(entry: DocumentEntry): void {
    const { container, index } = entry;
    const { document } = container;
    const inPlace = this.#rearrangement(container).inserted.get(index);
    const [only, another] = [...this.#containers]
      .filter(([other]) => other.document === document && detectLayout(other) === 'lines')
      .flatMap(([, { inserted }]) => [...inserted.values()]);
    const items = inPlace ?? (another ? undefined : only);
    const first = items?.[0];
    if (!items || !first || document.language !== 'hcl') return;
    // A comment above an entry that is replaced in place can stay where it is.
    const comments = inPlace
      ? this.#findUnplacedComments(document.commentTexts(this.#removedRange(entry)))
      : this.takeComments([entry]);
    items[0] = { ...first, above: comments.map(asHashLines).join('') + (first.above ?? '') };
  }

  #removedRange(entry: DocumentEntry): Range {
    const { start, end } = entryExtent(entry);
    return { start: Math.min(start, this.#rearrangement(entry.container).removed.get(entry) ?? start), end };
  }

  /** Those of these comments that no inserted entry carries yet. */
  #findUnplacedComments(comments: readonly string[]): string[] {
    if (comments.length === 0) return [];
    const written = [...this.#containers].flatMap(([{ document }, { inserted }]) =>
      [...inserted.values()].flat().map(({ above = '', text, after = '' }) => document.withTags(above + text + after)),
    );
    const missing = findMissingComments(comments, written);
    if (missing.some((comment) => comment.includes(`${PRODUCT}-ignore`)))
      decline('an ignore comment would end up on other code than it was written for');
    return missing;
  }

  #rearrangement(container: EntryContainer): Rearrangement {
    return getOrCreate(this.#containers, container, () => ({ removed: new Map(), inserted: new Map() }));
  }
}
