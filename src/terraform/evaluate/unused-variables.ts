import type { Expression } from '../../hcl/ast.ts';
import { childExpressions } from '../../hcl/walk.ts';
import type { MapValue, Value } from '../../value/value.ts';

/**
 * Notes on a rendered template's text the variables that it is given, never uses, and mentions as `$name` or `$${name}`. That is
 * most likely a slip, and a rule can then tell in which value the literal text ends up.
 */
export function markUnusedVariables(rendered: Value, template: Expression, text: string, variables: MapValue): Value {
  const isMentioned = (name: string): boolean => text.includes(`$${name}`) || text.includes(`$\${${name}}`);
  const unused = new Set([...variables.entries.keys()].filter(isMentioned));
  const pending = [template];
  for (let next = pending.pop(); next && unused.size > 0; next = pending.pop()) {
    if (next.kind === 'variable') unused.delete(next.name);
    for (const child of childExpressions(next)) pending.push(child);
  }
  return unused.size > 0 ? markPieces(rendered, [...unused]) : rendered;
}

function markPieces(value: Value, unusedVariables: readonly string[]): Value {
  switch (value.kind) {
    case 'unknown':
      return { ...value, candidates: value.candidates?.map((each) => markPieces(each, unusedVariables)) };
    case 'string':
      return { ...value, pieces: value.pieces?.map((piece) => ({ ...piece, unusedVariables })) };
    case 'partial':
      return {
        ...value,
        pieces: value.pieces.map((piece) => ('hole' in piece ? piece : { ...piece, unusedVariables })),
      };
    default:
      return value;
  }
}
