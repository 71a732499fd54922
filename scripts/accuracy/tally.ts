import { compareText } from '../../src/util/group.ts';

/** Counts by row and column. */
export class Tally {
  readonly #rows = new Map<string, Record<string, number>>();

  add(row: string, column: string, count = 1): void {
    const counts = this.#rows.get(row) ?? {};
    this.#rows.set(row, { ...counts, [column]: (counts[column] ?? 0) + count });
  }

  print(heading: string): void {
    console.log(`\n${heading}`);
    console.table(Object.fromEntries([...this.#rows].toSorted(([a], [b]) => compareText(a, b))));
  }
}
