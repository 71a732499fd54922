import type { Finding, Fix } from '../../findings/finding.ts';
import { PRODUCT } from '../../product.ts';
import { commentBody } from '../../report/comment.ts';
import { paragraphs, prose } from '../../report/markdown.ts';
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
const BY_HAND = `GitHub cannot commit this fix from a comment. \`${PRODUCT} scan --fix\` writes it.`;
const CLASHES =
  'Another fix in this review changes this one. Apply that first, and the next run brings this up to date.';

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
  readonly drafts: readonly Draft[];
  readonly updates: readonly Rewrite[];
  /** To rewrite, then resolve. */
  readonly retirements: readonly Rewrite[];
  /** The findings that a thread shows already. */
  readonly kept: ReadonlySet<string>;
  /** How many more would get a comment, but for the cap. */
  readonly overCap: number;
}

const isRetired = (thread: Thread): boolean => thread.body.startsWith(RETIRED);

/** Decides what to post, edit and close so that the threads say what the scan found, each thing once. */
export function planReview(
  result: ScanResult,
  diff: Diff,
  threads: readonly Thread[],
  clashing: ReadonlySet<Fix> = new Set(),
): ReviewPlan {
  const placer = new Placer(result, diff, clashing);
  const standing = threads.filter((thread) => !isRetired(thread));
  const threadsOf = groupBy(standing, (thread) => thread.fingerprint);

  // Findings with a suggestion go first, so that it keeps its lines and its place in their comment.
  const suggests = ({ fingerprint }: Finding): number =>
    Number(threadsOf.get(fingerprint)?.some((thread) => postedSuggestion(thread) !== undefined) ?? false);
  const bodies = new Map<Thread, string>();
  const unplaced: Finding[] = [];
  for (const finding of result.findings.toSorted((a, b) => suggests(b) - suggests(a))) {
    const own = threadsOf.get(finding.fingerprint) ?? [];
    if (own.some(({ resolved }) => resolved)) continue;
    const thread = own.find((candidate) => !isOutgrown(placer, finding, candidate));
    if (thread) bodies.set(thread, claim(result, placer, finding, suggestionIn(placer, finding, thread)));
    else unplaced.push(finding);
  }
  const { drafts, overCap } = draftComments(result, placer, unplaced, MOST_OPEN_THREADS - bodies.size);

  const reported = new Set(result.findings.map(({ fingerprint }) => fingerprint));
  // A file that does not parse hides its findings without fixing them.
  const blind = result.findings.some(({ rule }) => rule === 'syntax-error');
  const retirements = standing
    .filter((thread) => !thread.resolved && !bodies.has(thread) && (!blind || reported.has(thread.fingerprint)))
    .map((thread) => retire(thread, reported.has(thread.fingerprint) ? REPLACED : whyGone(thread, result, drafts)));

  // A resolved thread whose lines have changed since no longer shows the fix, so the summary must.
  const showing = standing.filter((thread) => bodies.has(thread) || (thread.resolved && thread.anchor));
  const kept = new Set(showing.map(({ fingerprint }) => fingerprint));
  const updates = [...bodies]
    .filter(([thread, body]) => body.trim() !== thread.body.trim())
    .map(([thread, body]) => ({ thread, body }));
  return { drafts, overCap, updates, retirements, kept };
}

function draftComments(result: ScanResult, placer: Placer, findings: readonly Finding[], room: number) {
  const drafts: Draft[] = [];
  let overCap = 0;
  for (const finding of bySeverity(findings)) {
    const suggestion = placer.suggestion(finding);
    const anchor = suggestion ?? placer.anchor(finding);
    if (!anchor) continue;
    if (drafts.length >= room) overCap++;
    else drafts.push({ fingerprint: finding.fingerprint, anchor, body: claim(result, placer, finding, suggestion) });
  }
  return { drafts, overCap };
}

function whyGone({ fingerprint, anchor }: Thread, result: ScanResult, drafts: readonly Draft[]): string {
  if (result.preexisting.some((finding) => finding.fingerprint === fingerprint)) return 'Now in the base branch too';
  // Lines that nobody changed may still be at fault in another way, or an ignore comment may have accepted them.
  if (anchor && drafts.some((draft) => shareLines(draft.anchor, anchor))) return REPLACED;
  return anchor ? 'Fixed or ignored' : 'Fixed';
}

const postedSuggestion = ({ body }: Thread): string | undefined => /^(`{3,})suggestion\n([^]*?)^\1$/m.exec(body)?.[2];

/** A comment cannot be moved, so where its lines no longer hold the fix it shows a diff. */
const suggestionIn = (placer: Placer, finding: Finding, { anchor }: Thread): Suggestion | undefined =>
  anchor && placer.suggestion(finding, anchor);

/** The fix has left the thread's lines and has also changed, so it is worth a new comment that can be committed. */
function isOutgrown(placer: Placer, finding: Finding, thread: Thread): boolean {
  // A person may have resolved it.
  if (thread.resolved === undefined || suggestionIn(placer, finding, thread)) return false;
  const posted = postedSuggestion(thread);
  const elsewhere = placer.suggestion(finding);
  return elsewhere !== undefined && posted !== undefined && !posted.includes(elsewhere.lines.join('\n'));
}

/** The comment's body. Its suggestion's lines are closed to other suggestions from here on. */
function claim(result: ScanResult, placer: Placer, finding: Finding, suggestion: Suggestion | undefined): string {
  const carrier = placer.carrierOf(finding);
  if (carrier) {
    const note = `The suggestion in the comment “${prose(shown(result, carrier).title)}” fixes this too.`;
    return commentBody(result, { ...finding, fix: undefined }, { note });
  }
  if (suggestion) placer.take(finding, suggestion);
  const body = commentBody(result, finding, { suggestion: suggestion?.lines });
  const showsDiff = finding.fix && !suggestion && body.endsWith('```');
  return showsDiff ? paragraphs([body, placer.clashes(finding) ? CLASHES : BY_HAND]) : body;
}

/** Keeps the heading, so that replies still make sense, and drops the suggestion. */
function retire(thread: Thread, reason: string): Rewrite {
  const [heading] = thread.body.trim().split('\n');
  return { thread, body: `${RETIRED}\n${reason}: ${heading}` };
}
