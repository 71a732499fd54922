import type { Files } from './git.ts';
import { found, paged, Refusal, type Route } from './http.ts';

const READ = ['contents', 'read'] as const;
const WRITE = ['contents', 'write'] as const;

/** By OpenAPI operation id. */
export const GIT_ROUTES: Record<string, Route> = {
  'repos/compare-commits-with-basehead': {
    needs: READ,
    handle({ github: { git }, params }) {
      const [base, head] = params.basehead.split('...');
      const sha = found(git.attempt('merge-base', base, head));
      return { status: 200, body: { merge_base_commit: { sha }, files: git.diff(sha, head).slice(0, 300) } };
    },
  },

  'repos/list-commits': {
    needs: READ,
    handle(call) {
      const log = found(call.github.git.attempt('rev-list', '--parents', call.url.searchParams.get('sha') ?? 'main'));
      const commits = log.split('\n').map((line) => {
        const [sha, ...parents] = line.split(' ');
        return { sha, parents: parents.map((id) => ({ sha: id })) };
      });
      return paged(call, commits);
    },
  },

  'git/get-tree': {
    needs: READ,
    handle({ github: { git, limits }, params, url }) {
      const tree = git.tree(params.tree_sha, url.searchParams.has('recursive'));
      const truncated = tree.length > limits.treeEntries;
      return { status: 200, body: { sha: params.tree_sha, truncated, tree: tree.slice(0, limits.treeEntries) } };
    },
  },

  'git/get-blob': {
    needs: READ,
    handle({ github: { git }, params }) {
      const bytes = found(git.blobs([params.file_sha]).get(params.file_sha));
      const content = bytes.toString('base64').replace(/.{60}/g, '$&\n');
      return { status: 200, body: { sha: params.file_sha, size: bytes.length, encoding: 'base64', content } };
    },
  },

  'git/get-commit': {
    needs: READ,
    handle({ github: { git }, params: { commit_sha: sha } }) {
      const [tree, parents, message] = found(git.attempt('show', '-s', '--format=%T%x00%P%x00%B', sha)).split('\0');
      const parentList = parents.split(' ').filter(Boolean);
      return {
        status: 200,
        body: { sha, message: message.trim(), tree: { sha: tree }, parents: parentList.map((id) => ({ sha: id })) },
      };
    },
  },

  'git/get-ref': {
    needs: READ,
    handle({ github: { git }, params }) {
      const ref = `refs/${params.ref}`;
      return { status: 200, body: { ref, object: { type: 'commit', sha: found(git.tip(ref)) } } };
    },
  },

  'git/create-tree': {
    needs: WRITE,
    handle({ github: { git }, body }) {
      if (body.base_tree && git.attempt('cat-file', '-t', body.base_tree) !== 'tree') {
        throw new Refusal(422, 'base_tree is not a valid tree oid');
      }
      const files: Files = {};
      for (const { path, mode, sha, content } of body.tree) {
        if ((sha === undefined) === (content === undefined))
          throw new Refusal(422, 'Must supply either sha or content');
        files[path] = sha === null ? null : { mode, content: content ?? git.run('cat-file', 'blob', sha) };
      }
      const parent = body.base_tree && git.run('commit-tree', body.base_tree, '-m', 'Base');
      const commit = git.commit('refs/scratch', parent, files);
      return { status: 201, body: { sha: git.run('rev-parse', `${commit}^{tree}`) } };
    },
  },

  'git/create-commit': {
    needs: WRITE,
    handle({ github: { git }, body }) {
      const parents = (body.parents ?? []).flatMap((parent: string) => ['-p', parent]);
      return { status: 201, body: { sha: git.run('commit-tree', body.tree, ...parents, '-m', body.message) } };
    },
  },

  'git/create-ref': {
    needs: WRITE,
    handle({ github: { git }, body: { ref, sha } }) {
      if (git.tip(ref)) throw new Refusal(422, 'Reference already exists');
      if (!ref.startsWith('refs/') || git.attempt('update-ref', ref, sha) === undefined) {
        throw new Refusal(422, `${ref} is not a valid ref name.`);
      }
      return { status: 201, body: { ref, object: { sha } } };
    },
  },

  'git/update-ref': {
    needs: WRITE,
    handle({ github, params, body: { sha, force } }) {
      const { git } = github;
      const ref = `refs/${params.ref}`;
      const old = git.tip(ref);
      if (!old) throw new Refusal(422, 'Reference does not exist');
      if (!force && git.run('merge-base', old, sha) !== old) throw new Refusal(422, 'Update is not a fast forward');
      git.run('update-ref', ref, sha);
      github.synchronizePulls(ref);
      return { status: 200, body: { ref, object: { sha } } };
    },
  },

  'git/delete-ref': {
    needs: WRITE,
    handle({ github, params }) {
      if (!github.git.tip(`refs/${params.ref}`)) throw new Refusal(422, 'Reference does not exist');
      github.deleteBranch(params.ref.replace(/^heads\//, ''));
      return { status: 204 };
    },
  },
};
