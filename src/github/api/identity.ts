import type { Octokit } from '@octokit/rest';
import { once } from '../../text/once.ts';
import { goOn } from '../log.ts';
import { isRefusal } from './errors.ts';

const WORKFLOW_LOGIN = 'github-actions[bot]';

interface Repo {
  readonly owner: string;
  readonly repo: string;
}

/** Whether the author of something in pull request `number` is this token. */
export type IsSelf = (author: { readonly login: string } | null | undefined, number: number) => Promise<boolean>;

export function selfTest(octokit: Octokit, repo: Repo): IsSelf {
  const stated = once(() => statedLogin(octokit));
  let shown: Promise<string | undefined> | undefined;
  return async (author, number) => {
    if (!author) return false;
    const login = await stated();
    if (login !== undefined) return author.login === login;
    if (author.login === WORKFLOW_LOGIN) return true;
    return author.login.endsWith('[bot]') && author.login === (await (shown ??= shownLogin(octokit, repo, number)));
  };
}

/** GraphQL knows every kind of token. `GET /user` knows only a person's, and refuses that of an App or a workflow. */
async function statedLogin(octokit: Octokit): Promise<string | undefined> {
  const answer = await octokit
    .graphql<{ viewer: { login: string } | null }>('query { viewer { login } }')
    .catch(goOn('GraphQL did not say whose token this is.'));
  if (answer?.viewer) return answer.viewer.login;
  try {
    return (await octokit.users.getAuthenticated()).data.login;
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}

/** REST names an App only as the author of what it writes, and a reaction is the write that notifies nobody. */
async function shownLogin(octokit: Octokit, repo: Repo, number: number): Promise<string | undefined> {
  const issue = { ...repo, issue_number: number };
  const reaction = await octokit.reactions
    .createForIssue({ ...issue, content: 'eyes' })
    .catch(goOn('A reaction did not show whose token this is.'));
  // With 200 it was there already.
  if (reaction?.status === 201) {
    await octokit.reactions
      .deleteForIssue({ ...issue, reaction_id: reaction.data.id })
      .catch(goOn('A reaction was not taken back.'));
  }
  return reaction?.data.user?.login;
}
