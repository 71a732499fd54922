import type { NewBlock, FixStepOfKind } from '../../findings/intent.ts';
import { findMisalignments } from '../../hcl/alignment.ts';
import { indent, isIdentifier, printString } from '../../hcl/print.ts';
import { applyEdits } from '../../text/edits.ts';
import { code, escapeControlCharacters } from '../../text/prose.ts';
import { decline } from '../decline.ts';
import type { EditDraft } from '../draft.ts';
import { commentLines } from '../syntax/comments.ts';
import { requireHclDocument } from '../syntax/hcl.ts';
import { joinLines, printPair, type PrintedEntry } from '../syntax/items.ts';
import { loadSourceText } from '../syntax/source.ts';
import type { EditableDocument } from '../syntax/tree.ts';
import { findContainerAt, isMetaArgument, findMemberAt } from './members.ts';

/** Laid out as `terraform fmt` would, with the document's indentation. */
export function printBlock(
  { comment = [], type, labels = [], body }: NewBlock,
  document: EditableDocument,
): PrintedEntry {
  if (!isIdentifier(type)) decline(`${code(type)} is not a valid name for a block`);
  const members = body.map((member) =>
    'type' in member
      ? printBlock(member, document)
      : printPair(member.name, member.value, { document, kind: 'body', inline: false }),
  );
  const inside = members.length > 0 ? `\n${indent(joinLines(members, 'none'), document.indentUnit)}\n` : '';
  const text = `${[type, ...labels.map(printString)].join(' ')} {${inside}}`;
  const paddings = findMisalignments(text).map((padding) => ({ ...padding, file: '' }));
  const above = comment.map((line) => `${`# ${escapeControlCharacters(line)}`.trimEnd()}\n`).join('');
  return { above, text: applyEdits(text, paddings), needsBlankLines: true };
}

const printBlocks = (blocks: readonly NewBlock[], document: EditableDocument): PrintedEntry[] =>
  blocks.map((block) => printBlock(block, document));

export function addNestedBlock(draft: EditDraft, { block, nested }: FixStepOfKind<'add-nested-block'>): void {
  const body = findContainerAt(draft, block);
  if (body.kind !== 'body')
    decline('the settings are written as an object, which cannot hold the block that is needed');
  const last = nested.type === 'lifecycle' ? undefined : body.entries.findLast((entry) => !isMetaArgument(entry));
  draft.insert(body, [printBlock(nested, body.document)], last && last.index + 1);
}

export function replaceBlock(draft: EditDraft, { block, blocks }: FixStepOfKind<'replace-block'>): void {
  const entry = findMemberAt(draft, block);
  draft.remove(entry);
  draft.insert(entry.container, printBlocks(blocks, entry.container.document), entry.index);
}

export function insertBlocks(draft: EditDraft, { after, blocks }: FixStepOfKind<'insert-blocks'>): void {
  const { container, index } = findMemberAt(draft, after);
  if (container.kind !== 'body' && container.kind !== 'file')
    decline('the settings are written as an object, which cannot hold the blocks that are needed');
  draft.insert(container, printBlocks(blocks, container.document), index + 1);
}

/** Appends all of a file's new blocks at once, below any comment that ends the file. */
export function appendBlocks(draft: EditDraft, file: string, steps: readonly FixStepOfKind<'append-blocks'>[]): void {
  const document = requireHclDocument(loadSourceText(draft.snapshot, file));
  const { text } = document;
  const lines = joinLines(
    printBlocks(
      steps.flatMap(({ blocks }) => blocks),
      document,
    ),
    'none',
  );
  const end = { start: text.length, end: text.length };
  if (text.trim() === '' || /\n\r?\n$/.test(text)) draft.replace(document, end, `${lines}\n`);
  else draft.replace(document, end, text.endsWith('\n') ? `\n${lines}\n` : `\n\n${lines}`);
}

/** The new blocks take over from what the draft removes, so the first of them gets its comments. */
export function insertSuccessors(draft: EditDraft, { after, blocks }: FixStepOfKind<'insert-successors'>): void {
  const comment = draft.takeComments(draft.removedEntries()).flatMap(commentLines);
  const commented = blocks.map((block, at) => (at === 0 ? { ...block, comment } : block));
  insertBlocks(draft, { kind: 'insert-blocks', after, blocks: commented });
}
