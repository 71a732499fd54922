import { context } from '@actions/github';
import * as z from 'zod/mini';
import { shouldFail } from '../../findings/finding.ts';
import { UsageError } from '../../product.ts';
import { code, formatList } from '../../text/prose.ts';
import { parsePull, type PullRequest } from '../api/pulls.ts';
import { type Job, nothingToDo, type JobOutcome, toScannedCommit } from '../job.ts';
import { requestForChange } from '../scan-request.ts';
import { onBranch } from './branch.ts';
import { onComment } from './comment.ts';
import { onPull } from './pull.ts';

const readEventPull = ({ github }: Job): PullRequest => parsePull(github, context.payload.pull_request);

const HANDLERS = new Map<string, (job: Job) => Promise<JobOutcome>>([
  ['pull_request', (job) => onPull(job, readEventPull(job), { trustsHead: true })],
  ['pull_request_target', (job) => onPull(job, readEventPull(job), { trustsHead: false })],
  ['workflow_run', onWorkflowRun],
  ['issue_comment', onComment],
  ['merge_group', onMergeGroup],
  ['push', onBranch],
  ['schedule', onBranch],
  ['workflow_dispatch', onBranch],
]);

export function handleEvent(job: Job): Promise<JobOutcome> {
  const handler = HANDLERS.get(context.eventName);
  if (handler) return handler(job);
  const known = formatList([...HANDLERS.keys()].map(code), 'or', HANDLERS.size);
  throw new UsageError(`The event ${code(context.eventName)} is not supported. Run the workflow on ${known}.`);
}

const workflowRun = z.object({
  event: z.string(),
  head_sha: z.string(),
  head_repository: z.nullish(z.object({ full_name: z.string() })),
});

/** The payload names no pull request for a fork, so it is looked up. Nothing that the other run made is used. */
async function onWorkflowRun(job: Job): Promise<JobOutcome> {
  const { event, head_sha: sha, head_repository: repository } = workflowRun.parse(context.payload.workflow_run);
  if (!event.startsWith('pull_request')) return nothingToDo('The run that ended was not for a pull request.');
  if (!repository) return nothingToDo("The pull request's repository is gone.");

  const { octokit, repo } = job.github;
  const open = await octokit.paginate(octokit.pulls.list, { ...repo, state: 'open', per_page: 100 });
  // One commit can be proposed to several base branches, and the payload does not say for which the run was.
  const outcomes: JobOutcome[] = [];
  for (const pull of open.filter(({ head }) => head.sha === sha && head.repo?.full_name === repository.full_name)) {
    outcomes.push(await onPull(job, parsePull(job.github, pull), { trustsHead: false }));
  }
  const failing = outcomes.find(({ scanned }) => scanned && shouldFail(scanned.result.findings, scanned.failOn));
  return failing ?? outcomes[0] ?? nothingToDo('No open pull request has that commit as its head any more.');
}

const mergeGroup = z.object({ base_sha: z.string(), head_sha: z.string() });

/** A merge queue has no pull request to comment on, so the findings only decide the job's status and summary. */
async function onMergeGroup(job: Job): Promise<JobOutcome> {
  const { base_sha: base, head_sha: head } = mergeGroup.parse(context.payload.merge_group);
  const request = await requestForChange(job, { base, head, trustsHead: true });
  return { scanned: toScannedCommit(job, head, request, await job.scanner.scan(request)), notes: [] };
}
