import type { ScanRequest, ScanResult } from '../../api.ts';
import { getPull, type PullRequest } from '../api/pulls.ts';
import type { Job } from '../job.ts';
import { followUpBranchForBranch, parseParentPullNumber } from '../names.ts';
import { combineOutcomes, publishFollowUp, type FollowUpOutcome, reportFollowUpFailure } from './publish.ts';
import { recreateFollowUpAfterMerge } from './for-pull.ts';
import { hasImportFix, type FixProposal, proposeFixes } from './proposal.ts';
import { createFixedByCheck, type FollowUp, listFollowUps } from './pulls.ts';

const MOVED = 'The branch moved on during this run, so nothing was written. The next run takes it from here.';

/**
 * Opens or updates the one follow-up of a branch. It leaves out the fixes of follow-ups that a person closed, and those
 * that another open follow-up proposes.
 */
export async function updateBranchFollowUp(
  job: Job,
  base: { readonly ref: string; readonly sha: string },
  request: ScanRequest,
  result: ScanResult,
): Promise<FollowUpOutcome> {
  const branch = followUpBranchForBranch(job.inputs.name, base.ref);
  let proposal: FixProposal | undefined;
  try {
    const history = await listFollowUps(job, branch);
    const inherited = await findInheritedFollowUps(job, base.ref);
    const declined = history.filter(({ state }) => state === 'declined');
    const isAlreadyProposed = createFixedByCheck([...declined, ...inherited.map(({ followUp }) => followUp)]);
    const everything = job.inputs.followUp === 'all';
    proposal = await proposeFixes(
      job,
      request,
      result,
      (finding) => (everything || hasImportFix(finding)) && !isAlreadyProposed(finding),
    );
    if ((await job.commits.fetchBranchTip(base.ref)) !== base.sha) return { notes: [MOVED] };

    const outcomes = [await publishFollowUp(job, { branch, base, history }, proposal)];
    for (const { parent, followUp } of inherited)
      outcomes.push(await recreateFollowUpAfterMerge(job, parent, followUp));
    return combineOutcomes(...outcomes);
  } catch (error) {
    return reportFollowUpFailure(error, proposal);
  }
}

/** The open follow-ups of pull requests that were merged into the branch. */
async function findInheritedFollowUps(
  job: Job,
  branch: string,
): Promise<{ parent: PullRequest; followUp: FollowUp }[]> {
  const inherited = [];
  for (const followUp of await listFollowUps(job)) {
    const number = followUp.text && parseParentPullNumber(job.inputs.name, followUp.branch);
    const parent = number ? await getPull(job.github, number) : undefined;
    if (parent?.state === 'merged' && parent.base.ref === branch) inherited.push({ parent, followUp });
  }
  return inherited;
}
