import type { Expression, TemplatePart } from './ast.ts';

/** The expressions directly inside one, in the order they are written. */
export function childExpressions(expression: Expression): Expression[] {
  switch (expression.kind) {
    case 'literal':
    case 'variable':
    case 'splat-item':
      return [];
    case 'template':
      return expression.parts.flatMap(templatePartExpressions);
    case 'attribute':
      return [expression.target];
    case 'index':
      return [expression.target, expression.key];
    case 'splat':
      return [expression.target, expression.each];
    case 'call':
      return [...expression.args];
    case 'tuple':
      return [...expression.items];
    case 'object':
      return expression.items.flatMap(({ key, value }) => [key, value]);
    case 'for': {
      const { collection, key, value, filter } = expression;
      return [collection, key, value, filter].filter((child) => child !== undefined);
    }
    case 'conditional':
      return [expression.test, expression.yes, expression.no];
    case 'unary':
      return [expression.operand];
    case 'binary':
      return [expression.left, expression.right];
    case 'parentheses':
      return [expression.inner];
  }
}

function templatePartExpressions(part: TemplatePart): Expression[] {
  switch (part.kind) {
    case 'text':
      return [];
    case 'interpolation':
      return [part.expression];
    case 'if':
      return [part.test, ...part.yes.flatMap(templatePartExpressions), ...part.no.flatMap(templatePartExpressions)];
    case 'for':
      return [part.collection, ...part.body.flatMap(templatePartExpressions)];
  }
}

/** The text of a string or a bare key that has no interpolation. */
export function literalText(expression: Expression | undefined): string | undefined {
  if (expression?.kind !== 'template') return undefined;
  const texts = expression.parts.flatMap((part) => (part.kind === 'text' ? [part.text] : []));
  return texts.length === expression.parts.length ? texts.join('') : undefined;
}

/** The names along a traversal, without its keys: `module.a[0].out` is module, a, out. */
export function traversalNames(expression: Expression): string[] | undefined {
  switch (expression.kind) {
    case 'variable':
      return [expression.name];
    case 'splat-item':
      return [];
    case 'index':
      return traversalNames(expression.target);
    case 'attribute':
      return traversalNames(expression.target)?.concat(expression.name.name);
    case 'splat':
      return traversalNames(expression.target)?.concat(traversalNames(expression.each) ?? []);
    default:
      return undefined;
  }
}
