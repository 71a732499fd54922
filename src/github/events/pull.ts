import { explainError, isPermissionDenied } from '../api/errors.ts';
import { type ChangedFile, getPull, listChangedFiles, type PullRequest } from '../api/pulls.ts';
import { readRequestedCommands } from '../commands.ts';
import { combineOutcomes, NO_FOLLOW_UP } from '../follow-up/publish.ts';
import { handleClosedPullUpgrade, updatePullUpgrade } from '../follow-up/upgrade.ts';
import { handleClosedPull, preparePullFollowUp } from '../follow-up/for-pull.ts';
import { type Job, nothingToDo, type JobOutcome, toScannedCommit } from '../job.ts';
import { logAndContinue, warn } from '../log.ts';
import { postReview, prepareReview } from '../review/post.ts';
import { requestForChange } from '../scan-request.ts';

const MOVED = 'The pull request moved on during this run, so nothing was written. The next run takes it from here.';

export async function onPull(
  job: Job,
  pull: PullRequest,
  { trustsHead }: { trustsHead: boolean },
): Promise<JobOutcome> {
  if (pull.state !== 'open') {
    const { url, notes } = combineOutcomes(await handleClosedPull(job, pull), await handleClosedPullUpgrade(job, pull));
    return notes.length > 0 ? { notes, followUpUrl: url } : nothingToDo('The pull request is closed.');
  }

  const notes: string[] = [];
  const files = await tryListChangedFiles(job, pull, notes);
  const requested = await readRequestedCommands(job, pull.number).catch(
    logAndContinue('Earlier commands could not be read.'),
  );
  // `base.sha` is the base's tip at the pull request's last push, and the base's config may have changed since.
  const base = (await job.commits.fetchBranchTip(pull.base.ref)) ?? pull.base.sha;
  const request = {
    ...(await requestForChange(job, { base, head: pull.head.sha, trustsHead, files })),
    importCoreDns: requested?.commands.has('import coredns'),
  };
  const result = await job.scanner.scan(request);
  const scanned = toScannedCommit(job, pull.head.sha, request, result);

  // A failure to post must not lose the scan's result, which decides the job's status.
  let followUp = NO_FOLLOW_UP;
  try {
    const deliverFollowUp = await preparePullFollowUp(job, pull, requested, request, result);
    const prepared = await prepareReview(job, { pull, result, files }, request);
    const now = await getPull(job.github, pull.number);
    if (now.head.sha !== pull.head.sha || now.state !== 'open') return { ...nothingToDo(MOVED), scanned };
    followUp = await deliverFollowUp();
    const fixesUrl = followUp.url;
    followUp = combineOutcomes(followUp, await updatePullUpgrade(job, pull, requested?.upgrade, request));
    notes.push(...followUp.notes);
    await postReview(job, { pull, result, files, notes, followUpUrl: fixesUrl }, prepared);
    return { scanned: { ...scanned, posted: true }, notes, followUpUrl: followUp.url };
  } catch (error) {
    notes.push(
      warn(`The findings could not be posted, and are in this job's summary. ${explainPostFailure(error, pull)}`),
    );
    return { scanned, notes, followUpUrl: followUp.url };
  }
}

/** The scan does not depend on this list: without it, findings only lose their place in the diff. */
async function tryListChangedFiles(job: Job, pull: PullRequest, notes: string[]): Promise<ChangedFile[]> {
  try {
    return await listChangedFiles(job.github, pull.number);
  } catch (error) {
    if (!isPermissionDenied(error)) notes.push(warn(`GitHub gave no diff to comment on. ${explainError(error)}`));
    return [];
  }
}

const explainPostFailure = (error: unknown, { fromFork }: PullRequest): string =>
  fromFork && isPermissionDenied(error)
    ? 'For a fork, `pull_request` gives a read-only token. To comment, add a workflow on `workflow_run` with `pull-requests: write`.'
    : explainError(error);
