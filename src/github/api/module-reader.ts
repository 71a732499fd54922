import type { GitReader } from '../../api.ts';
import type { FileStore } from '../../snapshot/store.ts';
import type { GitHubClient } from './client.ts';
import { CommitReader } from './commits.ts';
import { hasStatus } from './errors.ts';

/** Reads modules through the API, so that a private repository works whenever the token can read it. */
export function createModuleReader(github: GitHubClient, workspace: string): GitReader {
  const { hostname, pathname } = new URL(github.url.toLowerCase());
  const findRepo = (repository: string): GitHubClient['repo'] | undefined => {
    const [, host, owner, repo] = /^([^/]+)\/([\w-]+)\/(\.?[\w-][\w.-]*)$/.exec(repository) ?? [];
    return host === hostname && owner && repo ? { owner, repo } : undefined;
  };
  return {
    isOwn: (repository) => repository === `${hostname}${pathname}`,
    canRead: (repository) => findRepo(repository) !== undefined,
    async read(repository, ref = 'HEAD') {
      const repo = findRepo(repository);
      if (!repo) throw new Error('it is not on this GitHub server');
      try {
        const { store } = await new CommitReader({ ...github, repo }, workspace).snapshot(ref);
        return withFailuresAsErrors(store);
      } catch (error) {
        const isHidden = hasStatus(error, 404) || hasStatus(error, 422);
        throw isHidden ? new Error('there is no such ref, or the token cannot read the repository') : error;
      }
    },
  };
}

/** A module's file that cannot be fetched is unreadable, and does not fail the job. */
function withFailuresAsErrors(store: FileStore): FileStore {
  const failed = new Set<string>();
  return {
    files: store.files,
    bytes: (path) => store.bytes(path) ?? (failed.has(path) ? new Error('GitHub did not send it') : undefined),
    load: (paths) => store.load(paths).catch(() => paths.forEach((path) => failed.add(path))),
  };
}
