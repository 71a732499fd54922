import type { Fix } from '../findings/finding.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { TextEdit } from '../text/edits.ts';
import { batchIndependentFixes } from './proof/batch.ts';
import { realignEdits } from './realign.ts';

export interface CombinedFixes {
  readonly fixes: readonly Fix[];
  /** To be written in place of the fixes' own: the lines that several of them touch are realigned once. */
  readonly edits: readonly TextEdit[];
}

/** Splits fixes into sets that can each be applied together. Earlier fixes go into earlier sets. */
export function* splitIntoCompatibleSets(fixes: readonly Fix[], snapshot: Snapshot): Generator<CombinedFixes> {
  const plans = Array.from(new Set(fixes), (fix) => ({ ...fix.plan, fix }));
  for (const batch of batchIndependentFixes(plans)) {
    yield {
      fixes: batch.map(({ fix }) => fix),
      edits: realignEdits(
        batch.flatMap(({ edits }) => edits),
        snapshot,
      ),
    };
  }
}

/** The fixes for one pass of `--fix`. The others wait for the next scan. */
export function combineFixes(fixes: readonly Fix[], snapshot: Snapshot): CombinedFixes {
  const [first] = splitIntoCompatibleSets(fixes, snapshot);
  return first ?? { fixes: [], edits: [] };
}
