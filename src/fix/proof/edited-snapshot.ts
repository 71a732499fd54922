import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { TextEdit } from '../../text/edits.ts';
import { groupBy } from '../../util/group.ts';
import { partitionPoint } from '../../util/search.ts';
import type { Range, Span } from '../../text/span.ts';
import { groupEditsByFile, composeEdits, lengthChange, rangesAfterEdits, shiftRange, minimiseEdits } from '../edits.ts';
import { findOverlapping } from '../ranges.ts';
import type { CandidateFix } from './candidate.ts';

interface AppliedEdit extends Range {
  readonly edit: TextEdit & { readonly writer: CandidateFix };
}

/** A snapshot with a batch of fixes applied, and where the text of each has landed in it. */
export class EditedSnapshot {
  readonly snapshot: Snapshot;
  readonly #original: Snapshot;
  readonly #appliedEdits = new Map<string, AppliedEdit[]>();

  constructor(batch: readonly CandidateFix[], original: Snapshot) {
    const edits = batch.flatMap((writer) => writer.edits.map((edit) => ({ ...edit, writer })));
    this.#original = original;
    this.snapshot = original.withEdits(edits);
    for (const [file, inFile] of groupBy(edits, (edit) => edit.file))
      this.#appliedEdits.set(file, rangesAfterEdits(inFile));
  }

  /** The fixes whose text overlaps or meets the span. */
  findFixesTouching({ file, start, end }: Span): CandidateFix[] {
    const near = findOverlapping(this.#appliedEdits.get(file) ?? [], { start: start - 1, end: end + 1 });
    return [...new Set(near.map(({ edit }) => edit.writer))];
  }

  /** Edits to the original that do what one fix does, and then these edits. Undefined if they touch another fix's text. */
  composeWithFix(candidate: CandidateFix, edits: readonly TextEdit[]): TextEdit[] | undefined {
    if (edits.some((edit) => this.findFixesTouching(edit).some((writer) => writer !== candidate))) return undefined;
    const own = groupEditsByFile(candidate.edits);
    const next = groupEditsByFile(
      edits.map((edit) => shiftRange(edit, -this.#shiftByOtherFixes(edit, own.get(edit.file) ?? []))),
    );
    const composed = [...new Set([...own.keys(), ...next.keys()])].flatMap((file) =>
      composeEdits(this.#original.textOf(file), own.get(file) ?? [], next.get(file) ?? []),
    );
    return minimiseEdits(composed, this.#original);
  }

  /** How far the other fixes have pushed a span along. */
  #shiftByOtherFixes({ file, start }: Span, own: readonly TextEdit[]): number {
    const all = this.#appliedEdits.get(file) ?? [];
    const last = all[partitionPoint(all, ({ end }) => end <= start) - 1];
    if (!last) return 0;
    const ownGrowth = own.reduce((sum, edit) => sum + (edit.end <= last.edit.end ? lengthChange(edit) : 0), 0);
    return last.end - last.edit.end - ownGrowth;
  }
}
