import type { FixStepOfKind } from '../../findings/intent.ts';
import { compareText } from '../../util/group.ts';
import { decline } from '../decline.ts';
import type { EditDraft } from '../draft.ts';
import { printPair, detectStyle } from '../syntax/items.ts';
import { entriesNamed } from '../syntax/tree.ts';
import { findContainerAt } from './members.ts';

/** The steps are all for one block. A new `depends_on` goes last, as Terraform's style guide has it. */
export function addDependencies(draft: EditDraft, steps: readonly FixStepOfKind<'add-dependency'>[]): void {
  const [first] = steps;
  if (!first) return;
  const block = findContainerAt(draft, first.block);
  const references = [...new Set(steps.map(({ reference }) => reference))].toSorted(compareText);
  const [existing] = entriesNamed(block, 'depends_on');
  if (!existing) {
    const item = printPair('depends_on', { expression: `[${references.join(', ')}]` }, detectStyle(block));
    return draft.insert(block, [{ ...item, needsBlankLines: true }]);
  }
  if (existing.child?.kind !== 'list') decline('`depends_on` is not written as a list');
  draft.insert(
    existing.child,
    references.map((text) => ({ text })),
  );
}
