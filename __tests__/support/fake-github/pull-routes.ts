import { hunksOf } from './git.ts';
import { type Call, checkLength, found, paged, Refusal, type Route } from './http.ts';
import type { Comment, Pull } from './pull.ts';

const READ = ['pull-requests', 'read'] as const;
const WRITE = ['pull-requests', 'write'] as const;

const pullOf = ({ github, params }: Call): Pull =>
  found(github.pulls.find(({ number }) => number === Number(params.pull_number ?? params.issue_number)));

const commentOf = ({ github, params }: Call): Comment =>
  found(github.pulls.flatMap(({ comments }) => comments).find(({ id }) => id === Number(params.comment_id)));

const commentJson = ({ id, author, body, createdAt }: Comment) => ({
  id,
  body,
  user: { login: author },
  created_at: createdAt,
});

const invalid = (message: string) => new Refusal(422, 'Validation Failed', [{ code: 'custom', message }]);
const unprocessable = (message: string) => new Refusal(422, 'Unprocessable Entity', [message]);

/** Checks a review comment's anchor as GitHub does. */
function anchorOf(files: ReturnType<Pull['files']>, comment: any) {
  const { path, line: last, start_line: first = last } = comment;
  const file = files.find(({ filename }) => filename === path);
  if (!file) throw unprocessable('Path could not be resolved');
  const sides = [comment.side, comment.start_line ? comment.start_side : 'RIGHT'];
  if (sides.some((side) => side !== 'RIGHT')) throw new Error('The fake takes comments on the RIGHT side only');
  if (comment.start_line >= last)
    throw unprocessable('Pull request review thread start line must precede the end line.');
  const hunk = hunksOf(file.patch).find(({ start, count }) => start <= last && last < start + count);
  if (!hunk) throw unprocessable('Line could not be resolved');
  if (first < hunk.start) {
    throw unprocessable('Pull request review thread start line must be part of the same hunk as the line.');
  }
  const shown = hunk.lines.flatMap((text, index) => (/^[ +]/.test(text) ? [index] : []));
  const spanned = hunk.lines.slice(shown[first - hunk.start], shown[last - hunk.start]);
  return { path, first, last, spansDeletion: spanned.some((text) => text.startsWith('-')) };
}

/** By OpenAPI operation id. */
export const PULL_ROUTES: Record<string, Route> = {
  'pulls/get': { needs: READ, handle: (call) => ({ status: 200, body: pullOf(call) }) },

  'pulls/list-files': { needs: READ, handle: (call) => paged(call, pullOf(call).files()) },

  'pulls/list': {
    needs: READ,
    handle(call) {
      const state = call.url.searchParams.get('state') ?? 'open';
      const head = call.url.searchParams.get('head');
      const pulls = call.github.pulls
        .filter((pull) => state === 'all' || state === (pull.closed ? 'closed' : 'open'))
        .filter((pull) => !head || head === `${pull.fork ?? call.github.owner}:${pull.branch}`);
      // Unlike a single pull request, a listed one does not say `merged`.
      const listed = pulls.toReversed().map((pull) => ({ ...pull.toJSON(), merged: undefined }));
      return paged(call, listed);
    },
  },

  'pulls/create': {
    needs: WRITE,
    handle({ github, body: { head, base, title, body, draft } }) {
      if (!github.actionsMayOpenPulls) {
        throw new Refusal(403, 'GitHub Actions is not permitted to create or approve pull requests.');
      }
      checkLength(body);
      const [headSha, baseSha] = [github.tip(head), github.tip(base)];
      if (!headSha || !baseSha) throw invalid('No such branch');
      if (github.git.run('merge-base', baseSha, headSha) === headSha)
        throw invalid(`No commits between ${base} and ${head}`);
      if (github.pulls.some((pull) => !pull.closed && !pull.fork && pull.branch === head && pull.base === base)) {
        throw invalid(`A pull request already exists for ${github.owner}:${head}.`);
      }
      return { status: 201, body: github.addPull({ branch: head, base, title, body, draft, author: github.login }) };
    },
  },

  'pulls/update': {
    needs: WRITE,
    handle(call) {
      const pull = pullOf(call);
      const { title = pull.title, body = pull.body, base = pull.base, state } = call.body;
      checkLength(body);
      if (base !== pull.base && (pull.closed || !call.github.tip(base))) throw invalid('Cannot change the base branch');
      const isRetargeted = base !== pull.base;
      Object.assign(pull, { title, body, base });
      if (isRetargeted) pull.synchronize();
      if (state === 'closed') pull.close();
      if (state === 'open') pull.closed = undefined;
      return { status: 200, body: pull };
    },
  },

  'pulls/create-review': {
    needs: WRITE,
    handle(call) {
      const { github, body: review } = call;
      const pull = pullOf(call);
      const author = github.login;
      if (pull.reviews.some((other) => other.pending && other.author === author)) {
        throw unprocessable('User can only have one pending review per pull request');
      }
      if (review.commit_id !== pull.head) throw unprocessable('commit_id is not part of the pull request');
      if (review.event === 'COMMENT' && !review.body) throw unprocessable('Body is required');
      const files = pull.files();
      const threads = (review.comments ?? []).map((comment: any) => {
        checkLength(comment.body);
        return { ...anchorOf(files, comment), id: github.nextId(), author, body: comment.body, commit: pull.head };
      });
      pull.reviews.push({ author, body: review.body, pending: !review.event });
      if (review.event) pull.threads.push(...threads);
      return { status: 200, body: { id: github.nextId() } };
    },
  },

  'pulls/list-review-comments': {
    needs: READ,
    handle(call) {
      const pull = pullOf(call);
      const comments = pull.threads.map((thread) => {
        const { id, body, path, author } = thread;
        const { first, last } = pull.positionOf(thread) ?? { first: null, last: null };
        return { id, body, path, user: { login: author }, line: last, start_line: first === last ? null : first };
      });
      return paged(call, comments);
    },
  },

  'pulls/update-review-comment': {
    needs: WRITE,
    handle({ github, params, body: { body } }) {
      checkLength(body);
      const threads = github.pulls.flatMap((pull) => pull.threads);
      const thread = found(threads.find(({ id }) => id === Number(params.comment_id)));
      thread.body = body;
      return { status: 200, body: { id: thread.id, body } };
    },
  },

  'issues/list-comments': { needs: READ, handle: (call) => paged(call, pullOf(call).comments.map(commentJson)) },

  'issues/create-comment': {
    needs: WRITE,
    handle(call) {
      checkLength(call.body.body);
      return { status: 201, body: commentJson(pullOf(call).comment(call.github.login, call.body.body)) };
    },
  },

  'issues/update-comment': {
    needs: WRITE,
    handle(call) {
      checkLength(call.body.body);
      return { status: 200, body: commentJson(Object.assign(commentOf(call), { body: call.body.body })) };
    },
  },

  'reactions/create-for-issue-comment': {
    needs: WRITE,
    handle(call) {
      const { reactions } = commentOf(call);
      const { content } = call.body;
      if (reactions.includes(content)) return { status: 200, body: { content } };
      reactions.push(content);
      return { status: 201, body: { content } };
    },
  },

  'reactions/create-for-issue': {
    needs: WRITE,
    handle(call) {
      const id = call.github.nextId();
      pullOf(call).reactions.set(id, call.body.content);
      return { status: 201, body: { id, user: { login: call.github.login } } };
    },
  },

  'reactions/delete-for-issue': {
    needs: WRITE,
    handle(call) {
      pullOf(call).reactions.delete(Number(call.params.reaction_id));
      return { status: 204 };
    },
  },

  'users/get-authenticated': {
    handle({ github: { login } }) {
      if (login.endsWith('[bot]')) throw new Refusal(403, 'Resource not accessible by integration');
      return { status: 200, body: { login } };
    },
  },

  'repos/get-collaborator-permission-level': {
    handle({ github, params }) {
      const role = found(github.roles.get(params.username));
      const permission = { maintain: 'write', triage: 'read' }[role] ?? role;
      return { status: 200, body: { permission, role_name: role } };
    },
  },
};
