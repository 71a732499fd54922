import type { Job } from '../job.ts';
import { logAndContinue } from '../log.ts';
import { addMarkers, parseMarkers } from '../names.ts';
import type { Anchor } from './diff.ts';

/** A review thread that this job began. */
export interface ReviewThread {
  /** Undefined when the token may not resolve it. */
  readonly id?: string;
  readonly commentId: number;
  /** The fingerprint of each finding that the thread is about. */
  readonly fingerprints: readonly string[];
  /** The text of the thread's first comment, without the markers. */
  readonly body: string;
  /** Where it is in the newest head; undefined once GitHub calls it outdated. */
  readonly anchor?: Anchor;
  /** Undefined if the thread came from the REST API, which does not report it. */
  readonly resolved?: boolean;
}

/** The new markers and text of a thread's first comment. */
export interface ThreadEdit {
  readonly thread: ReviewThread;
  readonly fingerprints: readonly string[];
  readonly body: string;
}

interface ThreadNode {
  id: string;
  path: string;
  line: number | null;
  startLine: number | null;
  isOutdated: boolean;
  isResolved: boolean;
  viewerCanResolve: boolean;
  comments: { nodes: CommentNode[] };
}

interface CommentNode {
  fullDatabaseId: string;
  body: string;
  viewerDidAuthor: boolean;
  /** Null for a deleted account. */
  author: { __typename: string; login: string } | null;
}

interface ThreadsPage {
  repository: {
    pullRequest: { reviewThreads: { nodes: ThreadNode[]; pageInfo: { hasNextPage: boolean; endCursor: string } } };
  };
}

const THREADS_QUERY = `query ($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes {
          id path line startLine isOutdated isResolved viewerCanResolve
          comments(first: 1) { nodes { fullDatabaseId body viewerDidAuthor author { __typename login } } }
        }
      }
    }
  }
}`;

const RESOLVE_MUTATION = 'mutation ($id: ID!) { resolveReviewThread(input: { threadId: $id }) { thread { id } } }';

export async function listThreads(job: Job, number: number): Promise<ReviewThread[]> {
  const threads = await queryThreads(job, number).catch(
    logAndContinue('Which threads are resolved is not known in this run.'),
  );
  return threads ?? listFirstComments(job, number);
}

/** For when GraphQL fails. REST does not show which threads are resolved, but it is enough to avoid duplicates. */
async function listFirstComments({ github, inputs }: Job, number: number): Promise<ReviewThread[]> {
  const { octokit, repo } = github;
  const all = await octokit.paginate(octokit.pulls.listReviewComments, { ...repo, pull_number: number, per_page: 100 });
  const threads: ReviewThread[] = [];
  for (const { id, body, user, path, line, start_line: startLine, in_reply_to_id: repliesTo } of all) {
    const content = parseMarkers(inputs.name, body);
    if (repliesTo || content.keys.length === 0 || !(await github.isSelf(user, number))) continue;
    const anchor = line ? { path, first: startLine ?? line, last: line } : undefined;
    threads.push({ commentId: id, fingerprints: content.keys, body: content.body, anchor });
  }
  return threads;
}

async function queryThreads(job: Job, number: number): Promise<ReviewThread[]> {
  const { github } = job;
  const threads: ReviewThread[] = [];
  let after: string | undefined;
  do {
    const page = await github.octokit.graphql<ThreadsPage>(THREADS_QUERY, { ...github.repo, number, after });
    const { nodes, pageInfo } = page.repository.pullRequest.reviewThreads;
    for (const node of nodes) {
      const thread = await toOwnThread(job, number, node);
      if (thread) threads.push(thread);
    }
    after = pageInfo.hasNextPage ? pageInfo.endCursor : undefined;
  } while (after);
  return threads;
}

/** GitHub does not document `viewerDidAuthor` for a workflow's token, so the author's login is compared too. */
async function isOwnComment({ github }: Job, number: number, comment: CommentNode): Promise<boolean> {
  const { viewerDidAuthor, author } = comment;
  if (viewerDidAuthor) return true;
  // GraphQL leaves out the suffix that tells an App from a person with the same name.
  const lacksSuffix = author?.__typename === 'Bot' && !author.login.endsWith('[bot]');
  return github.isSelf(lacksSuffix ? { login: `${author.login}[bot]` } : author, number);
}

async function toOwnThread(job: Job, number: number, node: ThreadNode): Promise<ReviewThread | undefined> {
  const [comment] = node.comments.nodes;
  const content = parseMarkers(job.inputs.name, comment?.body ?? '');
  if (!comment || content.keys.length === 0 || !(await isOwnComment(job, number, comment))) return undefined;
  const { path, line, startLine } = node;
  return {
    id: node.viewerCanResolve ? node.id : undefined,
    commentId: Number(comment.fullDatabaseId),
    fingerprints: content.keys,
    body: content.body,
    anchor: node.isOutdated || line === null ? undefined : { path, first: startLine ?? line, last: line },
    resolved: node.isResolved,
  };
}

/** Returns false if the request fails. */
export async function editThread(
  { github, inputs }: Job,
  { thread, fingerprints, body }: ThreadEdit,
): Promise<boolean> {
  const comment = {
    ...github.repo,
    comment_id: thread.commentId,
    body: addMarkers(inputs.name, fingerprints, body),
  };
  const response = await github.octokit.pulls
    .updateReviewComment(comment)
    .catch(logAndContinue('A comment was not edited.'));
  return response !== undefined;
}

/** Returns false if the request fails, as it does without `contents: write`. */
export async function resolveThread({ github }: Job, { id }: ReviewThread): Promise<boolean> {
  if (!id) return false;
  try {
    await github.octokit.graphql(RESOLVE_MUTATION, { id });
    return true;
  } catch {
    return false;
  }
}
