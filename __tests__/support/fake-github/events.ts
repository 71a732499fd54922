import type { FakeGitHub } from './github.ts';
import type { Comment, Pull } from './pull.ts';

/** What the runner knows when a job starts. */
export interface WorkflowEvent {
  github: FakeGitHub;
  name: string;
  payload: object;
  ref: string;
  /** GITHUB_SHA: what a checkout step would check out. */
  sha: string;
}

const onDefaultBranch = (github: FakeGitHub, name: string, payload: object): WorkflowEvent => ({
  github,
  name,
  payload,
  ref: 'refs/heads/main',
  sha: github.tip('main') as string,
});

const pullPayload = (pull: Pull) => ({ action: pull.closed ? 'closed' : 'synchronize', pull_request: pull.toJSON() });

export const pullRequest = (pull: Pull): WorkflowEvent => ({
  github: pull.github,
  name: 'pull_request',
  payload: pullPayload(pull),
  ref: `refs/pull/${pull.number}/merge`,
  sha: pull.github.git.merge(pull.baseTip, pull.head),
});

export const pullRequestTarget = (pull: Pull) => onDefaultBranch(pull.github, 'pull_request_target', pullPayload(pull));

export const workflowRun = (pull: Pull, event = 'pull_request') =>
  onDefaultBranch(pull.github, 'workflow_run', {
    action: 'completed',
    workflow_run: {
      event,
      head_sha: pull.head,
      head_branch: pull.branch,
      head_repository: pull.toJSON().head.repo,
      pull_requests: [],
    },
  });

export const issueComment = (pull: Pull, { id, author, body }: Comment, action = 'created') =>
  onDefaultBranch(pull.github, 'issue_comment', {
    action,
    issue: { number: pull.number, pull_request: { html_url: pull.url } },
    comment: {
      id,
      body,
      author_association: 'MEMBER',
      user: { login: author, type: author.endsWith('[bot]') ? 'Bot' : 'User' },
    },
  });

export function mergeGroup(pull: Pull): WorkflowEvent {
  const sha = pull.github.git.merge(pull.baseTip, pull.head);
  const ref = `refs/heads/gh-readonly-queue/${pull.base}/pr-${pull.number}`;
  const payload = { action: 'checks_requested', merge_group: { base_sha: pull.baseTip, head_sha: sha, head_ref: ref } };
  return { github: pull.github, name: 'merge_group', payload, ref, sha };
}

/** `push`, `schedule` or `workflow_dispatch`. */
export const onBranch = (github: FakeGitHub, name = 'push', branch = 'main'): WorkflowEvent => ({
  github,
  name,
  payload: {},
  ref: `refs/heads/${branch}`,
  sha: github.tip(branch) as string,
});
