import type { Body, Expression } from '../../hcl/ast.ts';
import type { Range } from '../../text/span.ts';

/** Moves every range of an expression, or a body, that was parsed from a string to where the string stands in its file. */
export function relocateExpression<Syntax extends Body | Expression>(
  expression: Syntax,
  mapRange: (range: Range) => Range,
): Syntax {
  const copy = structuredClone(expression);
  const nodes = new Set<object>([copy]);
  for (const node of nodes) {
    for (const child of Object.values(node)) if (typeof child === 'object' && child !== null) nodes.add(child);
    if (!isRange(node)) continue;
    const { start, end } = mapRange(node);
    Object.assign(node, { start, end });
  }
  return copy;
}

const isRange = (node: object): node is Range => 'start' in node && 'end' in node;
