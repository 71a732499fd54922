import { PRODUCT } from '../../product.ts';
import { formatSummary } from '../../report/summary.ts';
import { sortBySeverity } from '../../report/wording.ts';
import type { ScanRequest, ScanResult } from '../../api.ts';
import { formatCount } from '../../text/prose.ts';
import { createLinkBuilder } from '../api/client.ts';
import { createComment, editComment, findComment } from '../api/comments.ts';
import { createOnce } from '../api/create-once.ts';
import { explainError, hasStatus, isRateLimit } from '../api/errors.ts';
import { type ChangedFile, MAX_LISTED_FILES, type PullRequest } from '../api/pulls.ts';
import type { Job } from '../job.ts';
import { info, warn } from '../log.ts';
import { addMarker, addMarkers } from '../names.ts';
import { PullRequestDiff } from './diff.ts';
import { type DraftComment, MAX_OPEN_THREADS, planReview, type ReviewPlan } from './plan.ts';
import { editsOneFile } from './placer.ts';
import { editThread, listThreads, resolveThread, type ReviewThread } from './threads.ts';

const SUMMARY = 'summary';
/** Keeps the summary of a clean change under 4,000 characters. The job summary has the whole lists. */
const COVERAGE_BYTES = 2800;

export interface Review {
  readonly pull: PullRequest;
  readonly result: ScanResult;
  readonly files: readonly ChangedFile[];
  /** Paragraphs for the summary. */
  readonly notes: readonly string[];
  readonly followUpUrl?: string;
}

/** The job's threads and what to do with them, or why they are not known. */
type PreparedReview =
  { readonly threads: readonly ReviewThread[]; readonly plan: ReviewPlan } | { readonly error: unknown };

/**
 * Does the slow reading and scanning ahead of `postReview`. The caller can then check that the head has not moved, and
 * write straight afterwards.
 */
export async function prepareReview(
  job: Job,
  { pull, result, files }: Pick<Review, 'pull' | 'result' | 'files'>,
  request: ScanRequest,
): Promise<PreparedReview> {
  try {
    const candidates = sortBySeverity(result.findings).filter(({ fix }) => fix && editsOneFile(fix));
    const conflictingFixes = await job.scanner.findConflictingFixes(request, result, candidates);
    const threads = await listThreads(job, pull.number);
    return { threads, plan: planReview(result, new PullRequestDiff(files), threads, conflictingFixes) };
  } catch (error) {
    return { error };
  }
}

/** Brings the threads and the summary comment up to date. What gets no thread is shown whole in the summary. */
export async function postReview(job: Job, review: Review, prepared: PreparedReview): Promise<void> {
  const notes = [...review.notes];
  const inline = new Set<string>();
  try {
    if ('error' in prepared) throw prepared.error;
    const { threads, plan } = prepared;
    for (const fingerprint of await updateThreads(job, plan)) inline.add(fingerprint);
    await submitReview(job, review, plan.drafts, threads);
    for (const fingerprint of plan.drafts.flatMap((draft) => draft.fingerprints)) inline.add(fingerprint);
    if (plan.overCap > 0) {
      const rest = formatCount(plan.overCap, 'finding is', 'findings are');
      notes.push(`At most ${MAX_OPEN_THREADS} review comments are open at a time, so ${rest} only in this summary.`);
    }
  } catch (error) {
    // Posting the summary comment would fail in the same way.
    if (hasStatus(error, 403) || isRateLimit(error)) throw error;
    if (review.result.findings.length > 0) {
      notes.push(
        warn(`The review could not be posted, so its findings are in this summary. ${explainReviewRejection(error)}`),
      );
    }
  }

  if (review.files.length >= MAX_LISTED_FILES) {
    notes.push(`All changed files were scanned, but GitHub takes comments on only ${MAX_LISTED_FILES} of them.`);
  }
  await postSummary(job, { ...review, notes }, inline);
}

/** Edits and resolves existing threads. Returns the fingerprints of the findings whose threads are now up to date. */
async function updateThreads(job: Job, { kept, updates, retirements }: ReviewPlan): Promise<Set<string>> {
  const current = new Set(kept);
  for (const update of updates) {
    if (!(await editThread(job, update))) for (const fingerprint of update.fingerprints) current.delete(fingerprint);
  }
  let mayResolve = true;
  for (const retirement of retirements) {
    // A thread is resolved only after it is marked as retired. Without the mark, a later run would take it for one that
    // a person dismissed, and would never post the finding again.
    if (await editThread(job, retirement)) mayResolve &&= await resolveThread(job, retirement.thread);
  }
  if (!mayResolve) info('Threads were marked as fixed and left open: resolving them takes `contents: write`.');
  return current;
}

async function submitReview(
  job: Job,
  { pull, followUpUrl }: Review,
  drafts: readonly DraftComment[],
  earlier: readonly ReviewThread[],
): Promise<void> {
  if (drafts.length === 0) return;
  const { octokit, repo } = job.github;
  const { name } = job.inputs;
  const followUp = followUpUrl ? ` Fixes are ready to merge in ${followUpUrl}.` : '';
  const review = {
    ...repo,
    pull_number: pull.number,
    commit_id: pull.head.sha,
    event: 'COMMENT' as const,
    body: addMarker(name, 'review', `${PRODUCT} has ${formatCount(drafts.length, 'new comment')}.${followUp}`),
    comments: drafts.map(({ fingerprints, anchor: { path, first, last }, body }) => ({
      path,
      line: last,
      side: 'RIGHT',
      ...(first < last && { start_line: first, start_side: 'RIGHT' }),
      body: addMarkers(name, fingerprints, body),
    })),
  };
  await createOnce<unknown>(
    (options) => octokit.pulls.createReview({ ...review, ...options }),
    async () => {
      // GitHub stores a review whole or not at all, so finding its first comment shows that it was posted.
      const old = new Set(earlier.map(({ commentId }) => commentId));
      const threads = await listThreads(job, pull.number);
      return threads.find(
        ({ fingerprints, commentId }) => fingerprints[0] === drafts[0]?.fingerprints[0] && !old.has(commentId),
      );
    },
  );
}

function explainReviewRejection(error: unknown): string {
  if (!/pending review/i.test(String(error))) return explainError(error);
  return 'The account behind `github-token` has a pending review here: submit or delete it, then run the job again.';
}

async function postSummary(job: Job, { pull, result, notes }: Review, inline: ReadonlySet<string>): Promise<void> {
  const existing = await findComment(job, pull.number, SUMMARY);
  const link = createLinkBuilder(job.github, pull.head.sha);
  const body = formatSummary(result, { inline, notes, link, coverageLimit: COVERAGE_BYTES, rest: 'the job summary' });
  if (existing) await editComment(job, existing, body);
  else if (result.findings.length > 0 || result.touchesAddons) await createComment(job, pull.number, SUMMARY, body);
}
