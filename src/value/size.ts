import type { Value } from './value.ts';

const MAX_ITEMS = 200_000;
const MAX_DEPTH = 200;

interface ValueSize {
  items: number;
  characters: number;
  depth: number;
}

// Keyed by a value's contents, which its copies with other marks share: `[b, b]` measures `b` once and counts it twice.
const measured = new WeakMap<object, ValueSize>();

export function measureValue(value: Value): ValueSize {
  switch (value.kind) {
    case 'string':
      return { items: value.pieces?.length ?? 1, characters: value.value.length, depth: 0 };
    case 'partial':
      return measureChildren(value.pieces, () =>
        value.pieces.map((piece) => ('hole' in piece ? piece.hole : { kind: 'string', value: piece.text })),
      );
    case 'list':
      return measureChildren(value.items, () => value.items);
    case 'map':
      return measureChildren(value.entries, () =>
        [...value.entries.values(), ...(value.unkeyed ?? [])].flatMap((entry) => [entry.key, entry.value]),
      );
    case 'unknown':
      if (value.candidates) return measureChildren(value.candidates, () => value.candidates ?? []);
  }
  return { items: 1, characters: 0, depth: 0 };
}

function measureChildren(contents: object, children: () => readonly Value[]): ValueSize {
  let sum = measured.get(contents);
  if (sum) return sum;
  sum = { items: 1, characters: 0, depth: 1 };
  for (const child of children()) {
    const size = measureValue(child);
    sum.items += size.items;
    sum.characters += size.characters;
    sum.depth = Math.max(sum.depth, size.depth + 1);
  }
  measured.set(contents, sum);
  return sum;
}

/**
 * Whether a value is too large to walk. Ask after each step that can put a value into itself: forty such steps take
 * no time, since the copies are shared, but give a value of a million million items.
 */
export function isOversized(value: Value): boolean {
  const { items, depth } = measureValue(value);
  return items > MAX_ITEMS || depth > MAX_DEPTH;
}
