// The expression that a key is given, for a fix to repeat in another block of the same module.
import type { Body, Expression, TemplatePart } from '../../hcl/ast.ts';
import { childExpressions } from '../../hcl/walk.ts';
import { contains, isSpanWithin, type Range, type Span } from '../../text/span.ts';
import { constantText } from './blocks.ts';
import type { ModuleSource } from './module-source.ts';

/** See `ModuleInstance.sourceTextForKey`. */
export function findSourceTextForKey(source: ModuleSource, key: Span, owner: Span): string | undefined {
  const file = source.files.find((each) => each.file === key.file && !each.json);
  const block = file?.body?.blocks.find((each) => contains(each, key));
  const isInScope = block?.type.name === 'locals' || isSpanWithin(key, owner);
  const found = file && block && isInScope ? findInBody(block.body, key, file.text) : undefined;
  const text = found && file?.text.slice(found.start, found.end);
  return text?.includes('<<') ? undefined : text?.replaceAll('\r\n', '\n');
}

function findInBody({ attributes, blocks }: Body, key: Range, text: string): Expression | undefined {
  const attribute = attributes.find((each) => contains(each, key));
  if (attribute) return findInExpression(attribute.value, key, text);
  const block = blocks.find((each) => contains(each, key));
  if (!block || block.type.name === 'dynamic') return undefined;
  const isEntry = block.start === key.start;
  return isEntry
    ? block.body.attributes.find(({ name }) => name.name === 'value')?.value
    : findInBody(block.body, key, text);
}

function findInExpression(expression: Expression, key: Range, text: string): Expression | undefined {
  // What stands in a loop or in a branch has no meaning outside it.
  if (expression.kind === 'for' || expression.kind === 'conditional') return undefined;
  if (expression.kind === 'template') return findInterpolationAfterKey(expression.parts, key, text);
  if (expression.kind === 'object') {
    const isEntry = expression.start === key.start;
    const item = expression.items.find((each) =>
      isEntry ? constantText(each.key) === 'value' : contains(each.key, key),
    );
    if (item) return item.value;
  }
  const child = childExpressions(expression).find((each) => contains(each, key));
  return child && findInExpression(child, key, text);
}

/** In YAML text: `key: ${expression}`, with or without quotes. */
function findInterpolationAfterKey(parts: readonly TemplatePart[], key: Range, text: string): Expression | undefined {
  const next = parts.find((part) => part.kind !== 'text' && part.end > key.end);
  if (next?.kind !== 'interpolation' || next.start < key.end) return undefined;
  const follows = /^["']? *: *["']?$/.test(text.slice(key.end, next.start));
  return follows && /^["']?(?: +#| *\r?\n)/.test(text.slice(next.end)) ? next.expression : undefined;
}
