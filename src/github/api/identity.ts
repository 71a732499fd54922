import type { Octokit } from '@octokit/rest';
import { once } from '../../util/memoize.ts';
import { logAndContinue } from '../log.ts';
import { isPermissionDenied } from './errors.ts';

const WORKFLOW_LOGIN = 'github-actions[bot]';

interface Repo {
  readonly owner: string;
  readonly repo: string;
}

/** Whether the author of something in pull request `number` is this token. */
export type IsSelf = (author: { readonly login: string } | null | undefined, number: number) => Promise<boolean>;

export function createSelfCheck(octokit: Octokit, repo: Repo): IsSelf {
  const tokenLogin = once(() => fetchTokenLogin(octokit));
  let reactionLogin: Promise<string | undefined> | undefined;
  return async (author, number) => {
    if (!author) return false;
    const login = await tokenLogin();
    if (login !== undefined) return author.login === login;
    if (author.login === WORKFLOW_LOGIN) return true;
    return (
      author.login.endsWith('[bot]') &&
      author.login === (await (reactionLogin ??= discoverLoginByReaction(octokit, repo, number)))
    );
  };
}

/** GraphQL knows every kind of token. `GET /user` knows only a person's, and refuses that of an App or a workflow. */
async function fetchTokenLogin(octokit: Octokit): Promise<string | undefined> {
  const answer = await octokit
    .graphql<{ viewer: { login: string } | null }>('query { viewer { login } }')
    .catch(logAndContinue('GraphQL did not say whose token this is.'));
  if (answer?.viewer) return answer.viewer.login;
  try {
    return (await octokit.users.getAuthenticated()).data.login;
  } catch (error) {
    if (isPermissionDenied(error)) return undefined;
    throw error;
  }
}

/**
 * REST reveals an App's login only as the author of something. So this adds a reaction, which notifies nobody, reads
 * its author and removes it.
 */
async function discoverLoginByReaction(octokit: Octokit, repo: Repo, number: number): Promise<string | undefined> {
  const issue = { ...repo, issue_number: number };
  const reaction = await octokit.reactions
    .createForIssue({ ...issue, content: 'eyes' })
    .catch(logAndContinue('A reaction did not show whose token this is.'));
  // Status 200 means that the reaction existed already, so it is left alone.
  if (reaction?.status === 201) {
    await octokit.reactions
      .deleteForIssue({ ...issue, reaction_id: reaction.data.id })
      .catch(logAndContinue('A reaction was not taken back.'));
  }
  return reaction?.data.user?.login;
}
