import type { StepOf } from '../../findings/intent.ts';
import type { TextEdit } from '../../text/edits.ts';
import type { Span } from '../../text/span.ts';
import { inheriting, valueAt } from '../../value/access.ts';
import { piecesOf } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { byFile } from '../edits.ts';
import { overlapping } from '../ranges.ts';

/** Whether the edits write out again a sensitive value that is typed in what moves. A reference to one may move. */
export function copiesSecret(moves: readonly StepOf<'move-value'>[], edits: readonly TextEdit[]): boolean {
  const files = byFile(edits);
  return moves
    .flatMap(({ layer, from }) => (layer.kind === 'document' ? secretsIn(valueAt(layer.tree, from)) : []))
    .some((secret) => overlapping(files.get(secret.file) ?? [], secret).length > 0);
}

function secretsIn(value: Value | undefined): Span[] {
  if (!value) return [];
  if (value.kind === 'unknown') return (value.candidates ?? []).flatMap((one) => secretsIn(inheriting(one, value)));
  if (value.kind === 'list') return value.items.flatMap((item) => secretsIn(inheriting(item, value)));
  if (value.kind === 'map')
    return [...value.entries.values()].flatMap((entry) => secretsIn(inheriting(entry.value, value)));
  return piecesOf(value).flatMap((piece) => ('text' in piece && piece.sensitive ? (piece.origin ?? []) : []));
}
