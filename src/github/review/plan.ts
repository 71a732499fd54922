import type { Finding, Fix } from '../../findings/finding.ts';
import { sortBySeverity } from '../../report/wording.ts';
import type { ScanResult } from '../../api.ts';
import { groupBy } from '../../util/group.ts';
import { addFinding, mayJoinComment, type PlannedComment, formatReviewComment } from './comment.ts';
import { type Anchor, type PullRequestDiff, anchorsOverlap } from './diff.ts';
import { CommentPlacer } from './placer.ts';
import type { Suggestion } from './suggestion.ts';
import type { ThreadEdit, ReviewThread } from './threads.ts';

export const MAX_OPEN_THREADS = 30;

// Follows the markers in a thread that the Action closed. Its finding is posted again if it returns, whereas a finding
// whose thread a person resolved stays dismissed.
const RETIRED = '<!-- retired -->';
const REPLACED = 'Replaced by another comment';

export interface DraftComment {
  readonly fingerprints: readonly string[];
  readonly anchor: Anchor;
  readonly body: string;
}

export interface ReviewPlan {
  readonly drafts: readonly DraftComment[];
  readonly updates: readonly ThreadEdit[];
  /** The threads that are no longer needed. Each is rewritten and then resolved. */
  readonly retirements: readonly ThreadEdit[];
  /** The findings that a thread shows already. */
  readonly kept: ReadonlySet<string>;
  /** How many findings get no comment because of `MAX_OPEN_THREADS`. */
  readonly overCap: number;
}

const isRetired = (thread: ReviewThread): boolean => thread.body.startsWith(RETIRED);

/** Every fingerprint under which a thread may have been posted for this finding. */
const allFingerprints = ({ fingerprint, formerFingerprints = [] }: Finding): string[] => [
  fingerprint,
  ...formerFingerprints,
];

const isAbout = ({ fingerprints }: ReviewThread, findings: readonly Finding[]): boolean =>
  findings.some((finding) => allFingerprints(finding).some((fingerprint) => fingerprints.includes(fingerprint)));

/**
 * Decides what to post, edit and close so that the threads say what the scan found, each thing once.
 * A thread loses findings as they are fixed, but never gains one: an edit would notify nobody of it.
 */
export function planReview(
  result: ScanResult,
  diff: PullRequestDiff,
  threads: readonly ReviewThread[],
  conflictingFixes: ReadonlySet<Fix> = new Set(),
): ReviewPlan {
  const placer = new CommentPlacer(result, diff, conflictingFixes);
  const activeThreads = threads.filter((thread) => !isRetired(thread));
  const { comments, unplaced, kept } = matchThreads(placer, result.findings, activeThreads);
  const { planned, overCap } = planNewComments(placer, unplaced, MAX_OPEN_THREADS - comments.size);

  const drafts = planned.map((comment) => ({
    anchor: comment.anchor,
    ...formatReviewComment(result, placer, comment),
  }));
  const updates = [...comments]
    .map(([thread, comment]) => ({ thread, ...formatReviewComment(result, placer, comment) }))
    .filter(
      ({ thread, fingerprints, body }) =>
        body.trim() !== thread.body.trim() || fingerprints.join() !== thread.fingerprints.join(),
    );
  // A file that does not parse hides its findings without fixing them.
  const hasSyntaxError = result.findings.some(({ rule }) => rule === 'syntax-error');
  const retirements = activeThreads
    .filter(
      (thread) => !thread.resolved && !comments.has(thread) && (!hasSyntaxError || isAbout(thread, result.findings)),
    )
    .map((thread) => buildRetirement(thread, retirementReason(thread, result, drafts)));
  return { drafts, overCap, updates, retirements, kept };
}

/** Gives each finding to the thread that was posted for it, if there is one. */
function matchThreads(placer: CommentPlacer, findings: readonly Finding[], threads: readonly ReviewThread[]) {
  const markers = threads.flatMap((thread) => thread.fingerprints.map((fingerprint) => ({ fingerprint, thread })));
  const byFingerprint = groupBy(markers, ({ fingerprint }) => fingerprint);
  const threadsFor = (finding: Finding): ReviewThread[] =>
    allFingerprints(finding).flatMap((key) => byFingerprint.get(key)?.map(({ thread }) => thread) ?? []);
  // Findings whose thread has a suggestion go first, so that the suggestion keeps its lines and its place in the
  // comment.
  const suggests = (finding: Finding): number =>
    Number(threadsFor(finding).some((thread) => postedSuggestion(thread) !== undefined));

  const comments = new Map<ReviewThread, PlannedComment>();
  const unplaced: Finding[] = [];
  const kept = new Set<string>();
  for (const finding of sortBySeverity(findings).toSorted((a, b) => suggests(b) - suggests(a))) {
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
    const thread = open.find((candidate) => !needsNewComment(placer, finding, candidate));
    if (!thread) {
      unplaced.push(finding);
      continue;
    }
    const comment = comments.get(thread) ?? { findings: [] };
    addFinding(placer, comment, finding, suggestionForThread(placer, finding, thread));
    comments.set(thread, comment);
    kept.add(finding.fingerprint);
  }
  return { comments, unplaced, kept };
}

function planNewComments(placer: CommentPlacer, findings: readonly Finding[], room: number) {
  const planned: (PlannedComment & { anchor: Anchor })[] = [];
  let overCap = 0;
  for (const finding of sortBySeverity(findings)) {
    const suggestion = placer.suggestion(finding);
    const anchor = suggestion ?? placer.anchor(finding);
    if (!anchor) continue;
    // A comment can hold only one suggestion, and sits on the lines that the suggestion replaces.
    const shared = planned.find(
      (other) =>
        anchorsOverlap(other.anchor, anchor) && !(suggestion && other.suggestion) && mayJoinComment(other, finding),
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

function retirementReason(thread: ReviewThread, result: ScanResult, drafts: readonly DraftComment[]): string {
  if (isAbout(thread, result.findings)) return REPLACED;
  if (isAbout(thread, result.preexisting)) return 'Now in the base branch too';
  // The thread still has an anchor only if its lines are unchanged. Then another finding may have taken its place, or
  // an ignore comment may have silenced it.
  const { anchor } = thread;
  if (anchor && drafts.some((draft) => anchorsOverlap(draft.anchor, anchor))) return REPLACED;
  return anchor ? 'Fixed or ignored' : 'Fixed';
}

const postedSuggestion = ({ body }: ReviewThread): string | undefined =>
  /^(`{3,})suggestion\n([^]*?)^\1$/m.exec(body)?.[2];

/** A comment cannot be moved. If the fix no longer fits its lines, this is undefined and the comment shows a diff. */
const suggestionForThread = (
  placer: CommentPlacer,
  finding: Finding,
  { anchor }: ReviewThread,
): Suggestion | undefined => anchor && placer.suggestion(finding, anchor);

/**
 * True if the fix no longer fits the thread's lines and differs from what was posted. A new comment then gives the
 * author a suggestion that can be committed.
 */
function needsNewComment(placer: CommentPlacer, finding: Finding, thread: ReviewThread): boolean {
  // If it is unknown whether the thread is resolved, a person may have dismissed it, so it is not posted again.
  if (thread.resolved === undefined || suggestionForThread(placer, finding, thread)) return false;
  const posted = postedSuggestion(thread);
  const elsewhere = placer.suggestion(finding);
  return elsewhere !== undefined && posted !== undefined && !posted.includes(elsewhere.lines.join('\n'));
}

/** Keeps the heading, so that replies still make sense, and drops the suggestion. */
function buildRetirement(thread: ReviewThread, reason: string): ThreadEdit {
  const [heading] = thread.body.trim().split('\n');
  return { thread, fingerprints: thread.fingerprints, body: `${RETIRED}\n${reason}: ${heading}` };
}
