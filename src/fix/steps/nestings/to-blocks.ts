import type { Nesting } from '../../../findings/intent.ts';
import { indent, isIdentifier } from '../../../hcl/print.ts';
import { code } from '../../../text/prose.ts';
import type { Range } from '../../../text/span.ts';
import { decline } from '../../decline.ts';
import type { Draft } from '../../draft.ts';
import { HclDocument } from '../../syntax/hcl.ts';
import { joinLines, type Item } from '../../syntax/items.ts';
import { layoutOf, linesOf } from '../../syntax/layout.ts';
import { entriesNamed, type Container, type Document, type Entry } from '../../syntax/tree.ts';
import { asLines, commentsAround, commentsBetween, copyOf, startOf } from './copy.ts';

/** Rewrites objects and lists of objects as nested blocks. */
export function convertToBlocks(draft: Draft, body: Container, nestings: readonly Nesting[]): void {
  for (const nesting of nestings) {
    for (const entry of entriesNamed(body, nesting.attribute)) {
      if (entry.value) {
        draft.remove(entry, startOf(entry));
        draft.insert(body, blocksFor(entry, entry.value, nesting), entry.index);
      } else if (entry.child) {
        convertToBlocks(draft, entry.child, nesting.inner ?? []);
      }
    }
  }
}

function blocksFor(entry: Entry, value: Range, nesting: Nesting): Item[] {
  const { child, container } = entry;
  const { fields } = nesting;
  const { above, after } = commentsAround(entry);
  const isWrittenOut =
    child?.kind === 'list' && child.entries.length > 0 && child.entries.every((item) => item.child?.kind === 'object');
  if (!fields) return [{ ...blockFor(child, nesting), above, after }];
  if (!isWrittenOut) return [{ ...dynamicBlock(container.document, value, nesting.block, fields), above, after }];

  const blocks = child.entries.map((item) => ({ ...blockFor(item.child, nesting), ...commentsAround(item) }));
  // What is said of the whole list goes above its first block.
  const general = above + asLines([...looseComments(child), ...(after ? [after.trim()] : [])]);
  return blocks.map((block, at) => (at === 0 ? { ...block, above: general + block.above } : block));
}

/** Those that belong to none of its entries. */
function looseComments(container: Container): string[] {
  const hasLines = layoutOf(container) === 'lines';
  const extents = container.entries.map((entry) =>
    hasLines ? { start: startOf(entry), end: linesOf(entry).end } : entry,
  );
  return commentsBetween(container.document, container, extents);
}

function blockFor(object: Container | undefined, { block, inner = [] }: Nesting): Item {
  if (object?.kind !== 'object')
    decline(`${code(block)} is computed by an expression, and a block needs its settings written out`);
  const { document } = object;
  const members = object.entries.flatMap((item): Item[] => {
    const name = item.key?.name;
    if (name === undefined || !isIdentifier(name) || !item.value)
      decline(`a key in ${code(block)} is computed or is not a valid name for an attribute`);
    const nesting = inner.find(({ attribute }) => attribute === name);
    if (nesting) return blocksFor(item, item.value, nesting);
    return [{ ...commentsAround(item), text: `${name} = ${attributeValue(document, item.value)}` }];
  });
  return blockOf(block, asLines(looseComments(object)) + joinLines(members, 'none'), document);
}

/** `terraform fmt` leaves `"${x}"` alone in an object, but writes it as `x` in an attribute. */
function attributeValue(document: Document, value: Range): string {
  const expression = document instanceof HclDocument ? document.nodeAt(value)?.expression : undefined;
  const [only, another] = expression?.kind === 'template' && expression.style === 'quoted' ? expression.parts : [];
  if (only?.kind !== 'interpolation' || another) return copyOf(document, value);
  const inner = attributeValue(document, only.expression);
  return inner.includes('\n') && only.expression.kind !== 'parentheses' ? `(${inner})` : inner;
}

function dynamicBlock(document: Document, list: Range, type: string, fields: NonNullable<Nesting['fields']>): Item {
  const settings = [
    ...fields.required.map((name) => `${name} = ${type}.value.${name}`),
    ...fields.optional.map((name) => `${name} = try(${type}.value.${name}, null)`),
  ];
  const content = blockOf('content', settings.join('\n'), document);
  return blockOf(`dynamic "${type}"`, `for_each = ${copyOf(document, list)}\n\n${content.text}`, document);
}

const blockOf = (header: string, inside: string, { unit }: Document): Item => ({
  text: inside ? `${header} {\n${indent(inside, unit)}\n}` : `${header} {}`,
  apart: true,
});
