import { context } from '@actions/github';
import { updateBranchFollowUp } from '../follow-up/for-branch.ts';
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
  if (branch === undefined || isFollowUpBranch(branch) || job.inputs.followUp === 'none') return { scanned, notes: [] };
  const { url, notes } = await updateBranchFollowUp(job, { ref: branch, sha: context.sha }, request, result);
  return { scanned, notes, followUpUrl: url };
}
