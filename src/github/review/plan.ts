import type { Finding } from '../../findings/finding.ts';
import { commentBody } from '../../report/comment.ts';
import { prose } from '../../report/markdown.ts';
import { bySeverity, shown } from '../../report/wording.ts';
import type { ScanResult } from '../../scan/types.ts';
import { groupBy } from '../../text/group.ts';
import { type Anchor, type Diff, shareLines } from './diff.ts';
import { Placer } from './placer.ts';
import type { Suggestion } from './suggestion.ts';
import type { Thread } from './threads.ts';

export const MOST_OPEN_THREADS = 30;

// The line after the marker of a thread that we closed. It tells our closing from a person's, which is for good.
const RETIRED = '<!-- retired -->';
const REPLACED = 'Replaced by another comment';

export interface Draft {
  readonly fingerprint: string;
  readonly anchor: Anchor;
  readonly body: string;
}

interface Rewrite {
  readonly thread: Thread;
  readonly body: string;
}

export interface ReviewPlan {
  readonly drafts: Draft[];
  readonly updates: Rewrite[];
  /** To rewrite, then resolve. */
  readonly retirements: Rewrite[];
  /** The findings that keep the thread they have. */
  readonly kept: Set<string>;
  /** How many more would get a comment, but for the cap. */
  overCap: number;
}

export const isRetired = (thread: Thread): boolean => thread.body.startsWith(RETIRED);

/** Decides what to post, edit and close so that the threads say what the scan found, each thing once. */
export function planReview(result: ScanResult, diff: Diff, threads: readonly Thread[]): ReviewPlan {
  const plan: ReviewPlan = { drafts: [], updates: [], retirements: [], kept: new Set(), overCap: 0 };
  const placer = new Placer(result, diff);
  const standing = threads.filter((thread) => !isRetired(thread));
  const threadsOf = groupBy(standing, (thread) => thread.fingerprint);
  const unplaced: Finding[] = [];
  let open = 0;

  // Findings with a thread go first: their suggestions keep their lines.
  for (const finding of result.findings) {
    const own = threadsOf.get(finding.fingerprint);
    threadsOf.delete(finding.fingerprint);
    const thread = own?.find(({ resolved }) => resolved) ?? own?.[0];
    const body = thread && !thread.resolved ? refreshedBody(result, placer, finding, thread) : undefined;
    const keeps = thread !== undefined && (thread.resolved || body !== undefined);

    if (keeps) plan.kept.add(finding.fingerprint);
    else unplaced.push(finding);
    if (body !== undefined) open++;
    if (thread && body !== undefined && body.trim() !== thread.body.trim()) plan.updates.push({ thread, body });
    const replaced = (own ?? []).filter((other) => !keeps || other !== thread);
    plan.retirements.push(...retire(replaced, REPLACED));
  }

  for (const finding of bySeverity(unplaced)) {
    const suggestion = placer.suggestion(finding);
    const anchor = suggestion ?? placer.anchor(finding);
    if (!anchor) continue;
    if (open + plan.drafts.length >= MOST_OPEN_THREADS) plan.overCap++;
    else
      plan.drafts.push({ fingerprint: finding.fingerprint, anchor, body: claim(result, placer, finding, suggestion) });
  }

  // A file that does not parse hides its findings without fixing them.
  if (result.findings.some(({ rule }) => rule === 'syntax-error')) return plan;
  for (const thread of [...threadsOf.values()].flat()) {
    plan.retirements.push(...retire([thread], whyGone(thread, result, plan.drafts)));
  }
  return plan;
}

function whyGone({ fingerprint, anchor }: Thread, result: ScanResult, drafts: readonly Draft[]): string {
  if (result.preexisting.some((finding) => finding.fingerprint === fingerprint)) return 'Now in the base branch too';
  // Lines that nobody changed, and that are still at fault, were not fixed.
  return anchor && drafts.some((draft) => shareLines(draft.anchor, anchor)) ? REPLACED : 'Fixed';
}

/**
 * What an open thread should say now. A comment cannot be moved, so where its lines no longer hold the fix it shows a
 * diff. Undefined when the fix has also changed, and is worth a new comment that can be committed.
 */
function refreshedBody(result: ScanResult, placer: Placer, finding: Finding, thread: Thread): string | undefined {
  const inPlace = thread.anchor && placer.suggestion(finding, thread.anchor);
  const elsewhere = inPlace ? undefined : placer.suggestion(finding);
  const posted = /^(`{3,})suggestion\n([^]*?)^\1$/m.exec(thread.body)?.[2];
  if (elsewhere && posted !== undefined && !posted.includes(elsewhere.lines.join('\n'))) return undefined;
  return claim(result, placer, finding, inPlace);
}

/** The comment's body. Its suggestion's lines are closed to other suggestions from here on. */
function claim(result: ScanResult, placer: Placer, finding: Finding, suggestion: Suggestion | undefined): string {
  const carrier = placer.carrierOf(finding);
  if (carrier) {
    const note = `The suggestion in the comment “${prose(shown(result, carrier).title)}” fixes this too.`;
    return commentBody(result, { ...finding, fix: undefined }, { note });
  }
  if (suggestion) placer.take(finding, suggestion);
  return commentBody(result, finding, { suggestion: suggestion?.lines });
}

/** Keeps the heading, so that replies still make sense, and drops the suggestion. */
const retire = (threads: readonly Thread[], reason: string): Rewrite[] =>
  threads
    .filter(({ resolved }) => !resolved)
    .map((thread) => ({ thread, body: `${RETIRED}\n${reason}: ${thread.body.trim().split('\n', 1).join('')}` }));
