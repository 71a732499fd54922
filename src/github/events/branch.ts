import { context } from '@actions/github';
import { updateBranchFollowUp } from '../follow-up/for-branch.ts';
import { combineOutcomes, NO_FOLLOW_UP } from '../follow-up/publish.ts';
import { updateBranchUpgrade } from '../follow-up/upgrade.ts';
import { type Job, nothingToDo, type JobOutcome, toScannedCommit } from '../job.ts';
import { isFollowUpBranch } from '../names.ts';
import { requestForCommit } from '../scan-request.ts';

/** A push, a schedule or a manual run: the whole commit is scanned. */
export async function onBranch(job: Job): Promise<JobOutcome> {
  if (context.payload.deleted) return nothingToDo('The branch was deleted.');
  const request = await requestForCommit(job, context.sha);
  const result = await job.scanner.scan(request);
  const scanned = toScannedCommit(job, context.sha, request, result);

  const branch = /^refs\/heads\/(.+)$/s.exec(context.ref)?.[1];
  if (branch === undefined || isFollowUpBranch(branch)) return { scanned, notes: [] };
  const { followUp, upgradeTo } = job.inputs;
  const base = { ref: branch, sha: context.sha };
  const { url, notes } = combineOutcomes(
    followUp === 'none' ? NO_FOLLOW_UP : await updateBranchFollowUp(job, base, request, result),
    upgradeTo === undefined ? NO_FOLLOW_UP : await updateBranchUpgrade(job, base, request, upgradeTo),
  );
  return { scanned, notes, followUpUrl: url };
}
