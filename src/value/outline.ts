import { compareText } from '../text/group.ts';
import { textOf } from './access.ts';
import type { Value } from './value.ts';

/** Equal for two values that we cannot tell apart, wherever they were typed. */
export const outlineOf = (value: Value | undefined): string => JSON.stringify(outline(value) ?? null);

function outline(value: Value | undefined): unknown {
  switch (value?.kind) {
    case 'map':
      return [...value.entries]
        .toSorted(([a], [b]) => compareText(a, b))
        .map(([key, entry]) => [key, outline(entry.value)]);
    case 'list':
      return value.items.map(outline);
    case 'partial':
      return value.pieces.map((piece) => ('hole' in piece ? outline(piece.hole) : piece.text));
    case 'unknown':
      return { from: value.reference ?? value.reason, candidates: value.candidates?.map(outline) };
    default:
      return textOf(value);
  }
}
