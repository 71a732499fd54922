import { context } from '@actions/github';
import { vetted } from '../../scan/fixes.ts';
import { scan } from '../../scan/scan.ts';
import { followBranch } from '../follow-up/of-branch.ts';
import { type Job, nothingToDo, type Outcome, scannedAt } from '../job.ts';
import { isOwnBranch } from '../names.ts';
import { requestForCommit } from '../scan-request.ts';

/** A push, a schedule or a manual run: the whole commit is scanned. */
export async function onBranch(job: Job): Promise<Outcome> {
  if (context.payload.deleted) return nothingToDo('The branch was deleted.');
  const request = await requestForCommit(job, context.sha);
  const result = await vetted(await scan(request));
  const scanned = scannedAt(job, context.sha, request, result);

  const branch = /^refs\/heads\/(.+)$/s.exec(context.ref)?.[1];
  if (branch === undefined || isOwnBranch(branch) || job.inputs.followUp === 'none') return { scanned, notes: [] };
  const { url, notes } = await followBranch(job, { ref: branch, sha: context.sha }, request, result);
  return { scanned, notes, followUpUrl: url };
}
