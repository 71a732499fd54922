import type { StepOf } from '../../findings/intent.ts';
import type { Draft } from '../draft.ts';
import { overlapping } from '../ranges.ts';
import { extentOf, layoutOf, startWithComments } from '../syntax/layout.ts';
import { insertBlocks } from './blocks.ts';

/** The lines of the comments in and directly above what the draft removes. Those above are then removed too. */
export function takeComments(draft: Draft): string[] {
  return draft.removedEntries().flatMap((entry) => {
    const { container } = entry;
    const { text, comments } = container.document;
    // Comments at the top of a document are about all of it.
    const ownsLinesAbove = layoutOf(container) === 'lines' && (entry.index > 0 || container.holder !== undefined);
    const extent = extentOf(entry);
    const start = ownsLinesAbove ? startWithComments(entry) : extent.start;
    if (ownsLinesAbove) draft.remove(entry, start);
    return overlapping(comments, { start, end: extent.end }).flatMap((comment) =>
      text
        .slice(comment.start, comment.end)
        .replace(/^(?:#|\/\/)|^\/\*|\*\/$/g, '')
        .split('\n')
        .map((line) => line.trim()),
    );
  });
}

export function insertSuccessors(
  draft: Draft,
  { after, blocks }: StepOf<'insert-successors'>,
  comment: readonly string[],
): void {
  const commented = blocks.map((block, at) => (at === 0 ? { ...block, comment } : block));
  insertBlocks(draft, { kind: 'insert-blocks', after, blocks: commented });
}
