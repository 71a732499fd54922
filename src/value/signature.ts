import { compareText } from '../util/group.ts';
import { textOf } from './access.ts';
import type { Value } from './value.ts';

/** Equal for two values that we cannot tell apart, wherever they were typed. */
export const valueSignature = (value: Value | undefined): string => JSON.stringify(toComparable(value) ?? null);

function toComparable(value: Value | undefined): unknown {
  switch (value?.kind) {
    case 'map':
      return [...value.entries]
        .toSorted(([a], [b]) => compareText(a, b))
        .map(([key, entry]) => [key, toComparable(entry.value)]);
    case 'list':
      return value.items.map(toComparable);
    case 'partial':
      return value.pieces.map((piece) => ('hole' in piece ? toComparable(piece.hole) : piece.text));
    case 'unknown':
      return { from: value.reference ?? value.reason, candidates: value.candidates?.map(toComparable) };
    default:
      return textOf(value);
  }
}
