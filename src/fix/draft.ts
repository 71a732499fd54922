import type { Snapshot } from '../snapshot/snapshot.ts';
import type { TextEdit } from '../text/edits.ts';
import { cached } from '../text/once.ts';
import type { Range } from '../text/span.ts';
import { decline } from './decline.ts';
import { tightened } from './edits.ts';
import { byPosition } from './ranges.ts';
import type { Item } from './syntax/items.ts';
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

  /** Not yet realigned. Declines if two steps change the same text. */
  edits(): TextEdit[] {
    for (const [container, wanted] of this.#containers) {
      for (const change of rearrange(container, wanted)) this.replace(container.document, change, change.text);
    }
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

  #rearrangement(container: Container): Rearrangement {
    return cached(this.#containers, container, () => ({ removed: new Map(), inserted: new Map() }));
  }
}
