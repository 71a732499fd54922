import { PRODUCT } from '../../product.ts';
import { summary } from '../../report/summary.ts';
import type { ScanResult } from '../../scan/types.ts';
import { counted } from '../../text/prose.ts';
import { linksAt } from '../api/client.ts';
import { createComment, editComment, findComment } from '../api/comments.ts';
import { createOnce } from '../api/create-once.ts';
import { explain, hasStatus, isOutage, unlessMissing } from '../api/errors.ts';
import { type ChangedFile, MOST_LISTED_FILES, type Pull } from '../api/pulls.ts';
import type { Job } from '../job.ts';
import { info, warn } from '../log.ts';
import { marked } from '../names.ts';
import { Diff } from './diff.ts';
import { type Draft, isRetired, MOST_OPEN_THREADS, planReview, type ReviewPlan } from './plan.ts';
import { editThread, listThreads, resolveThread } from './threads.ts';

const SUMMARY = 'summary';

export interface Review {
  readonly pull: Pull;
  readonly result: ScanResult;
  readonly files: readonly ChangedFile[];
  /** Paragraphs for the summary. */
  readonly notes: readonly string[];
  readonly followUpUrl?: string;
}

/** Brings the threads and the summary comment up to date. What gets no thread is shown whole in the summary. */
export async function postReview(job: Job, review: Review): Promise<void> {
  const { pull, result, files } = review;
  const plan = planReview(result, new Diff(files), await listThreads(job, pull.number));
  const inline = new Set(plan.kept);
  const notes = [...review.notes];

  await tendThreads(job, plan);
  try {
    await submit(job, review, plan.drafts);
    for (const { fingerprint } of plan.drafts) inline.add(fingerprint);
  } catch (error) {
    if (!hasStatus(error, 422) && !isOutage(error)) throw error;
    notes.push(warn(`The review could not be posted, so its findings are in this summary. ${whyRejected(error)}`));
  }

  if (plan.overCap > 0) {
    notes.push(
      `At most ${MOST_OPEN_THREADS} comments are open at a time, so ${counted(plan.overCap, 'finding')} got none.`,
    );
  }
  if (files.length >= MOST_LISTED_FILES) {
    notes.push(`All changed files were scanned, but GitHub takes comments on only ${MOST_LISTED_FILES} of them.`);
  }
  await postSummary(job, { ...review, notes }, inline);
}

async function tendThreads(job: Job, { updates, retirements }: ReviewPlan): Promise<void> {
  // A 404 here is a comment that somebody has just deleted.
  for (const { thread, body } of updates) await editThread(job, thread, body).catch(unlessMissing);
  let mayResolve = true;
  for (const { thread, body } of retirements) {
    await editThread(job, thread, body).catch(unlessMissing);
    mayResolve &&= await resolveThread(job, thread);
  }
  if (!mayResolve) info('Threads were marked as fixed and left open: resolving them takes `contents: write`.');
}

async function submit(job: Job, { pull, followUpUrl }: Review, drafts: readonly Draft[]): Promise<void> {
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
    comments: drafts.map(({ fingerprint, anchor: { path, first, last }, body }) => ({
      path,
      line: last,
      side: 'RIGHT',
      ...(first < last && { start_line: first, start_side: 'RIGHT' }),
      body: marked(name, fingerprint, body),
    })),
  };
  await createOnce<unknown>(
    (options) => octokit.pulls.createReview({ ...review, ...options }),
    async () => {
      // A review is stored whole or not at all, so one of its comments speaks for the rest.
      const threads = await listThreads(job, pull.number);
      return threads.find((thread) => thread.fingerprint === drafts[0]?.fingerprint && !isRetired(thread));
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
  const body = summary(result, { inline, notes, link, rest: 'the job summary' });
  if (existing) await editComment(job, existing, body);
  else if (result.findings.length > 0 || result.touchesAddons) await createComment(job, pull.number, SUMMARY, body);
}
