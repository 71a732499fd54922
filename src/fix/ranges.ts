import { partitionPoint } from '../util/search.ts';
import type { Range } from '../text/span.ts';

export const compareRanges = (a: Range, b: Range): number => a.start - b.start || a.end - b.end;

/** Whether they overlap or meet end to end. */
export const rangesTouch = (a: Range, b: Range): boolean => a.start <= b.end && b.start <= a.end;

/** The last of these ranges, which are in order, to start at or before the offset. */
export const lastStartingBy = <Item extends Range>(items: readonly Item[], offset: number): Item | undefined =>
  items[partitionPoint(items, ({ start }) => start <= offset) - 1];

/** Those of these ranges, which are in order and apart, that overlap the given one. */
export const findOverlapping = <Item extends Range>(items: readonly Item[], range: Range): Item[] =>
  items.slice(
    partitionPoint(items, ({ end }) => end <= range.start),
    partitionPoint(items, ({ start }) => start < range.end),
  );

/** Gathers the items whose ranges touch, in order. */
export function groupTouchingRanges<Item>(
  items: readonly Item[],
  rangeOf: (item: Item) => Range,
): (Range & { items: Item[] })[] {
  const clusters: { start: number; end: number; items: Item[] }[] = [];
  const placed = items.map((item) => ({ item, range: rangeOf(item) }));
  for (const { item, range } of placed.toSorted((a, b) => a.range.start - b.range.start)) {
    const last = clusters.at(-1);
    if (last && range.start <= last.end) {
      last.end = Math.max(last.end, range.end);
      last.items.push(item);
    } else {
      clusters.push({ start: range.start, end: range.end, items: [item] });
    }
  }
  return clusters;
}
