import { readFileSync } from 'node:fs';
import { buildClientSchema, executeSync, parse, validate } from 'graphql';
import type { FakeGitHub } from './github.ts';
import type { Reply, Scope } from './http.ts';
import type { Pull, Thread } from './pull.ts';

const introspection = JSON.parse(readFileSync('node_modules/@octokit/graphql-schema/schema.json', 'utf8'));
const schema = buildClientSchema(introspection, { assumeValid: true });

class Forbidden extends Error {}

/** What a query is about, as a name for counting requests and injecting faults. */
export const graphqlOperation = (query: string): string =>
  `graphql/${/resolveReviewThread|reviewThreads|Blob|viewer/.exec(query)?.[0]}`;

/** Runs a query against GitHub's real schema. Throws if it is invalid, or asks for a field that the fake lacks. */
export function answerGraphql(github: FakeGitHub, { query, variables }: any): Reply {
  const document = parse(query);
  const [invalid] = validate(schema, document);
  if (invalid) throw invalid;
  const { data, errors } = executeSync({ schema, document, variableValues: variables, rootValue: root(github, query) });
  const fault = errors?.find((error) => !(error.originalError instanceof Forbidden));
  if (fault) throw fault;
  return {
    status: 200,
    body: { data, errors: errors?.map(({ message, path }) => ({ type: 'FORBIDDEN', message, path })) },
  };
}

function root(github: FakeGitHub, query: string) {
  const need = (scope: Scope, level: 'read' | 'write') => {
    if (!github.allows(scope, level)) throw new Forbidden('Resource not accessible by integration');
  };
  // One git process for the whole batch.
  let blobs: Map<string, Buffer> | undefined;

  const repository = {
    object({ oid }: any) {
      need('contents', 'read');
      blobs ??= github.git.blobs(query.match(/(?<=")[0-9a-f]{40}(?=")/g) ?? []);
      const bytes = blobs.get(oid);
      if (!bytes) return null;
      // As a text field does, this loses a BOM and whatever is not UTF-8.
      const text = bytes.includes(0) ? null : new TextDecoder().decode(bytes.subarray(0, github.limits.blobText));
      return { __typename: 'Blob', text, isTruncated: bytes.length > github.limits.blobText };
    },
    pullRequest({ number }: any) {
      need('pull-requests', 'read');
      const pull = github.pulls.find((candidate) => candidate.number === number);
      return pull && { reviewThreads: (page: any) => threadsPage(pull, page) };
    },
  };

  return {
    viewer: { login: github.login },
    repository: ({ owner, name }: any) => (`${owner}/${name}` === github.fullName ? repository : null),
    resolveReviewThread({ input: { threadId } }: any) {
      need('pull-requests', 'write');
      need('contents', 'write');
      const thread = github.pulls.flatMap((pull) => pull.threads).find(({ id }) => `PRRT_${id}` === threadId);
      if (!thread) throw new Error(`No thread ${threadId}`);
      thread.resolvedBy = github.login;
      return { thread: { id: threadId } };
    },
  };
}

function threadsPage(pull: Pull, { first, after }: { first: number; after?: string }) {
  if (!(first <= 100)) throw new Error('`first` must be given, and at most 100');
  const start = Number(after ?? 0);
  const end = start + Math.min(first, pull.github.limits.pageSize);
  return {
    nodes: pull.threads.slice(start, end).map((thread) => threadNode(pull, thread)),
    pageInfo: { hasNextPage: end < pull.threads.length, endCursor: String(end) },
  };
}

function threadNode(pull: Pull, thread: Thread) {
  const position = pull.positionOf(thread);
  const comment = {
    fullDatabaseId: String(thread.id),
    body: thread.body,
    author: { __typename: thread.author.endsWith('[bot]') ? 'Bot' : 'User', login: thread.author.replace('[bot]', '') },
    viewerDidAuthor: pull.github.recognizesViewer && thread.author === pull.github.login,
  };
  return {
    id: `PRRT_${thread.id}`,
    path: thread.path,
    line: position?.last ?? null,
    startLine: position && position.first < position.last ? position.first : null,
    isOutdated: !position,
    isResolved: thread.resolvedBy !== undefined,
    // Optimistic, so that the mutation's own refusal is met too.
    viewerCanResolve: pull.github.allows('pull-requests', 'write'),
    comments: { nodes: [comment] },
  };
}
