import type { Expression, ExpressionOf, ObjectItem } from '../../hcl/ast.ts';
import type { Value, MapValue } from '../../value/value.ts';
import { EvaluationError } from '../failure.ts';

export interface AttributeType {
  readonly type: TypeConstraint;
  readonly optional: boolean;
  /** Stands in for an optional attribute that is missing or null. */
  readonly fallback?: Value;
}

export type TypeConstraint =
  | { readonly kind: 'any' | 'string' | 'number' | 'bool' }
  | { readonly kind: 'list' | 'set' | 'map'; readonly element: TypeConstraint }
  | { readonly kind: 'tuple'; readonly elements: readonly TypeConstraint[] }
  | { readonly kind: 'object'; readonly attributes: ReadonlyMap<string, AttributeType> };

type Evaluate = (expression: Expression) => Value;

const invalidTypeError = (): EvaluationError => new EvaluationError('the type constraint is not valid');

/** A variable's `type`. `evaluate` gives the defaults of `optional()`. */
export function parseType(expression: Expression, evaluate: Evaluate): TypeConstraint {
  if (expression.kind === 'parentheses') return parseType(expression.inner, evaluate);
  if (expression.kind === 'call') return parseConstructor(expression, evaluate);
  const name = expression.kind === 'variable' ? expression.name : undefined;
  if (name === 'any' || name === 'string' || name === 'number' || name === 'bool') return { kind: name };
  if (name === 'list' || name === 'map') return { kind: name, element: { kind: 'any' } };
  throw invalidTypeError();
}

function parseConstructor({ name, args }: ExpressionOf<'call'>, evaluate: Evaluate): TypeConstraint {
  const [argument] = args;
  if (!argument || args.length > 1) throw invalidTypeError();
  if (name === 'list' || name === 'set' || name === 'map')
    return { kind: name, element: parseType(argument, evaluate) };
  if (name === 'tuple' && argument.kind === 'tuple') {
    return { kind: name, elements: argument.items.map((item) => parseType(item, evaluate)) };
  }
  if (name !== 'object' || argument.kind !== 'object') throw invalidTypeError();
  return { kind: name, attributes: new Map(argument.items.map((item) => parseAttribute(item, evaluate))) };
}

function parseAttribute({ key, value }: ObjectItem, evaluate: Evaluate): [string, AttributeType] {
  const name = key.kind === 'template' && key.style === 'bare' ? key.parts[0] : undefined;
  if (name?.kind !== 'text') throw invalidTypeError();
  if (value.kind !== 'call' || value.name !== 'optional') {
    return [name.text, { type: parseType(value, evaluate), optional: false }];
  }
  const [type, fallback] = value.args;
  if (!type || value.args.length > 2) throw invalidTypeError();
  return [name.text, { type: parseType(type, evaluate), optional: true, fallback: fallback && evaluate(fallback) }];
}

// Keyed by the entries, which a map shares with its copies that have other marks.
const declared = new WeakMap<MapValue['entries'], TypeConstraint>();

/** Remembers the type of a map's elements, which an empty map does not show. */
export function withElementType(map: MapValue, type: TypeConstraint | undefined): MapValue {
  if (type && type.kind !== 'any') declared.set(map.entries, type);
  return map;
}

/** The declared type of a map's elements, or else the primitive type that they have. Objects have none. */
export function elementType(map: MapValue): TypeConstraint | undefined {
  if (!map.typed) return undefined;
  const kinds = new Set(Array.from(map.entries.values(), ({ value }) => value.kind));
  const kind = (['string', 'number', 'bool'] as const).find((primitive) => kinds.has(primitive));
  return declared.get(map.entries) ?? (kind && { kind });
}
