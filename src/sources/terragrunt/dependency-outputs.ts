import type { Value } from '../../value/value.ts';

/**
 * Prefixes the references in another unit's output. Both units may have an `aws_iam_role.this`, and the reader must not
 * take the other's role for its own.
 */
export function qualifyReferences(output: Value, prefix: string, folder: string): Value {
  // A value can hold one part many times over, so each part is copied once.
  const copies = new Map<Value, Value>();
  function qualify(value: Value): Value {
    const known = copies.get(value);
    if (known) return known;
    const reference = value.reference && {
      unit: { folder, address: value.reference.address },
      ...value.reference,
      address: `${prefix}.${value.reference.address}`,
    };
    const copy = { ...qualifyParts(value), reference };
    copies.set(value, copy);
    return copy;
  }
  function qualifyParts(value: Value): Value {
    switch (value.kind) {
      case 'list':
        return { ...value, items: value.items.map(qualify) };
      case 'map':
        return {
          ...value,
          entries: new Map(
            Array.from(value.entries, ([name, entry]) => [name, { ...entry, value: qualify(entry.value) }]),
          ),
          unkeyed: value.unkeyed?.map((entry) => ({ key: qualify(entry.key), value: qualify(entry.value) })),
        };
      case 'unknown':
        return { ...value, candidates: value.candidates?.map(qualify) };
      case 'partial':
        return {
          ...value,
          pieces: value.pieces.map((piece) => ('hole' in piece ? { hole: qualify(piece.hole) } : piece)),
          encodes: value.encodes && { ...value.encodes, value: qualify(value.encodes.value) },
        };
      case 'string':
        return { ...value, encodes: value.encodes && { ...value.encodes, value: qualify(value.encodes.value) } };
      default:
        return value;
    }
  }
  return qualify(output);
}
