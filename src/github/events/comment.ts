import { context } from '@actions/github';
import * as z from 'zod/mini';
import { joinParagraphs } from '../../report/markdown.ts';
import { code } from '../../text/prose.ts';
import { createComment, editComment, findComment } from '../api/comments.ts';
import { ignoreNotFound } from '../api/errors.ts';
import { getPull } from '../api/pulls.ts';
import { replyMarkerKey, type CommentCommand, parseCommand, COMMAND_USAGE } from '../commands.ts';
import { type Job, nothingToDo, type JobOutcome } from '../job.ts';
import { logAndContinue } from '../log.ts';
import { isFollowUpBranch } from '../names.ts';
import { onPull } from './pull.ts';

const commentEvent = z.object({
  action: z.string(),
  issue: z.object({ number: z.number(), pull_request: z.optional(z.unknown()) }),
  comment: z.object({ id: z.number(), body: z.string(), user: z.object({ login: z.string(), type: z.string() }) }),
});

const NOTHING_TO_FIX: Partial<Record<CommentCommand, string>> = {
  fix: 'There is nothing to fix: no finding here has an automatic fix.',
  'import coredns': 'There is nothing to import: the modules that this pull request affects need no CoreDNS import.',
};

export async function onComment(job: Job): Promise<JobOutcome> {
  const { action, issue, comment } = commentEvent.parse(context.payload);
  const command = parseCommand(comment.body);
  if (action !== 'created' || !issue.pull_request || !command || comment.user.type === 'Bot') {
    return nothingToDo('The comment is not a new command on a pull request.');
  }
  const react = (content: 'eyes' | 'confused' | '-1'): Promise<unknown> =>
    job.github.octokit.reactions
      .createForIssueComment({ ...job.github.repo, comment_id: comment.id, content })
      .catch(logAndContinue('The command got no reaction.'));

  if (!(await hasWriteAccess(job, comment.user.login))) {
    await react('-1');
    return nothingToDo(`Commands need write access, which ${code(comment.user.login)} does not have.`);
  }
  await react(command === 'unknown' ? 'confused' : 'eyes');

  // The reply is posted before the work, because it is the record of the command. Later runs then obey the command even
  // if this run is cancelled or the branch moves.
  const key = replyMarkerKey(command, comment.id);
  const opening =
    command === 'unknown'
      ? `That is not a command. ${COMMAND_USAGE}`
      : 'Working on it. This holds for every later push too.';
  const answer = (await findComment(job, issue.number, key)) ?? (await createComment(job, issue.number, key, opening));
  if (command === 'unknown') return nothingToDo(opening);

  const reply = (body: string): Promise<void> =>
    editComment(job, answer, body).catch(logAndContinue('The answer to the command was not brought up to date.'));
  try {
    const outcome = await runCommand(job, issue.number);
    await reply(joinParagraphs(outcome.notes) || (NOTHING_TO_FIX[command] ?? 'There is nothing to do.'));
    return outcome;
  } catch (error) {
    const log = `${job.github.url}/actions/runs/${context.runId}`;
    await reply(`This run failed, and [its log](${log}) says why. The request stands, and the next push tries again.`);
    throw error;
  }
}

/** `author_association` will not do: it hides private members, and knows nothing of roles. */
async function hasWriteAccess({ github: { octokit, repo } }: Job, username: string): Promise<boolean> {
  const response = await octokit.repos.getCollaboratorPermissionLevel({ ...repo, username }).catch(ignoreNotFound);
  return ['admin', 'write'].includes(response?.data.permission ?? 'none');
}

async function runCommand(job: Job, number: number): Promise<JobOutcome> {
  const pull = await getPull(job.github, number);
  if (pull.state !== 'open') return nothingToDo('This pull request is closed, so there is nothing to fix in it.');
  if (isFollowUpBranch(pull.head.ref)) return nothingToDo('A follow-up gets no follow-up of its own.');
  const { scanned, ...outcome } = await onPull(job, pull, { trustsHead: !pull.fromFork });
  // GitHub shows this run on the default branch, so a pull request's findings must not make it fail.
  return { ...outcome, scanned: scanned && { ...scanned, failOn: 'never' } };
}
