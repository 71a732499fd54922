import type { NestedSetting } from '../../../findings/intent.ts';
import { indent, isIdentifier } from '../../../hcl/print.ts';
import { code } from '../../../text/prose.ts';
import type { Range } from '../../../text/span.ts';
import { decline } from '../../decline.ts';
import type { EditDraft } from '../../draft.ts';
import { HclDocument } from '../../syntax/hcl.ts';
import { joinLines, type PrintedEntry } from '../../syntax/items.ts';
import { detectLayout, entryLineRange } from '../../syntax/layout.ts';
import { entriesNamed, type EntryContainer, type EditableDocument, type DocumentEntry } from '../../syntax/tree.ts';
import { asLines, commentsAround, commentsBetween, copyDedented, entryStartWithComments } from './copy.ts';

/** Rewrites objects and lists of objects as nested blocks. */
export function convertToBlocks(draft: EditDraft, body: EntryContainer, nestings: readonly NestedSetting[]): void {
  for (const nesting of nestings) {
    for (const entry of entriesNamed(body, nesting.attribute)) {
      if (entry.value) {
        draft.remove(entry, entryStartWithComments(entry));
        draft.insert(body, printEntryAsBlocks(entry, entry.value, nesting), entry.index);
      } else if (entry.child) {
        convertToBlocks(draft, entry.child, nesting.inner ?? []);
      }
    }
  }
}

function printEntryAsBlocks(entry: DocumentEntry, value: Range, nesting: NestedSetting): PrintedEntry[] {
  const { child, container } = entry;
  const { fields } = nesting;
  const { above, after } = commentsAround(entry);
  const isWrittenOut =
    child?.kind === 'list' && child.entries.length > 0 && child.entries.every((item) => item.child?.kind === 'object');
  if (!fields) return [{ ...printObjectAsBlock(child, nesting), above, after }];
  if (!isWrittenOut) return [{ ...printDynamicBlock(container.document, value, nesting.block, fields), above, after }];

  const blocks = child.entries.map((item) => ({ ...printObjectAsBlock(item.child, nesting), ...commentsAround(item) }));
  // Comments on the whole list go above its first block.
  const general = above + asLines([...findUnattachedComments(child), ...(after ? [after.trim()] : [])]);
  return blocks.map((block, at) => (at === 0 ? { ...block, above: general + block.above } : block));
}

/** The comments in a container that belong to none of its entries. */
function findUnattachedComments(container: EntryContainer): string[] {
  const hasLines = detectLayout(container) === 'lines';
  const extents = container.entries.map((entry) =>
    hasLines ? { start: entryStartWithComments(entry), end: entryLineRange(entry).end } : entry,
  );
  return commentsBetween(container.document, container, extents);
}

function printObjectAsBlock(object: EntryContainer | undefined, { block, inner = [] }: NestedSetting): PrintedEntry {
  if (object?.kind !== 'object')
    decline(`${code(block)} is computed by an expression, and a block needs its settings written out`);
  const { document } = object;
  const members = object.entries.flatMap((item): PrintedEntry[] => {
    const name = item.key?.name;
    if (name === undefined || !isIdentifier(name) || !item.value)
      decline(`a key in ${code(block)} is computed or is not a valid name for an attribute`);
    const nesting = inner.find(({ attribute }) => attribute === name);
    if (nesting) return printEntryAsBlocks(item, item.value, nesting);
    return [{ ...commentsAround(item), text: `${name} = ${printAttributeValue(document, item.value)}` }];
  });
  return wrapInBlock(block, asLines(findUnattachedComments(object)) + joinLines(members, 'none'), document);
}

/** `terraform fmt` leaves `"${x}"` alone in an object, but writes it as `x` in an attribute. */
function printAttributeValue(document: EditableDocument, value: Range): string {
  const expression = document instanceof HclDocument ? document.nodeAt(value)?.expression : undefined;
  const [only, another] = expression?.kind === 'template' && expression.style === 'quoted' ? expression.parts : [];
  if (only?.kind !== 'interpolation' || another) return copyDedented(document, value);
  const inner = printAttributeValue(document, only.expression);
  return inner.includes('\n') && only.expression.kind !== 'parentheses' ? `(${inner})` : inner;
}

function printDynamicBlock(
  document: EditableDocument,
  list: Range,
  type: string,
  fields: NonNullable<NestedSetting['fields']>,
): PrintedEntry {
  const settings = [
    ...fields.required.map((name) => `${name} = ${type}.value.${name}`),
    ...fields.optional.map((name) => `${name} = try(${type}.value.${name}, null)`),
  ];
  const content = wrapInBlock('content', settings.join('\n'), document);
  return wrapInBlock(`dynamic "${type}"`, `for_each = ${copyDedented(document, list)}\n\n${content.text}`, document);
}

const wrapInBlock = (header: string, inside: string, { indentUnit: unit }: EditableDocument): PrintedEntry => ({
  text: inside ? `${header} {\n${indent(inside, unit)}\n}` : `${header} {}`,
  needsBlankLines: true,
});
