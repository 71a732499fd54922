import type { Block, Body, Expression } from '../../src/hcl/ast.ts';
import { literalText } from '../../src/hcl/walk.ts';
import type { Plain } from '../../src/value/value.ts';

export const attributeOf = (body: Body, name: string): Expression | undefined =>
  body.attributes.find((attribute) => attribute.name.name === name)?.value;

export const blocksOf = (blocks: readonly Block[], type: string): Block[] =>
  blocks.filter((block) => block.type.name === type);

export const labelOf = (block: Block): string => block.labels.map((label) => label.name).join('.');

/** Undefined unless the expression is a constant. */
export function constantOf(expression: Expression | undefined): Plain | undefined {
  switch (expression?.kind) {
    case 'literal':
      return expression.value;
    case 'template':
      return literalText(expression);
    case 'tuple': {
      const items = expression.items.map(constantOf);
      return items.every((item) => item !== undefined) ? items : undefined;
    }
    case 'object': {
      const pairs = Array.from(itemsOf(expression), ([key, item]) => [key, constantOf(item)] as const);
      const known = pairs.filter((pair): pair is readonly [string, Plain] => pair[1] !== undefined);
      return known.length === expression.items.length ? Object.fromEntries(known) : undefined;
    }
    default:
      return undefined;
  }
}

export function textOf(expression: Expression | undefined): string | undefined {
  const constant = constantOf(expression);
  return typeof constant === 'string' ? constant : undefined;
}

/** The items of an object whose keys are constant. */
export function itemsOf(expression: Expression | undefined): Map<string, Expression> {
  const items = new Map<string, Expression>();
  for (const item of expression?.kind === 'object' ? expression.items : []) {
    const key = textOf(item.key);
    if (key !== undefined) items.set(key, item.value);
  }
  return items;
}

/** The names in `a.b["c"]`; undefined for any other expression. */
export function namesOf(expression: Expression): string[] | undefined {
  if (expression.kind === 'variable') return [expression.name];
  if (expression.kind !== 'attribute' && expression.kind !== 'index') return undefined;
  const before = namesOf(expression.target);
  const last = expression.kind === 'attribute' ? expression.name.name : textOf(expression.key);
  return before && last !== undefined ? [...before, last] : undefined;
}
