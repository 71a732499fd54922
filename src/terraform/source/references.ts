import type { Expression } from '../../hcl/ast.ts';
import { childExpressions, traversalNames } from '../../hcl/walk.ts';
import type { SourceBlock } from './blocks.ts';

/** Every expression of a block and of the blocks in it. */
export const blockExpressions = (block: SourceBlock): Expression[] => [
  ...Array.from(block.attributes.values(), (attribute) => attribute.syntax.value),
  ...block.blocks.filter((nested) => !nested.json || nested.type === 'dynamic').flatMap(blockExpressions),
];

/** The longest traversals in an expression. */
export function findTraversals(expression: Expression): string[][] {
  const names = traversalNames(expression);
  return names
    ? [names, ...indexKeys(expression).flatMap(findTraversals)]
    : childExpressions(expression).flatMap(findTraversals);
}

const indexKeys = (traversal: Expression): Expression[] =>
  traversal.kind === 'index'
    ? [...indexKeys(traversal.target), traversal.key]
    : childExpressions(traversal).flatMap(indexKeys);
