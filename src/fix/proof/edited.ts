import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { TextEdit } from '../../text/edits.ts';
import { groupBy } from '../../text/group.ts';
import { countWhile } from '../../text/search.ts';
import type { Range, Span } from '../../text/span.ts';
import { byFile, compose, growthOf, landings, shifted, tightened } from '../edits.ts';
import { overlapping } from '../ranges.ts';
import type { Candidate } from './candidate.ts';

interface Landing extends Range {
  readonly edit: TextEdit & { readonly writer: Candidate };
}

/** A snapshot with a batch of fixes applied, and where the text of each has landed in it. */
export class Edited {
  readonly snapshot: Snapshot;
  readonly #original: Snapshot;
  readonly #landings = new Map<string, Landing[]>();

  constructor(batch: readonly Candidate[], original: Snapshot) {
    const edits = batch.flatMap((writer) => writer.edits.map((edit) => ({ ...edit, writer })));
    this.#original = original;
    this.snapshot = original.withEdits(edits);
    for (const [file, inFile] of groupBy(edits, (edit) => edit.file)) this.#landings.set(file, landings(inFile));
  }

  /** The fixes whose text overlaps or meets the span. */
  writersOf({ file, start, end }: Span): Candidate[] {
    const near = overlapping(this.#landings.get(file) ?? [], { start: start - 1, end: end + 1 });
    return [...new Set(near.map(({ edit }) => edit.writer))];
  }

  /** Edits to the original that do what one fix does, and then these edits. Undefined if they touch another fix's text. */
  followedBy(candidate: Candidate, edits: readonly TextEdit[]): TextEdit[] | undefined {
    if (edits.some((edit) => this.writersOf(edit).some((writer) => writer !== candidate))) return undefined;
    const own = byFile(candidate.edits);
    const next = byFile(edits.map((edit) => shifted(edit, -this.#growthByOthers(edit, own.get(edit.file) ?? []))));
    const composed = [...new Set([...own.keys(), ...next.keys()])].flatMap((file) =>
      compose(this.#original.textOf(file), own.get(file) ?? [], next.get(file) ?? []),
    );
    return tightened(composed, this.#original);
  }

  /** How far the other fixes have pushed a span along. */
  #growthByOthers({ file, start }: Span, own: readonly TextEdit[]): number {
    const all = this.#landings.get(file) ?? [];
    const last = all[countWhile(all, ({ end }) => end <= start) - 1];
    if (!last) return 0;
    const ownGrowth = own.reduce((sum, edit) => sum + (edit.end <= last.edit.end ? growthOf(edit) : 0), 0);
    return last.end - last.edit.end - ownGrowth;
  }
}
