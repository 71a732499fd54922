import { context } from '@actions/github';
import * as z from 'zod/mini';
import { paragraphs } from '../../report/markdown.ts';
import { code } from '../../text/prose.ts';
import { createComment, editComment, findComment } from '../api/comments.ts';
import { unlessMissing } from '../api/errors.ts';
import { getPull } from '../api/pulls.ts';
import { answerKey, type Command, parseCommand, USAGE } from '../commands.ts';
import { type Job, nothingToDo, type Outcome } from '../job.ts';
import { goOn } from '../log.ts';
import { isOwnBranch } from '../names.ts';
import { onPull } from './pull.ts';

const commentEvent = z.object({
  action: z.string(),
  issue: z.object({ number: z.number(), pull_request: z.optional(z.unknown()) }),
  comment: z.object({ id: z.number(), body: z.string(), user: z.object({ login: z.string(), type: z.string() }) }),
});

const NOTHING_TO_FIX: Record<Command, string> = {
  fix: 'There is nothing to fix: no finding here has an automatic fix.',
  'import coredns': 'There is nothing to import: the modules that this pull request affects need no CoreDNS import.',
};

export async function onComment(job: Job): Promise<Outcome> {
  const { action, issue, comment } = commentEvent.parse(context.payload);
  const command = parseCommand(comment.body);
  if (action !== 'created' || !issue.pull_request || !command || comment.user.type === 'Bot') {
    return nothingToDo('The comment is not a new command on a pull request.');
  }
  const react = (content: 'eyes' | 'confused' | '-1'): Promise<unknown> =>
    job.github.octokit.reactions
      .createForIssueComment({ ...job.github.repo, comment_id: comment.id, content })
      .catch(goOn('The command got no reaction.'));

  if (!(await mayWrite(job, comment.user.login))) {
    await react('-1');
    return nothingToDo(`Commands need write access, which ${code(comment.user.login)} does not have.`);
  }
  await react(command === 'unknown' ? 'confused' : 'eyes');

  // The answer goes first: it keeps the command in force even if this run is cancelled or the branch moves.
  const key = answerKey(command, comment.id);
  const opening =
    command === 'unknown' ? `That is not a command. ${USAGE}` : 'Working on it. This holds for every later push too.';
  const answer = (await findComment(job, issue.number, key)) ?? (await createComment(job, issue.number, key, opening));
  if (command === 'unknown') return nothingToDo(opening);

  const reply = (body: string): Promise<void> =>
    editComment(job, answer, body).catch(goOn('The answer to the command was not brought up to date.'));
  try {
    const outcome = await obey(job, issue.number);
    await reply(paragraphs(outcome.notes) || NOTHING_TO_FIX[command]);
    return outcome;
  } catch (error) {
    const log = `${job.github.url}/actions/runs/${context.runId}`;
    await reply(`This run failed, and [its log](${log}) says why. The request stands, and the next push tries again.`);
    throw error;
  }
}

/** `author_association` will not do: it hides private members, and knows nothing of roles. */
async function mayWrite({ github: { octokit, repo } }: Job, username: string): Promise<boolean> {
  const response = await octokit.repos.getCollaboratorPermissionLevel({ ...repo, username }).catch(unlessMissing);
  return ['admin', 'write'].includes(response?.data.permission ?? 'none');
}

async function obey(job: Job, number: number): Promise<Outcome> {
  const pull = await getPull(job.github, number);
  if (pull.state !== 'open') return nothingToDo('This pull request is closed, so there is nothing to fix in it.');
  if (isOwnBranch(pull.head.ref)) return nothingToDo('A follow-up gets no follow-up of its own.');
  const { scanned, ...outcome } = await onPull(job, pull, { trustsHead: !pull.fromFork });
  // This run belongs to the default branch, which findings in a pull request must not turn red.
  return { ...outcome, scanned: scanned && { ...scanned, failOn: 'never' } };
}
