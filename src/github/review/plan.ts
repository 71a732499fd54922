import type { Finding, Fix } from '../../findings/finding.ts';
import { bySeverity } from '../../report/wording.ts';
import type { ScanResult } from '../../scan/types.ts';
import { groupBy } from '../../text/group.ts';
import { addFinding, belongsIn, type PlannedComment, writeComment } from './comment.ts';
import { type Anchor, type Diff, shareLines } from './diff.ts';
import { Placer } from './placer.ts';
import type { Suggestion } from './suggestion.ts';
import type { Rewrite, Thread } from './threads.ts';

export const MOST_OPEN_THREADS = 30;

// The line after the markers of a thread that we closed. It tells our closing from a person's, which is for good.
const RETIRED = '<!-- retired -->';
const REPLACED = 'Replaced by another comment';

export interface Draft {
  readonly fingerprints: readonly string[];
  readonly anchor: Anchor;
  readonly body: string;
}

export interface ReviewPlan {
  readonly drafts: readonly Draft[];
  readonly updates: readonly Rewrite[];
  /** To rewrite, then resolve. */
  readonly retirements: readonly Rewrite[];
  /** The findings that a thread shows already. */
  readonly kept: ReadonlySet<string>;
  /** How many more findings would get a comment, but for the cap. */
  readonly overCap: number;
}

const isRetired = (thread: Thread): boolean => thread.body.startsWith(RETIRED);

/** Every fingerprint under which a thread may have been posted for this finding. */
const allFingerprints = ({ fingerprint, formerFingerprints = [] }: Finding): string[] => [
  fingerprint,
  ...formerFingerprints,
];

const isAbout = ({ fingerprints }: Thread, findings: readonly Finding[]): boolean =>
  findings.some((finding) => allFingerprints(finding).some((fingerprint) => fingerprints.includes(fingerprint)));

/**
 * Decides what to post, edit and close so that the threads say what the scan found, each thing once.
 * A thread loses findings as they are fixed, but never gains one: an edit would notify nobody of it.
 */
export function planReview(
  result: ScanResult,
  diff: Diff,
  threads: readonly Thread[],
  clashing: ReadonlySet<Fix> = new Set(),
): ReviewPlan {
  const placer = new Placer(result, diff, clashing);
  const standing = threads.filter((thread) => !isRetired(thread));
  const { comments, unplaced, kept } = matchThreads(placer, result.findings, standing);
  const { planned, overCap } = planNewComments(placer, unplaced, MOST_OPEN_THREADS - comments.size);

  const drafts = planned.map((comment) => ({ anchor: comment.anchor, ...writeComment(result, placer, comment) }));
  const updates = [...comments]
    .map(([thread, comment]) => ({ thread, ...writeComment(result, placer, comment) }))
    .filter(
      ({ thread, fingerprints, body }) =>
        body.trim() !== thread.body.trim() || fingerprints.join() !== thread.fingerprints.join(),
    );
  // A file that does not parse hides its findings without fixing them.
  const blind = result.findings.some(({ rule }) => rule === 'syntax-error');
  const retirements = standing
    .filter((thread) => !thread.resolved && !comments.has(thread) && (!blind || isAbout(thread, result.findings)))
    .map((thread) => retire(thread, whyGone(thread, result, drafts)));
  return { drafts, overCap, updates, retirements, kept };
}

/** Gives each finding to the thread that was posted for it, if there is one. */
function matchThreads(placer: Placer, findings: readonly Finding[], threads: readonly Thread[]) {
  const markers = threads.flatMap((thread) => thread.fingerprints.map((fingerprint) => ({ fingerprint, thread })));
  const byFingerprint = groupBy(markers, ({ fingerprint }) => fingerprint);
  const threadsFor = (finding: Finding): Thread[] =>
    allFingerprints(finding).flatMap((key) => byFingerprint.get(key)?.map(({ thread }) => thread) ?? []);
  // Findings with a suggestion go first, so that it keeps its lines and its place in their comment.
  const suggests = (finding: Finding): number =>
    Number(threadsFor(finding).some((thread) => postedSuggestion(thread) !== undefined));

  const comments = new Map<Thread, PlannedComment>();
  const unplaced: Finding[] = [];
  const kept = new Set<string>();
  for (const finding of bySeverity(findings).toSorted((a, b) => suggests(b) - suggests(a))) {
    const own = threadsFor(finding);
    const open = own.filter(({ resolved }) => !resolved);
    const resolved = own.filter((thread) => thread.resolved);
    // Resolving the thread about one part of a merged finding does not dismiss the other parts.
    const isDismissed = resolved.some((thread) => thread.fingerprints.includes(finding.fingerprint) || !open.length);
    if (isDismissed) {
      // A resolved thread whose lines have changed since no longer shows the fix, so the summary must.
      if (resolved.some(({ anchor }) => anchor)) kept.add(finding.fingerprint);
      continue;
    }
    const thread = open.find((candidate) => !isOutgrown(placer, finding, candidate));
    if (!thread) {
      unplaced.push(finding);
      continue;
    }
    const comment = comments.get(thread) ?? { findings: [] };
    addFinding(placer, comment, finding, suggestionIn(placer, finding, thread));
    comments.set(thread, comment);
    kept.add(finding.fingerprint);
  }
  return { comments, unplaced, kept };
}

function planNewComments(placer: Placer, findings: readonly Finding[], room: number) {
  const planned: (PlannedComment & { anchor: Anchor })[] = [];
  let overCap = 0;
  for (const finding of bySeverity(findings)) {
    const suggestion = placer.suggestion(finding);
    const anchor = suggestion ?? placer.anchor(finding);
    if (!anchor) continue;
    // A comment can hold only one suggestion, and sits on the lines that the suggestion replaces.
    const shared = planned.find(
      (other) => shareLines(other.anchor, anchor) && !(suggestion && other.suggestion) && belongsIn(other, finding),
    );
    if (!shared && planned.length >= room) {
      overCap++;
      continue;
    }
    const comment = shared ?? { findings: [], anchor };
    if (!shared) planned.push(comment);
    if (suggestion) comment.anchor = suggestion;
    addFinding(placer, comment, finding, suggestion);
  }
  return { planned, overCap };
}

function whyGone(thread: Thread, result: ScanResult, drafts: readonly Draft[]): string {
  if (isAbout(thread, result.findings)) return REPLACED;
  if (isAbout(thread, result.preexisting)) return 'Now in the base branch too';
  // Lines that nobody changed may still be at fault in another way, or an ignore comment may have accepted them.
  const { anchor } = thread;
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

/** Keeps the heading, so that replies still make sense, and drops the suggestion. */
function retire(thread: Thread, reason: string): Rewrite {
  const [heading] = thread.body.trim().split('\n');
  return { thread, fingerprints: thread.fingerprints, body: `${RETIRED}\n${reason}: ${heading}` };
}
