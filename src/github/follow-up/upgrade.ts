// The follow-up that holds the next stage of a Kubernetes upgrade. It has a branch of its own, beside that of the fixes.
import { ScanScope, type ScanRequest } from '../../api.ts';
import { UsageError } from '../../product.ts';
import { escapeMarkdown } from '../../report/markdown.ts';
import { buildUpgradeReport } from '../../report/upgrade/json.ts';
import { explainError } from '../api/errors.ts';
import type { PullRequest } from '../api/pulls.ts';
import { readRequestedCommands, type RequestedUpgrade } from '../commands.ts';
import type { Job } from '../job.ts';
import { warn } from '../log.ts';
import { isFollowUpBranch, upgradeBranchForBranch, upgradeBranchForPull } from '../names.ts';
import { requestForCommit } from '../scan-request.ts';
import { NO_FOLLOW_UP, publishCommit, withdrawFollowUpAndBranch, type FollowUpOutcome } from './publish.ts';
import { findOpenFollowUp, listFollowUps, type FollowUp } from './pulls.ts';
import { formatPlanNote, formatStageRecord, formatUpgradeText, holdsStage } from './upgrade-text.ts';

const MOVED = 'The branch moved on during this run, so no stage was written. The next run takes it from here.';

interface UpgradeTarget {
  readonly to: string;
  readonly branch: string;
  readonly base: { readonly ref: string; readonly sha: string };
  /** Why the latest follow-up, which has ended, rules out another with this stage. Undefined if it does not. */
  readonly explainHold: (latest: FollowUp, record: string) => string | undefined;
}

const reportFailure = (error: unknown): FollowUpOutcome => ({
  notes: [
    warn(
      error instanceof UsageError
        ? `There is no upgrade plan. ${escapeMarkdown(error.message)}`
        : `The upgrade's pull request could not be opened or updated. ${explainError(error)}`,
    ),
  ],
});

async function publishNextStage(job: Job, request: ScanRequest, target: UpgradeTarget): Promise<FollowUpOutcome> {
  const { branch, base } = target;
  const plan = await job.scanner.planUpgrade(request, { to: target.to });
  const report = buildUpgradeReport(plan);
  const withPlan = ({ url, notes }: FollowUpOutcome): FollowUpOutcome => ({
    url,
    notes: [...notes, formatPlanNote(plan, report)],
  });
  try {
    if ((await job.commits.fetchBranchTip(base.ref)) !== base.sha) return { notes: [MOVED] };
    let history = await listFollowUps(job, branch);
    if (plan.files.size === 0) {
      const state = report.clusters.some(({ stages }) => stages.length > 0)
        ? `The next step towards Kubernetes ${plan.to} needs a person.`
        : `The source has reached Kubernetes ${plan.to}.`;
      const { url, notes } = await withdrawFollowUpAndBranch(job, { branch, history }, state);
      return withPlan({ url, notes: notes.length > 0 ? notes : [state] });
    }

    const record = formatStageRecord(report);
    const open = findOpenFollowUp(history);
    // Somebody may have marked the open one as ready, or approved it. That must not carry over to another stage.
    if (open?.text && !holdsStage(open, record)) {
      const kept = await withdrawFollowUpAndBranch(job, { branch, history }, 'The upgrade has another next stage now.');
      if (kept.url) return kept;
      history = await listFollowUps(job, branch);
    }
    const hold = !open && history[0] && target.explainHold(history[0], record);
    if (hold) return withPlan({ notes: [hold] });

    const scope = new ScanScope(request);
    const outside = [...plan.files.keys()].filter((file) => !scope.includes(file));
    const text = formatUpgradeText(plan, report, base.ref, outside);
    const announce = (url: string): string => `The next stage towards Kubernetes ${plan.to} is in ${url}.`;
    return await publishCommit(job, { branch, base, history }, { files: plan.files, text, isDraft: true, announce });
  } catch (error) {
    return withPlan(reportFailure(error));
  }
}

/** For `upgrade-to`. A wrong version is the workflow's mistake, so it fails the job as any wrong input does. */
export const updateBranchUpgrade = (
  job: Job,
  base: UpgradeTarget['base'],
  request: ScanRequest,
  to: string,
): Promise<FollowUpOutcome> =>
  publishNextStage(job, request, {
    to,
    base,
    branch: upgradeBranchForBranch(job.inputs.name, base.ref),
    explainHold: (latest, record) =>
      latest.state === 'declined' && (!latest.text || holdsStage(latest, record))
        ? `${latest.url} was closed, so this stage is not proposed again. Reopen it to go on.`
        : undefined,
  });

/** For the comment command. The stage goes on top of the pull request's own changes. */
export async function updatePullUpgrade(
  job: Job,
  pull: PullRequest,
  requested: RequestedUpgrade | undefined,
  request: ScanRequest,
): Promise<FollowUpOutcome> {
  if (!requested || isFollowUpBranch(pull.head.ref)) return NO_FOLLOW_UP;
  const { to, at } = requested;
  try {
    if (pull.fromFork) {
      const plan = await job.scanner.planUpgrade(request, { to });
      const why = "The workflow's token cannot write to a fork, so the upgrade gets no pull request.";
      return { notes: [why, formatPlanNote(plan, buildUpgradeReport(plan))] };
    }
    return await publishNextStage(job, request, {
      to,
      base: pull.head,
      branch: upgradeBranchForPull(job.inputs.name, pull.number),
      explainHold({ state, url, closedAt }) {
        if (state === 'withdrawn' || at > (closedAt ?? '')) return undefined;
        // Two stages in one pull request would be applied as one.
        return state === 'merged'
          ? `This pull request holds the stage of ${url}. The next stage is opened when it is merged, or when the command is given again.`
          : `${url} was closed, so no other stage is opened unless the command is given again.`;
      },
    });
  } catch (error) {
    return reportFailure(error);
  }
}

/** When a pull request is merged, the upgrade that was asked for in it goes on from the base branch. */
export async function handleClosedPullUpgrade(job: Job, pull: PullRequest): Promise<FollowUpOutcome> {
  if (pull.fromFork || isFollowUpBranch(pull.head.ref)) return NO_FOLLOW_UP;
  try {
    const branch = upgradeBranchForPull(job.inputs.name, pull.number);
    const history = await listFollowUps(job, branch);
    const [latest] = history;
    if (!latest) return NO_FOLLOW_UP;
    const isMerged = pull.state === 'merged';
    const reason = `#${pull.number} was ${isMerged ? 'merged' : 'closed without being merged'}.`;
    const kept = await withdrawFollowUpAndBranch(job, { branch, history }, reason);
    if (kept.url || !isMerged || latest.state === 'declined') return kept;

    const { upgrade } = await readRequestedCommands(job, pull.number);
    const sha = await job.commits.fetchBranchTip(pull.base.ref);
    if (!upgrade || !sha) return NO_FOLLOW_UP;
    // The branch has one upgrade, and the workflow's own input decides where it leads.
    const to = job.inputs.upgradeTo ?? upgrade.to;
    return await updateBranchUpgrade(job, { ref: pull.base.ref, sha }, await requestForCommit(job, sha), to);
  } catch (error) {
    return reportFailure(error);
  }
}
