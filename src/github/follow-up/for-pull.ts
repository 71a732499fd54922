import type { ScanRequest, ScanResult } from '../../api.ts';
import type { PullRequest } from '../api/pulls.ts';
import { type RequestedCommands, readRequestedCommands } from '../commands.ts';
import type { Job } from '../job.ts';
import { followUpBranchForPull, isFollowUpBranch } from '../names.ts';
import { requestAfterMerge } from '../scan-request.ts';
import {
  publishFollowUp,
  type FollowUpOutcome,
  NO_FOLLOW_UP,
  reportFollowUpFailure,
  withdrawFollowUpAndBranch,
} from './publish.ts';
import { hasImportFix, type FixProposal, proposeFixes, type FindingFilter } from './proposal.ts';
import { createFixedByCheck, type FollowUp, listFollowUps, findOpenFollowUp } from './pulls.ts';
import { formatPatchNote } from './text.ts';

const FORK_NOTE = "The workflow's token cannot write to a fork, so there is no follow-up pull request.";
const COMMENTS_UNREAD_NOTE =
  "This run could not read the pull request's comments, so it left the follow-up pull request alone.";

/** Works out the fixes, which takes time, and gives back the step that writes them. */
export async function preparePullFollowUp(
  job: Job,
  pull: PullRequest,
  requested: RequestedCommands | undefined,
  request: ScanRequest,
  result: ScanResult,
): Promise<() => Promise<FollowUpOutcome>> {
  const { followUp } = job.inputs;
  const commanded = requested !== undefined && requested.commands.size > 0;
  if ((followUp === 'none' && !commanded) || isFollowUpBranch(pull.head.ref)) return async () => NO_FOLLOW_UP;

  const everything = followUp === 'all' || requested?.commands.has('fix');
  // Findings that the base has too are fixed only on a command. Otherwise each pull request that touches the module
  // would get its own follow-up for the same old fault.
  const skipped = new Set(commanded ? [] : result.preexisting.map(({ fingerprint }) => fingerprint));
  const shouldFix: FindingFilter = (finding) =>
    !skipped.has(finding.fingerprint) && (everything || hasImportFix(finding));
  let proposal: FixProposal;
  try {
    proposal = await proposeFixes(job, request, result, shouldFix);
  } catch (error) {
    return async () => reportFollowUpFailure(error);
  }
  // If the commands could not be read, updating the follow-up could remove fixes that somebody asked for.
  if (pull.fromFork || !requested) {
    const why = pull.fromFork ? FORK_NOTE : COMMENTS_UNREAD_NOTE;
    return async () => (proposal.files.size > 0 ? { notes: [why, formatPatchNote(proposal)] } : NO_FOLLOW_UP);
  }
  return () =>
    publishPullFollowUp(job, pull, requested, proposal).catch((error: unknown) =>
      reportFollowUpFailure(error, proposal),
    );
}

async function publishPullFollowUp(
  job: Job,
  pull: PullRequest,
  requested: RequestedCommands,
  proposal: FixProposal,
): Promise<FollowUpOutcome> {
  const branch = followUpBranchForPull(job.inputs.name, pull.number);
  const history = await listFollowUps(job, branch);
  const [latest] = history;
  const requestedSinceClosing = (requested.at ?? '') > (latest?.closedAt ?? '');
  if (latest?.state === 'declined' && !findOpenFollowUp(history) && !requestedSinceClosing) {
    const note = `${latest.url} was closed, so no other follow-up is opened unless a comment command asks for one.`;
    return proposal.files.size > 0 ? { notes: [note] } : NO_FOLLOW_UP;
  }
  return publishFollowUp(job, { branch, base: pull.head, parent: pull.number, history }, proposal);
}

/**
 * When a pull request is merged, its follow-up is rebuilt on the base branch. When it is closed, so is the follow-up.
 */
export async function handleClosedPull(job: Job, pull: PullRequest): Promise<FollowUpOutcome> {
  if (pull.fromFork) return NO_FOLLOW_UP;
  try {
    const branch = followUpBranchForPull(job.inputs.name, pull.number);
    const history = await listFollowUps(job, branch);
    const open = findOpenFollowUp(history);
    if (!open) return NO_FOLLOW_UP;
    if (pull.state === 'merged') return await recreateFollowUpAfterMerge(job, pull, open);
    return await withdrawFollowUpAndBranch(
      job,
      { branch, history },
      `#${pull.number} was closed without being merged.`,
    );
  } catch (error) {
    return reportFollowUpFailure(error);
  }
}

/**
 * Rebuilds a follow-up on the branch that its parent was merged into. Changing the follow-up's base is not enough:
 * after a squash merge, it would still carry the parent's original commits.
 */
export async function recreateFollowUpAfterMerge(
  job: Job,
  parent: PullRequest,
  followUp: FollowUp,
): Promise<FollowUpOutcome> {
  const sha = await job.commits.fetchBranchTip(parent.base.ref);
  if (!sha) return NO_FOLLOW_UP;
  const requested = await readRequestedCommands(job, parent.number);
  const request = {
    ...(await requestAfterMerge(job, parent, sha)),
    importCoreDns: requested.commands.has('import coredns'),
  };
  const proposal = await proposeFixes(job, request, await job.scanner.scan(request), createFixedByCheck([followUp]));
  const base = { ref: parent.base.ref, sha };
  return publishFollowUp(job, { branch: followUp.branch, base, parent: parent.number, history: [followUp] }, proposal);
}
