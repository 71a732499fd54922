import type { Catalog } from '../catalog/types.ts';
import type { Finding, Fix } from '../findings/finding.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { TextEdit } from '../text/edits.ts';
import { groupBy } from '../util/group.ts';
import { overlaps } from '../text/span.ts';
import { scanEdited } from './scan.ts';
import type { ScanRequest, ScanResult } from './types.ts';

/** Each round costs a scan. Fixes that are still waiting after the last one count as conflicting. */
const MAX_ROUNDS = 30;

interface OfferedFix {
  readonly fix: Fix;
  readonly fingerprint: string;
  /**
   * The instances that the fix changes, and their roots if it adds a block. Fixes that share one may affect each other.
   */
  readonly subjects: readonly string[];
}

/**
 * Finds the fixes that must not be posted as suggestions. Each fix is proved alone, but a person may commit several
 * suggestions at once, and two that are right alone can be wrong together. For example, two fixes may each add a
 * top-level block of the same name.
 *
 * It works in rounds. A round accepts at most one fix for each subject, and the next round scans the text with all
 * accepted fixes applied. A fix conflicts if it overlaps an accepted one, or if that scan no longer proposes the same
 * edit. So of two conflicting fixes, the one that comes first in `findings` is kept.
 */
export async function findConflictingFixes(
  request: ScanRequest,
  result: ScanResult,
  findings: readonly Finding[],
  catalog: Catalog,
): Promise<Set<Fix>> {
  const conflicting = new Set<Fix>();
  const applied: TextEdit[] = [];
  let waiting = listOfferedFixes(findings);
  for (let round = 0; round < MAX_ROUNDS && waiting.length > 0; round++) {
    const earlier = [...applied];
    const now = round === 0 ? result : await scanEdited(request, request.snapshot.withEdits(earlier), catalog);
    const busy = new Set<string>();
    const later: OfferedFix[] = [];
    for (const offer of waiting) {
      if (offer.subjects.some((subject) => busy.has(subject))) later.push(offer);
      else if (touchesAny(offer.fix, applied) || !isFixStillValid(offer, now, request.snapshot, earlier)) {
        conflicting.add(offer.fix);
      } else {
        applied.push(...offer.fix.edits);
        for (const subject of offer.subjects) busy.add(subject);
      }
    }
    waiting = later;
  }
  return new Set([...conflicting, ...waiting.map(({ fix }) => fix)]);
}

function listOfferedFixes(findings: readonly Finding[]): OfferedFix[] {
  return [...groupBy(findings, ({ fix }) => fix)].flatMap(([fix, sharing]) => {
    if (!fix) return [];
    const instances = sharing.flatMap((finding) => finding.instances);
    const subjects = instances.map(({ root, address }) => `${root}\n${address}`);
    // The name of a new top-level block must be free in the whole module.
    const addsBlock = fix.edits.some(({ text }) => /(^|\n)\w+( "[^"]*")* \{\r?\n/.test(text));
    if (addsBlock) subjects.push(...instances.map(({ root }) => root));
    return [{ fix, fingerprint: sharing[0].fingerprint, subjects }];
  });
}

const touchesAny = ({ edits }: Fix, others: readonly TextEdit[]): boolean =>
  edits.some((edit) => others.some((other) => edit.file === other.file && overlaps(edit, other)));

/**
 * Whether committing the fix as it was posted, after the earlier edits, gives the same text as the fix that a fresh
 * scan proposes.
 */
function isFixStillValid(
  offer: OfferedFix,
  now: ScanResult,
  original: Snapshot,
  earlier: readonly TextEdit[],
): boolean {
  const fresh = now.findings.find(({ fingerprint }) => fingerprint === offer.fingerprint)?.fix;
  if (!fresh) return false;
  if (fresh === offer.fix) return true;
  const files = new Set([...fresh.edits, ...offer.fix.edits].map(({ file }) => file));
  const together = original.withEdits([...earlier.filter(({ file }) => files.has(file)), ...offer.fix.edits]);
  const inTurn = now.snapshot.withEdits(fresh.edits);
  return [...files].every(
    (file) => collapseAlignment(together.textOf(file)) === collapseAlignment(inTurn.textOf(file)),
  );
}

const collapseAlignment = (text: string): string => text.replace(/(?<=\S) {2,}/g, ' ');
