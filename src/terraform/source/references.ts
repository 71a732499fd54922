import type { Expression } from '../../hcl/ast.ts';
import { childrenOf } from '../../hcl/walk.ts';
import type { SourceBlock } from './blocks.ts';

/** Every expression of a block and of the blocks in it. */
export const expressionsOf = (block: SourceBlock): Expression[] => [
  ...Array.from(block.attributes.values(), (attribute) => attribute.syntax.value),
  ...block.blocks.filter((nested) => !nested.json || nested.type === 'dynamic').flatMap(expressionsOf),
];

/** The names along a traversal, without its keys: `module.a[0].out` is module, a, out. */
export function namesOf(expression: Expression): string[] | undefined {
  switch (expression.kind) {
    case 'variable':
      return [expression.name];
    case 'splat-item':
      return [];
    case 'index':
      return namesOf(expression.target);
    case 'attribute':
      return namesOf(expression.target)?.concat(expression.name.name);
    case 'splat':
      return namesOf(expression.target)?.concat(namesOf(expression.each) ?? []);
    default:
      return undefined;
  }
}

/** The longest traversals in an expression. */
export function traversalsIn(expression: Expression): string[][] {
  const names = namesOf(expression);
  return names ? [names, ...keysIn(expression).flatMap(traversalsIn)] : childrenOf(expression).flatMap(traversalsIn);
}

const keysIn = (traversal: Expression): Expression[] =>
  traversal.kind === 'index' ? [...keysIn(traversal.target), traversal.key] : childrenOf(traversal).flatMap(keysIn);
