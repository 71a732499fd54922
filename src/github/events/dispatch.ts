import { context } from '@actions/github';
import * as z from 'zod/mini';
import { UsageError } from '../../product.ts';
import { scan } from '../../scan/scan.ts';
import { vetted } from '../../scan/fixes.ts';
import { code, listOf } from '../../text/prose.ts';
import { parsePull } from '../api/pulls.ts';
import { type Job, nothingToDo, type Outcome, scannedAt } from '../job.ts';
import { requestForChange } from '../scan-request.ts';
import { onBranch } from './branch.ts';
import { onComment } from './comment.ts';
import { onPull } from './pull.ts';

const HANDLERS = new Map<string, (job: Job) => Promise<Outcome>>([
  ['pull_request', (job) => onPull(job, parsePull(context.payload.pull_request), { trustsHead: true })],
  ['pull_request_target', (job) => onPull(job, parsePull(context.payload.pull_request), { trustsHead: false })],
  ['workflow_run', onWorkflowRun],
  ['issue_comment', onComment],
  ['merge_group', onMergeGroup],
  ['push', onBranch],
  ['schedule', onBranch],
  ['workflow_dispatch', onBranch],
]);

export function handleEvent(job: Job): Promise<Outcome> {
  const handler = HANDLERS.get(context.eventName);
  if (handler) return handler(job);
  const known = listOf([...HANDLERS.keys()].map(code), 'or', HANDLERS.size);
  throw new UsageError(`The event ${code(context.eventName)} is not supported. Run the workflow on ${known}.`);
}

const workflowRun = z.object({
  event: z.string(),
  head_sha: z.string(),
  head_branch: z.nullable(z.string()),
  head_repository: z.nullable(z.object({ full_name: z.string(), owner: z.object({ login: z.string() }) })),
});

/** The payload names no pull request for a fork, so it is looked up. Nothing that the other run made is used. */
async function onWorkflowRun(job: Job): Promise<Outcome> {
  const run = workflowRun.parse(context.payload.workflow_run);
  if (!run.event.startsWith('pull_request')) return nothingToDo('The run that ended was not for a pull request.');
  if (!run.head_repository || !run.head_branch) return nothingToDo("The pull request's branch is gone.");

  const { octokit, repo } = job.github;
  const { full_name: repository, owner } = run.head_repository;
  const head = `${owner.login}:${run.head_branch}`;
  const open = await octokit.paginate(octokit.pulls.list, { ...repo, state: 'open', head, per_page: 100 });
  const pull = open.find((other) => other.head.sha === run.head_sha && other.head.repo?.full_name === repository);
  if (!pull) return nothingToDo('No open pull request has that commit as its head any more.');
  return onPull(job, parsePull(pull), { trustsHead: false });
}

const mergeGroup = z.object({ base_sha: z.string(), head_sha: z.string() });

/** There is no pull request to write to: the verdict is all. */
async function onMergeGroup(job: Job): Promise<Outcome> {
  const { base_sha: base, head_sha: head } = mergeGroup.parse(context.payload.merge_group);
  const request = await requestForChange(job, { base, head, trustsHead: true });
  return { scanned: scannedAt(job, head, request, await vetted(await scan(request))), notes: [] };
}
