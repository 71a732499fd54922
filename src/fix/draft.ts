import { PRODUCT } from '../product.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { TextEdit } from '../text/edits.ts';
import { cached } from '../text/once.ts';
import type { Range } from '../text/span.ts';
import { decline } from './decline.ts';
import { tightened } from './edits.ts';
import { byPosition } from './ranges.ts';
import { asHashLines, lostComments, missingComments } from './syntax/comments.ts';
import type { Item } from './syntax/items.ts';
import { extentOf, layoutOf, startWithOwnComments } from './syntax/layout.ts';
import { rearrange, type Rearrangement } from './syntax/rearrange.ts';
import type { Change, Container, Document, Entry } from './syntax/tree.ts';

/** Gathers what the steps of one fix do. Entries enter and leave a container together, so its commas come out right. */
export class Draft {
  readonly snapshot: Snapshot;
  readonly #containers = new Map<Container, Rearrangement>();
  readonly #changes = new Map<Document, Map<string, Change>>();

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
  }

  /** The same change twice is one: the instances that a loop makes all ask for it. */
  replace(document: Document, { start, end }: Range, text: string): void {
    cached(this.#changes, document, () => new Map<string, Change>()).set(`${start}:${end}:${text}`, {
      start,
      end,
      text,
    });
  }

  /** By default at the end. */
  insert(container: Container, items: readonly Item[], before = container.entries.length): void {
    cached(this.#rearrangement(container).inserted, before, (): Item[] => []).push(...items);
  }

  /** `from` takes lines above the entry with it. */
  remove(entry: Entry, from = entry.start): void {
    this.#rearrangement(entry.container).removed.set(entry, from);
  }

  removedEntries(): Entry[] {
    return [...this.#containers.values()].flatMap(({ removed }) => [...removed.keys()]);
  }

  /**
   * The comments in and directly above these removed entries that nothing in the draft writes again. The lines above
   * are then removed too, so the caller must write the comments somewhere.
   */
  takeComments(entries: readonly Entry[]): string[] {
    const comments = entries.flatMap((entry) => {
      const { container } = entry;
      const { start, end } = this.#removedRange(entry);
      const from = Math.min(start, startWithOwnComments(entry));
      if (from < start) this.remove(entry, from);
      return container.document.commentTexts({ start: from, end });
    });
    return this.#needingNewPlace(comments);
  }

  /** Not yet realigned. Declines if two steps change the same text, or if a comment would be lost. */
  edits(): TextEdit[] {
    for (const entry of this.removedEntries().toSorted(byPosition).toReversed()) this.#handOverComments(entry);
    for (const [container, wanted] of this.#containers) {
      for (const change of rearrange(container, wanted)) this.replace(container.document, change, change.text);
    }
    if (lostComments(Array.from(this.#changes, ([document, changes]) => [document, [...changes.values()]])).length > 0)
      decline('the edit would remove a comment, and there is no natural place to keep that comment');
    const edits = [...this.#changes].flatMap(([document, changes]) => {
      const ordered = [...changes.values()].toSorted(byPosition);
      if (ordered.some(({ start }, index) => start < (ordered[index - 1]?.end ?? 0)))
        decline('two of the edits would change the same text');
      return document.toEdits(ordered);
    });
    const tight = tightened(edits, this.snapshot);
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
  #handOverComments(entry: Entry): void {
    const { container, index } = entry;
    const { document } = container;
    const inPlace = this.#rearrangement(container).inserted.get(index);
    const [only, another] = [...this.#containers]
      .filter(([other]) => other.document === document && layoutOf(other) === 'lines')
      .flatMap(([, { inserted }]) => [...inserted.values()]);
    const items = inPlace ?? (another ? undefined : only);
    const first = items?.[0];
    if (!items || !first || document.language !== 'hcl') return;
    // What is said above an entry that is replaced in place can stay where it is.
    const comments = inPlace
      ? this.#needingNewPlace(document.commentTexts(this.#removedRange(entry)))
      : this.takeComments([entry]);
    items[0] = { ...first, above: comments.map(asHashLines).join('') + (first.above ?? '') };
  }

  #removedRange(entry: Entry): Range {
    const { start, end } = extentOf(entry);
    return { start: Math.min(start, this.#rearrangement(entry.container).removed.get(entry) ?? start), end };
  }

  /** Those of these comments that no inserted entry carries yet. */
  #needingNewPlace(comments: readonly string[]): string[] {
    if (comments.length === 0) return [];
    const written = [...this.#containers].flatMap(([{ document }, { inserted }]) =>
      [...inserted.values()].flat().map(({ above = '', text, after = '' }) => document.withTags(above + text + after)),
    );
    const missing = missingComments(comments, written);
    if (missing.some((comment) => comment.includes(`${PRODUCT}-ignore`)))
      decline('an ignore comment would end up on other code than it was written for');
    return missing;
  }

  #rearrangement(container: Container): Rearrangement {
    return cached(this.#containers, container, () => ({ removed: new Map(), inserted: new Map() }));
  }
}
