import { isRefusal } from '../api/errors.ts';
import type { Job } from '../job.ts';
import { marked, unmarked } from '../names.ts';
import type { Anchor } from './diff.ts';

/** A review thread that this job began. */
export interface Thread {
  readonly id: string;
  readonly commentId: number;
  readonly fingerprint: string;
  /** Of the first comment, without the marker. */
  readonly body: string;
  /** Where it is in the newest head; undefined once GitHub calls it outdated. */
  readonly anchor?: Anchor;
  readonly resolved: boolean;
  readonly canResolve: boolean;
}

interface ThreadNode {
  id: string;
  path: string;
  line: number | null;
  startLine: number | null;
  isOutdated: boolean;
  isResolved: boolean;
  viewerCanResolve: boolean;
  comments: { nodes: { fullDatabaseId: string; body: string; viewerDidAuthor: boolean }[] };
}

interface ThreadsPage {
  repository: {
    pullRequest: { reviewThreads: { nodes: ThreadNode[]; pageInfo: { hasNextPage: boolean; endCursor: string } } };
  };
}

const THREADS = `query ($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes {
          id path line startLine isOutdated isResolved viewerCanResolve
          comments(first: 1) { nodes { fullDatabaseId body viewerDidAuthor } }
        }
      }
    }
  }
}`;

const RESOLVE = 'mutation ($id: ID!) { resolveReviewThread(input: { threadId: $id }) { thread { id } } }';

export async function listThreads({ github, inputs }: Job, number: number): Promise<Thread[]> {
  const threads: Thread[] = [];
  let after: string | undefined;
  do {
    const page = await github.octokit.graphql<ThreadsPage>(THREADS, { ...github.repo, number, after });
    const { nodes, pageInfo } = page.repository.pullRequest.reviewThreads;
    threads.push(...nodes.flatMap((node) => ownThread(inputs.name, node) ?? []));
    after = pageInfo.hasNextPage ? pageInfo.endCursor : undefined;
  } while (after);
  return threads;
}

function ownThread(name: string, node: ThreadNode): Thread | undefined {
  const [comment] = node.comments.nodes;
  const content = comment?.viewerDidAuthor ? unmarked(name, comment.body) : undefined;
  if (!comment || !content) return undefined;
  const { path, line, startLine } = node;
  return {
    id: node.id,
    commentId: Number(comment.fullDatabaseId),
    fingerprint: content.key,
    body: content.body,
    anchor: node.isOutdated || line === null ? undefined : { path, first: startLine ?? line, last: line },
    resolved: node.isResolved,
    canResolve: node.viewerCanResolve,
  };
}

export async function editThread({ github, inputs }: Job, thread: Thread, body: string): Promise<void> {
  await github.octokit.pulls.updateReviewComment({
    ...github.repo,
    comment_id: thread.commentId,
    body: marked(inputs.name, thread.fingerprint, body),
  });
}

/** False when the token may not: it takes `contents: write`. */
export async function resolveThread({ github }: Job, thread: Thread): Promise<boolean> {
  if (!thread.canResolve) return false;
  try {
    await github.octokit.graphql(RESOLVE, { id: thread.id });
    return true;
  } catch (error) {
    if (isRefusal(error)) return false;
    throw error;
  }
}
