import { posix } from 'node:path';
import { memoized } from '../../text/once.ts';
import { PACKAGES, repositoryOf } from './packages.ts';

export interface Source {
  readonly package: string;
  readonly subdirectory: string;
  /** For a git source. `ref` is undefined for the default branch. */
  readonly git?: { readonly ref?: string };
}

const REGISTRY_HOST = /^registry\.(?:terraform\.io|opentofu\.org)\//;
const GITHUB = /^(?:git::)?(?:(?:https?|ssh):\/\/)?(?:[^@/]+@)?(?:www\.)?github\.com[:/]/;

const BY_REPOSITORY = new Map(Array.from(PACKAGES.keys(), (name) => [repositoryOf(name), name]));

const folderOf = (segments: readonly string[]): string => posix.join('/', ...segments).replace(/^\/|\/$/g, '');

/** Undefined for a module that we have no facts on, a fork included. */
export const parseSource = memoized((source: string): Source | undefined => {
  const [location = '', query = ''] = source.split('?');
  if (!GITHUB.test(location)) {
    const [address = '', ...rest] = location.replace(REGISTRY_HOST, '').split('//');
    const name = address.toLowerCase();
    return PACKAGES.has(name) ? { package: name, subdirectory: folderOf(rest) } : undefined;
  }
  const [owner, repository = '', ...rest] = location.replace(GITHUB, '').split('/');
  const name = BY_REPOSITORY.get(`${owner}/${repository.replace(/\.git$/, '')}`.toLowerCase());
  if (name === undefined) return undefined;
  const ref = new URLSearchParams(query).get('ref') ?? undefined;
  return { package: name, subdirectory: folderOf(rest), git: { ref } };
});
