import type { Fix } from '../findings/finding.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { TextEdit } from '../text/edits.ts';
import { batchesOf } from './proof/batch.ts';
import { candidateFor } from './proof/candidate.ts';
import { realigned } from './realign.ts';

export interface Combined {
  readonly fixes: readonly Fix[];
  /** To be written in place of the fixes' own: the lines that several of them touch are realigned once. */
  readonly edits: readonly TextEdit[];
}

/** Splits fixes into sets that can each be applied together. Earlier fixes go into earlier sets. */
export function* combinations(fixes: readonly Fix[], snapshot: Snapshot): Generator<Combined> {
  const byCandidate = new Map(Array.from(new Set(fixes), (fix) => [candidateFor(fix), fix]));
  for (const batch of batchesOf([...byCandidate.keys()])) {
    yield {
      fixes: batch.flatMap((candidate) => byCandidate.get(candidate) ?? []),
      edits: realigned(
        batch.flatMap(({ edits }) => edits),
        snapshot,
      ),
    };
  }
}

/** The fixes for one pass of `--fix`. The others wait for the next scan. */
export function combineFixes(fixes: readonly Fix[], snapshot: Snapshot): Combined {
  const [first] = combinations(fixes, snapshot);
  return first ?? { fixes: [], edits: [] };
}
