// Where Kustomize prints a scalar as another type than Helm or kubectl would read from the same text.
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { inheritMarks, string } from '../../value/access.ts';
import { mapLeaves } from '../../value/transform.ts';
import type { MapValue, Value } from '../../value/value.ts';
import { updateField } from './field-paths.ts';

/** `yes`, `no`, `on` and `off` stay strings, and every annotation of the object itself becomes one. */
export function normaliseScalars(body: MapValue, snapshot: Snapshot): MapValue {
  function toWrittenText(leaf: Value): Value {
    const { kind, origin } = leaf;
    if (kind !== 'bool' && kind !== 'number' && kind !== 'null') return leaf;
    const text = kind !== 'null' && origin ? snapshot.textOf(origin.file).slice(origin.start, origin.end) : '';
    return inheritMarks(string(text, { origin }), leaf);
  }
  const isShortBool = ({ kind, origin }: Value): boolean =>
    kind === 'bool' && origin !== undefined && origin.end - origin.start < 'true'.length;

  const annotated = updateField(body, ['metadata', 'annotations'], (annotations) =>
    annotations?.kind === 'map' ? mapLeaves(annotations, toWrittenText) : annotations,
  );
  const result = mapLeaves(annotated, (leaf) => (isShortBool(leaf) ? toWrittenText(leaf) : leaf));
  return result.kind === 'map' ? result : annotated;
}
