import type { NewBlock, StepOf } from '../../findings/intent.ts';
import { misalignments } from '../../hcl/alignment.ts';
import { indent, isIdentifier, printString } from '../../hcl/print.ts';
import { applyEdits } from '../../text/edits.ts';
import { code, printable } from '../../text/prose.ts';
import { decline } from '../decline.ts';
import type { Draft } from '../draft.ts';
import { hclOf } from '../syntax/hcl.ts';
import { joinLines, pairItem, type Item } from '../syntax/items.ts';
import { sourceOf } from '../syntax/source.ts';
import type { Document } from '../syntax/tree.ts';
import { containerAt, isMetaArgument, memberAt } from './members.ts';

/** Laid out as `terraform fmt` would, with the document's indentation. */
export function blockItem({ comment = [], type, labels = [], body }: NewBlock, document: Document): Item {
  if (!isIdentifier(type)) decline(`${code(type)} is not a valid name for a block`);
  const members = body.map((member) =>
    'type' in member
      ? blockItem(member, document)
      : pairItem(member.name, member.value, { document, kind: 'body', inline: false }),
  );
  const inside = members.length > 0 ? `\n${indent(joinLines(members, 'none'), document.unit)}\n` : '';
  const text = `${[type, ...labels.map(printString)].join(' ')} {${inside}}`;
  const paddings = misalignments(text).map((padding) => ({ ...padding, file: '' }));
  const above = comment.map((line) => `${`# ${printable(line)}`.trimEnd()}\n`).join('');
  return { above, text: applyEdits(text, paddings), apart: true };
}

const blockItems = (blocks: readonly NewBlock[], document: Document): Item[] =>
  blocks.map((block) => blockItem(block, document));

export function addNestedBlock(draft: Draft, { block, nested }: StepOf<'add-nested-block'>): void {
  const body = containerAt(draft, block);
  if (body.kind !== 'body')
    decline('the settings are written as an object, which cannot hold the block that is needed');
  const last = nested.type === 'lifecycle' ? undefined : body.entries.findLast((entry) => !isMetaArgument(entry));
  draft.insert(body, [blockItem(nested, body.document)], last && last.index + 1);
}

export function replaceBlock(draft: Draft, { block, blocks }: StepOf<'replace-block'>): void {
  const entry = memberAt(draft, block);
  draft.remove(entry);
  draft.insert(entry.container, blockItems(blocks, entry.container.document), entry.index);
}

export function insertBlocks(draft: Draft, { after, blocks }: StepOf<'insert-blocks'>): void {
  const { container, index } = memberAt(draft, after);
  if (container.kind !== 'body' && container.kind !== 'file')
    decline('the settings are written as an object, which cannot hold the blocks that are needed');
  draft.insert(container, blockItems(blocks, container.document), index + 1);
}

/** All of a file's together, below any comment that ends it. */
export function appendBlocks(draft: Draft, file: string, steps: readonly StepOf<'append-blocks'>[]): void {
  const document = hclOf(sourceOf(draft.snapshot, file));
  const { text } = document;
  const lines = joinLines(
    blockItems(
      steps.flatMap(({ blocks }) => blocks),
      document,
    ),
    'none',
  );
  const end = { start: text.length, end: text.length };
  if (text.trim() === '' || /\n\r?\n$/.test(text)) draft.replace(document, end, `${lines}\n`);
  else draft.replace(document, end, text.endsWith('\n') ? `\n${lines}\n` : `\n\n${lines}`);
}
