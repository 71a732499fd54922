import type { Expression } from '../../hcl/ast.ts';
import { childrenOf, namesOf } from '../../hcl/walk.ts';
import type { SourceBlock } from './blocks.ts';

/** Every expression of a block and of the blocks in it. */
export const expressionsOf = (block: SourceBlock): Expression[] => [
  ...Array.from(block.attributes.values(), (attribute) => attribute.syntax.value),
  ...block.blocks.filter((nested) => !nested.json || nested.type === 'dynamic').flatMap(expressionsOf),
];

/** The longest traversals in an expression. */
export function traversalsIn(expression: Expression): string[][] {
  const names = namesOf(expression);
  return names ? [names, ...keysIn(expression).flatMap(traversalsIn)] : childrenOf(expression).flatMap(traversalsIn);
}

const keysIn = (traversal: Expression): Expression[] =>
  traversal.kind === 'index' ? [...keysIn(traversal.target), traversal.key] : childrenOf(traversal).flatMap(keysIn);
