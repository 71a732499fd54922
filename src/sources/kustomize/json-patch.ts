// JSON Patch (RFC 6902) on values with origins.
import { string, valueAt } from '../../value/access.ts';
import { fieldAt, textAt } from '../../value/fields.ts';
import { isOversized } from '../../value/size.ts';
import type { MapValue, StringValue, Value } from '../../value/value.ts';

/** Undefined when an operation cannot be applied, or makes the object too large to walk. */
export function applyJsonPatch(body: MapValue, operations: readonly Value[]): MapValue | undefined {
  let result: Value | undefined = body;
  for (const operation of operations) {
    result = applyOperation(result, operation);
    if (!result || isOversized(result)) return undefined;
  }
  return result.kind === 'map' ? result : undefined;
}

/** A key that the pointer creates has the pointer's origin, so a finding about the key lands there. */
function parsePointer(pointer: Value | undefined): StringValue[] | undefined {
  if (pointer?.kind !== 'string' || !pointer.value.startsWith('/')) return undefined;
  const steps = pointer.value.slice(1).split('/');
  return steps.map((step) => string(step.replaceAll('~1', '/').replaceAll('~0', '~'), { origin: pointer.origin }));
}

const readPointer = (root: Value, steps: readonly StringValue[]): Value | undefined =>
  steps.reduce((at: Value | undefined, { value }) => valueAt(at, [at?.kind === 'list' ? Number(value) : value]), root);

function applyOperation(root: Value, operation: Value): Value | undefined {
  const op = textAt(operation, 'op');
  const path = parsePointer(fieldAt(operation, 'path'));
  if (!path) return undefined;
  if (op === 'test') return root;
  if (op === 'remove') return edit(root, path, op);
  if (op === 'add' || op === 'replace') {
    const value = valueAt(operation, ['value']);
    return value && edit(root, path, op, value);
  }
  const from = parsePointer(fieldAt(operation, 'from'));
  const value = from && readPointer(root, from);
  if (!value || (op !== 'copy' && op !== 'move')) return undefined;
  const rest = op === 'move' ? edit(root, from, 'remove') : root;
  return rest && edit(rest, path, 'add', value);
}

type EditKind = 'add' | 'replace' | 'remove';

function edit(
  parent: Value,
  [step, ...rest]: readonly StringValue[],
  kind: EditKind,
  given?: Value,
): Value | undefined {
  if (!step || parent.kind === 'unknown') return parent;
  const isLast = rest.length === 0;
  const old = readPointer(parent, [step]);
  const value = isLast ? given : old && edit(old, rest, kind, given);
  if (!isLast && !value) return undefined;

  if (parent.kind === 'map') {
    // Kustomize lets `replace` create the last key.
    if (!old && kind === 'remove') return undefined;
    const entries = new Map(parent.entries);
    if (value) entries.set(step.value, { key: entries.get(step.value)?.key ?? step, value });
    else entries.delete(step.value);
    return { ...parent, entries };
  }
  if (parent.kind !== 'list' || parent.open) return undefined;
  const inserts = isLast && kind === 'add';
  const index =
    step.value === '-' && inserts ? parent.items.length : /^\d+$/.test(step.value) ? Number(step.value) : -1;
  if (index < 0 || index >= parent.items.length + Number(inserts)) return undefined;
  return { ...parent, items: parent.items.toSpliced(index, inserts ? 0 : 1, ...(value ? [value] : [])) };
}
