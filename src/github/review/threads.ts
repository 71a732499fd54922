import type { Job } from '../job.ts';
import { goOn } from '../log.ts';
import { marked, unmarked } from '../names.ts';
import type { Anchor } from './diff.ts';

/** A review thread that this job began. */
export interface Thread {
  /** Undefined when the token may not resolve it. */
  readonly id?: string;
  readonly commentId: number;
  readonly fingerprint: string;
  /** Of the first comment, without the marker. */
  readonly body: string;
  /** Where it is in the newest head; undefined once GitHub calls it outdated. */
  readonly anchor?: Anchor;
  /** Undefined when GitHub did not say. */
  readonly resolved?: boolean;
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

export async function listThreads(job: Job, number: number): Promise<Thread[]> {
  const threads = await queryThreads(job, number).catch(goOn('Which threads are resolved is not known in this run.'));
  return threads ?? listFirstComments(job, number);
}

/** REST knows nothing of resolving, but tells enough for nothing to be said twice. */
async function listFirstComments({ github, inputs }: Job, number: number): Promise<Thread[]> {
  const { octokit, repo } = github;
  const all = await octokit.paginate(octokit.pulls.listReviewComments, { ...repo, pull_number: number, per_page: 100 });
  const threads: Thread[] = [];
  for (const { id, body, user, path, line, start_line: startLine, in_reply_to_id: repliesTo } of all) {
    const content = repliesTo ? undefined : unmarked(inputs.name, body);
    if (!content || !(await github.isSelf(user, number))) continue;
    const anchor = line ? { path, first: startLine ?? line, last: line } : undefined;
    threads.push({ commentId: id, fingerprint: content.key, body: content.body, anchor });
  }
  return threads;
}

async function queryThreads({ github, inputs }: Job, number: number): Promise<Thread[]> {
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
    id: node.viewerCanResolve ? node.id : undefined,
    commentId: Number(comment.fullDatabaseId),
    fingerprint: content.key,
    body: content.body,
    anchor: node.isOutdated || line === null ? undefined : { path, first: startLine ?? line, last: line },
    resolved: node.isResolved,
  };
}

/** False when it failed. */
export async function editThread({ github, inputs }: Job, thread: Thread, body: string): Promise<boolean> {
  const comment = { ...github.repo, comment_id: thread.commentId, body: marked(inputs.name, thread.fingerprint, body) };
  const response = await github.octokit.pulls.updateReviewComment(comment).catch(goOn('A comment was not edited.'));
  return response !== undefined;
}

/** False when it failed, as it does without `contents: write`. */
export async function resolveThread({ github }: Job, { id }: Thread): Promise<boolean> {
  if (!id) return false;
  try {
    await github.octokit.graphql(RESOLVE, { id });
    return true;
  } catch {
    return false;
  }
}
