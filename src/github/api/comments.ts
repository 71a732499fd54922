import type { Job } from '../job.ts';
import { addMarker, parseMarker } from '../names.ts';
import { createOnce } from './create-once.ts';

/** A comment of this job in a pull request's conversation. */
export interface OwnComment {
  readonly id: number;
  readonly key: string;
  /** Without the marker. */
  readonly body: string;
  readonly createdAt: string;
}

/** Anyone can paste a marker, so the author must be this token too. */
export async function listOwnComments({ github, inputs }: Job, number: number): Promise<OwnComment[]> {
  const { octokit, repo } = github;
  const all = await octokit.paginate(octokit.issues.listComments, { ...repo, issue_number: number, per_page: 100 });
  const own: OwnComment[] = [];
  for (const { id, body = '', user, created_at: createdAt } of all) {
    const content = parseMarker(inputs.name, body);
    if (content && (await github.isSelf(user, number))) own.push({ id, createdAt, ...content });
  }
  return own;
}

export async function findComment(job: Job, number: number, key: string): Promise<OwnComment | undefined> {
  return (await listOwnComments(job, number)).find((comment) => comment.key === key);
}

export async function createComment(job: Job, number: number, key: string, body: string): Promise<OwnComment> {
  const { octokit, repo } = job.github;
  const comment = { ...repo, issue_number: number, body: addMarker(job.inputs.name, key, body) };
  return createOnce(
    async (options) => {
      const { data } = await octokit.issues.createComment({ ...comment, ...options });
      return { id: data.id, createdAt: data.created_at, key, body };
    },
    () => findComment(job, number, key),
  );
}

export async function editComment({ github, inputs }: Job, comment: OwnComment, body: string): Promise<void> {
  if (comment.body.trim() === body.trim()) return;
  const { octokit, repo } = github;
  await octokit.issues.updateComment({
    ...repo,
    comment_id: comment.id,
    body: addMarker(inputs.name, comment.key, body),
  });
}
