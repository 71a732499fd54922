import type { FixStepOfKind } from '../../findings/intent.ts';
import type { EditDraft } from '../draft.ts';
import { commentLines } from '../syntax/comments.ts';
import { insertBlocks } from './blocks.ts';

/** The new blocks take over from what the draft removes, so the first of them gets its comments. */
export function insertSuccessors(draft: EditDraft, { after, blocks }: FixStepOfKind<'insert-successors'>): void {
  const comment = draft.takeComments(draft.removedEntries()).flatMap(commentLines);
  const commented = blocks.map((block, at) => (at === 0 ? { ...block, comment } : block));
  insertBlocks(draft, { kind: 'insert-blocks', after, blocks: commented });
}
