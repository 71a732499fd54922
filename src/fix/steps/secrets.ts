import type { FixStepOfKind } from '../../findings/intent.ts';
import type { TextEdit } from '../../text/edits.ts';
import type { Span } from '../../text/span.ts';
import { inheritMarks, valueAt } from '../../value/access.ts';
import { toPieces } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { groupEditsByFile } from '../edits.ts';
import { findOverlapping } from '../ranges.ts';

/** Whether the edits write out again a sensitive value that is typed in what moves. A reference to one may move. */
export function copiesSecret(moves: readonly FixStepOfKind<'move-value'>[], edits: readonly TextEdit[]): boolean {
  const files = groupEditsByFile(edits);
  return moves
    .flatMap(({ layer, from }) => (layer.kind === 'document' ? findSecretSpans(valueAt(layer.tree, from)) : []))
    .some((secret) => findOverlapping(files.get(secret.file) ?? [], secret).length > 0);
}

function findSecretSpans(value: Value | undefined): Span[] {
  if (!value) return [];
  if (value.kind === 'unknown')
    return (value.candidates ?? []).flatMap((one) => findSecretSpans(inheritMarks(one, value)));
  if (value.kind === 'list') return value.items.flatMap((item) => findSecretSpans(inheritMarks(item, value)));
  if (value.kind === 'map')
    return [...value.entries.values()].flatMap((entry) => findSecretSpans(inheritMarks(entry.value, value)));
  return toPieces(value).flatMap((piece) => ('text' in piece && piece.sensitive ? (piece.origin ?? []) : []));
}
