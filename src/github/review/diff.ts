import type { ChangedFile } from '../api/pulls.ts';

/** Whole lines of the head, both ends included. */
export interface Anchor {
  readonly path: string;
  readonly first: number;
  readonly last: number;
}

export const anchorsOverlap = (a: Anchor, b: Anchor): boolean =>
  a.path === b.path && a.first <= b.last && b.first <= a.last;

interface Hunk {
  readonly first: number;
  readonly last: number;
  /** The lines that directly follow a deleted one. */
  readonly afterDeletion: readonly number[];
}

/** The lines of a pull request on which GitHub takes comments. */
export class PullRequestDiff {
  readonly #hunks: ReadonlyMap<string, readonly Hunk[]>;

  constructor(files: readonly ChangedFile[]) {
    this.#hunks = new Map(files.map(({ filename, patch = '' }) => [filename, parseHunks(patch)]));
  }

  /** A suggestion that spans a deleted line is accepted, but cannot be committed. */
  acceptsSuggestion({ path, first, last }: Anchor): boolean {
    const hunk = this.#hunks.get(path)?.find((candidate) => candidate.first <= first && last <= candidate.last);
    return hunk !== undefined && !hunk.afterDeletion.some((line) => first < line && line <= last);
  }

  /** The first of those lines that the diff shows. */
  firstVisibleLine({ path, first, last }: Anchor): Anchor | undefined {
    const hunk = this.#hunks.get(path)?.find((candidate) => candidate.first <= last && first <= candidate.last);
    if (!hunk) return undefined;
    const line = Math.max(first, hunk.first);
    return { path, first: line, last: line };
  }
}

function parseHunks(patch: string): Hunk[] {
  const hunks: { first: number; last: number; afterDeletion: number[] }[] = [];
  for (const line of patch.split('\n')) {
    const header = /^@@ -\d+(?:,\d+)? \+(\d+)/.exec(line);
    if (header) hunks.push({ first: Number(header[1]), last: Number(header[1]) - 1, afterDeletion: [] });
    const hunk = hunks.at(-1);
    if (hunk && line.startsWith('-')) hunk.afterDeletion.push(hunk.last + 1);
    if (hunk && (line.startsWith('+') || line.startsWith(' '))) hunk.last++;
  }
  return hunks.filter(({ first, last }) => first <= last);
}
