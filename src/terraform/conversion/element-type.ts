import type { MapValue } from '../../value/value.ts';
import type { TypeConstraint } from './type.ts';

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
