import type { Body, Expression } from '../../hcl/ast.ts';
import { literalText } from '../../hcl/walk.ts';
import { spanIn, type Span } from '../../text/span.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import type { SourceBlock } from '../source/blocks.ts';
import { blockReferenceName, type ModuleSource } from '../source/module-source.ts';
import { findTraversals } from './graph.ts';

/** A variable's own `validation` is no use of it. */
const listExpressions = ({ attributes, blocks }: Body): Expression[] => [
  ...attributes.map(({ value }) => value),
  ...blocks.filter(({ type }) => type.name !== 'variable').flatMap(({ body }) => listExpressions(body)),
];

/** A module keeps such a variable so that its callers do not break. */
function isRetired({ attributes }: SourceBlock): boolean {
  const description = attributes.get('description')?.syntax.value;
  return (
    attributes.has('deprecated') || /deprecated|no longer|unused|not used|ignored/i.test(literalText(description) ?? '')
  );
}

/** The variables and locals of a module that none of its expressions names. */
export const findUnusedNames = memoizeWeak(
  (module: ModuleSource): { name: string; span: Span; isRetired?: boolean }[] => {
    if (module.incomplete || module.files.some(({ json }) => json)) return [];
    const traversals = module.files.flatMap(({ body }) => (body ? listExpressions(body) : [])).flatMap(findTraversals);
    const used = new Set(traversals.map((names) => names.slice(0, 2).join('.')));
    return [
      ...module
        .blocks('variable')
        .map((block) => ({ name: blockReferenceName(block), span: block.header, isRetired: isRetired(block) })),
      ...Array.from(module.locals, ([name, { file, syntax }]) => ({
        name: `local.${name}`,
        span: spanIn(file, syntax.name),
      })),
    ].filter(({ name }) => !used.has(name));
  },
);
