import { PRODUCT } from '../../product.ts';
import { summary } from '../../report/summary.ts';
import { bySeverity } from '../../report/wording.ts';
import { clashingFixes } from '../../scan/clashes.ts';
import type { ScanRequest, ScanResult } from '../../scan/types.ts';
import { counted } from '../../text/prose.ts';
import { linksAt } from '../api/client.ts';
import { createComment, editComment, findComment } from '../api/comments.ts';
import { createOnce } from '../api/create-once.ts';
import { explain, hasStatus, isRateLimit } from '../api/errors.ts';
import { type ChangedFile, MOST_LISTED_FILES, type Pull } from '../api/pulls.ts';
import type { Job } from '../job.ts';
import { info, warn } from '../log.ts';
import { marked, markedWithAll } from '../names.ts';
import { Diff } from './diff.ts';
import { type Draft, MOST_OPEN_THREADS, planReview, type ReviewPlan } from './plan.ts';
import { inOneFile } from './placer.ts';
import { editThread, listThreads, resolveThread, type Thread } from './threads.ts';

const SUMMARY = 'summary';
/** Keeps the summary of a clean change under 4,000 characters. The job summary has the whole lists. */
const COVERAGE_BYTES = 2800;

export interface Review {
  readonly pull: Pull;
  readonly result: ScanResult;
  readonly files: readonly ChangedFile[];
  /** Paragraphs for the summary. */
  readonly notes: readonly string[];
  readonly followUpUrl?: string;
}

/** The job's threads and what to do with them, or why they are not known. */
type Prepared = { readonly threads: readonly Thread[]; readonly plan: ReviewPlan } | { readonly error: unknown };

/** All the reading and scanning, so that the writes can closely follow the check that the head has not moved. */
export async function prepareReview(
  job: Job,
  { pull, result, files }: Pick<Review, 'pull' | 'result' | 'files'>,
  request: ScanRequest,
): Promise<Prepared> {
  try {
    const candidates = bySeverity(result.findings).filter(({ fix }) => fix && inOneFile(fix));
    const clashing = await clashingFixes(request, result, candidates);
    const threads = await listThreads(job, pull.number);
    return { threads, plan: planReview(result, new Diff(files), threads, clashing) };
  } catch (error) {
    return { error };
  }
}

/** Brings the threads and the summary comment up to date. What gets no thread is shown whole in the summary. */
export async function postReview(job: Job, review: Review, prepared: Prepared): Promise<void> {
  const notes = [...review.notes];
  const inline = new Set<string>();
  try {
    if ('error' in prepared) throw prepared.error;
    const { threads, plan } = prepared;
    for (const fingerprint of await tendThreads(job, plan)) inline.add(fingerprint);
    await submit(job, review, plan.drafts, threads);
    for (const fingerprint of plan.drafts.flatMap((draft) => draft.fingerprints)) inline.add(fingerprint);
    if (plan.overCap > 0) {
      const rest = counted(plan.overCap, 'finding is', 'findings are');
      notes.push(`At most ${MOST_OPEN_THREADS} review comments are open at a time, so ${rest} only in this summary.`);
    }
  } catch (error) {
    // The summary comment would meet the same answer.
    if (hasStatus(error, 403) || isRateLimit(error)) throw error;
    if (review.result.findings.length > 0) {
      notes.push(warn(`The review could not be posted, so its findings are in this summary. ${whyRejected(error)}`));
    }
  }

  if (review.files.length >= MOST_LISTED_FILES) {
    notes.push(`All changed files were scanned, but GitHub takes comments on only ${MOST_LISTED_FILES} of them.`);
  }
  await postSummary(job, { ...review, notes }, inline);
}

/** Gives the findings that a thread now shows as they are. */
async function tendThreads(job: Job, { kept, updates, retirements }: ReviewPlan): Promise<Set<string>> {
  const current = new Set(kept);
  for (const update of updates) {
    if (!(await editThread(job, update))) for (const fingerprint of update.fingerprints) current.delete(fingerprint);
  }
  let mayResolve = true;
  for (const retirement of retirements) {
    // Resolved but unmarked, it would pass for a person's doing, and its finding could never come back.
    if (await editThread(job, retirement)) mayResolve &&= await resolveThread(job, retirement.thread);
  }
  if (!mayResolve) info('Threads were marked as fixed and left open: resolving them takes `contents: write`.');
  return current;
}

async function submit(
  job: Job,
  { pull, followUpUrl }: Review,
  drafts: readonly Draft[],
  earlier: readonly Thread[],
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
    body: marked(name, 'review', `${PRODUCT} has ${counted(drafts.length, 'new comment')}.${followUp}`),
    comments: drafts.map(({ fingerprints, anchor: { path, first, last }, body }) => ({
      path,
      line: last,
      side: 'RIGHT',
      ...(first < last && { start_line: first, start_side: 'RIGHT' }),
      body: markedWithAll(name, fingerprints, body),
    })),
  };
  await createOnce<unknown>(
    (options) => octokit.pulls.createReview({ ...review, ...options }),
    async () => {
      // A review is stored whole or not at all, so one of its comments speaks for the rest.
      const old = new Set(earlier.map(({ commentId }) => commentId));
      const threads = await listThreads(job, pull.number);
      return threads.find(
        ({ fingerprints, commentId }) => fingerprints[0] === drafts[0]?.fingerprints[0] && !old.has(commentId),
      );
    },
  );
}

function whyRejected(error: unknown): string {
  if (!/pending review/i.test(String(error))) return explain(error);
  return 'The account behind `github-token` has a pending review here: submit or delete it, then run the job again.';
}

async function postSummary(job: Job, { pull, result, notes }: Review, inline: ReadonlySet<string>): Promise<void> {
  const existing = await findComment(job, pull.number, SUMMARY);
  const link = linksAt(job.github, pull.head.sha);
  const body = summary(result, { inline, notes, link, coverageLimit: COVERAGE_BYTES, rest: 'the job summary' });
  if (existing) await editComment(job, existing, body);
  else if (result.findings.length > 0 || result.touchesAddons) await createComment(job, pull.number, SUMMARY, body);
}
