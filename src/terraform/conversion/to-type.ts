import { code } from '../../text/prose.ts';
import { string, unknown } from '../../value/access.ts';
import type { ListValue, MapEntry, MapValue, UnknownValue, Value } from '../../value/value.ts';
import { EvaluationError } from '../failure.ts';
import { withElementType, type AttributeType, type TypeConstraint } from './type.ts';
import { markTyped } from './equality.ts';
import { checkSize } from './summary.ts';
import { toSet } from './order.ts';
import { typeMismatchError, toBoolValue, toNumberValue, toStringValue } from './primitives.ts';
import { unifyTypes } from './unify.ts';

/** Converts as Terraform does for a variable, defaults of optional attributes included. Origins and marks stay. */
export function convertToType(value: Value, type: TypeConstraint): Value {
  if (type.kind !== 'any') checkSize(value);
  return convertUnchecked(value, type);
}

function convertUnchecked(value: Value, type: TypeConstraint): Value {
  if (type.kind === 'any' || value.kind === 'null') return value;
  if (value.kind === 'unknown') return convertCandidates(value, type);
  switch (type.kind) {
    case 'string':
      return toStringValue(value);
    case 'number':
      return toNumberValue(value);
    case 'bool':
      return toBoolValue(value);
    case 'list':
    case 'set': {
      const { set: _wasSet, ...list } = asList(value);
      const items = convertAll(list.items, type.element);
      return markTyped(type.kind === 'set' ? toSet({ ...list, items }) : { ...list, items });
    }
    case 'tuple':
      return toTuple(asList(value), type.elements);
    case 'map':
      return toMap(asMap(value), type.element);
    case 'object':
      return toObject(asMap(value), type.attributes);
  }
}

function asList(value: Value): ListValue {
  if (value.kind !== 'list') throw typeMismatchError('a list', value);
  return value;
}

function asMap(value: Value): MapValue {
  if (value.kind !== 'map') throw typeMismatchError('a map', value);
  return value;
}

function convertCandidates(value: UnknownValue, type: TypeConstraint): UnknownValue {
  const candidates = value.candidates?.map((candidate) => {
    try {
      return convertUnchecked(candidate, type);
    } catch (error) {
      if (error instanceof EvaluationError) return unknown(error.message);
      throw error;
    }
  });
  return candidates ? { ...value, candidates } : value;
}

function convertAll(values: readonly Value[], type: TypeConstraint): Value[] {
  const results = values.map((value) => convertUnchecked(value, type));
  return containsAnyType(type) ? unifyTypes(results) : results;
}

function containsAnyType(type: TypeConstraint): boolean {
  if ('element' in type) return containsAnyType(type.element);
  if (type.kind === 'tuple') return type.elements.some(containsAnyType);
  if (type.kind === 'object') return [...type.attributes.values()].some((attribute) => containsAnyType(attribute.type));
  return type.kind === 'any';
}

function toTuple(list: ListValue, types: readonly TypeConstraint[]): ListValue {
  if (list.open) return list;
  if (list.items.length !== types.length) throw new EvaluationError(`a tuple of ${types.length} items is required`);
  return { ...list, items: list.items.map((item, at) => convertUnchecked(item, types[at] ?? { kind: 'any' })) };
}

function toMap(map: MapValue, element: TypeConstraint): MapValue {
  const before = [...map.entries.values()];
  const values = convertAll(
    before.map((entry) => entry.value),
    element,
  );
  const entries = new Map(before.map(({ key, value }, at) => [key.value, { key, value: values[at] ?? value }]));
  return withElementType(markTyped({ ...map, entries }), element);
}

/** Attributes that the type does not name are dropped, so the result is never open. */
function toObject(map: MapValue, attributes: ReadonlyMap<string, AttributeType>): MapValue {
  const entries = new Map<string, MapEntry>();
  for (const [name, attribute] of attributes) {
    const given = map.entries.get(name);
    const value = attributeValue(name, attribute, given?.value, map);
    entries.set(name, { key: given?.key ?? string(name), value: convertUnchecked(value, attribute.type) });
  }
  const { origin, reference, sensitive, assumed, conditional } = map;
  return { kind: 'map', entries, origin, reference, sensitive, assumed, conditional };
}

function attributeValue(name: string, attribute: AttributeType, given: Value | undefined, map: MapValue): Value {
  const fallback = attribute.fallback ?? { kind: 'null' };
  if (given?.kind === 'null' && attribute.fallback) return given.assumed ? { ...fallback, assumed: true } : fallback;
  if (given && !(map.open && given.conditional)) return given;
  if (map.open) {
    const unknownValue = unknown('the map is only partly known', { origin: map.origin });
    return given ? { ...unknownValue, candidates: [given, unknownValue] } : unknownValue;
  }
  if (!attribute.optional) throw new EvaluationError(`the attribute ${code(name)} is required`);
  return fallback;
}
