import { vetted } from '../../scan/fixes.ts';
import { scan } from '../../scan/scan.ts';
import { explain, isRefusal } from '../api/errors.ts';
import { type ChangedFile, getPull, listFiles, type Pull } from '../api/pulls.ts';
import { readAsked } from '../commands.ts';
import { NO_DELIVERY } from '../follow-up/deliver.ts';
import { followClosedPull, prepareForPull } from '../follow-up/of-pull.ts';
import { type Job, nothingToDo, type Outcome, scannedAt } from '../job.ts';
import { goOn, warn } from '../log.ts';
import { postReview, prepareReview } from '../review/post.ts';
import { requestForChange } from '../scan-request.ts';

const MOVED = 'The pull request moved on during this run, so nothing was written. The next run takes it from here.';

export async function onPull(job: Job, pull: Pull, { trustsHead }: { trustsHead: boolean }): Promise<Outcome> {
  if (pull.state !== 'open') {
    const { url, notes } = await followClosedPull(job, pull);
    return notes.length > 0 ? { notes, followUpUrl: url } : nothingToDo('The pull request is closed.');
  }

  const notes: string[] = [];
  const files = await filesOf(job, pull, notes);
  const asked = await readAsked(job, pull.number).catch(goOn('Earlier commands could not be read.'));
  // `base.sha` is the base's tip at the pull request's last push, and the base's config may have changed since.
  const base = (await job.commits.tipOf(pull.base.ref)) ?? pull.base.sha;
  const request = {
    ...(await requestForChange(job, { base, head: pull.head.sha, trustsHead, files })),
    importCoreDns: asked?.commands.has('import coredns'),
  };
  const result = await vetted(await scan(request));
  const scanned = scannedAt(job, pull.head.sha, request, result);

  // From here on, no failure may cost the verdict.
  let followUp = NO_DELIVERY;
  try {
    const deliverFollowUp = await prepareForPull(job, pull, asked, request, result);
    const prepared = await prepareReview(job, { pull, result, files }, request);
    const now = await getPull(job.github, pull.number);
    if (now.head.sha !== pull.head.sha || now.state !== 'open') return { ...nothingToDo(MOVED), scanned };
    followUp = await deliverFollowUp();
    notes.push(...followUp.notes);
    await postReview(job, { pull, result, files, notes, followUpUrl: followUp.url }, prepared);
    return { scanned: { ...scanned, posted: true }, notes, followUpUrl: followUp.url };
  } catch (error) {
    notes.push(warn(`The findings could not be posted, and are in this job's summary. ${whyNot(error, pull)}`));
    return { scanned, notes, followUpUrl: followUp.url };
  }
}

/** The scan does not depend on this list: without it, findings only lose their place in the diff. */
async function filesOf(job: Job, pull: Pull, notes: string[]): Promise<ChangedFile[]> {
  try {
    return await listFiles(job.github, pull.number);
  } catch (error) {
    if (!isRefusal(error)) notes.push(warn(`GitHub gave no diff to comment on. ${explain(error)}`));
    return [];
  }
}

const whyNot = (error: unknown, { fromFork }: Pull): string =>
  fromFork && isRefusal(error)
    ? 'For a fork, `pull_request` gives a read-only token. To comment, add a workflow on `workflow_run` with `pull-requests: write`.'
    : explain(error);
