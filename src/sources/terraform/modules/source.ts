import { posix } from 'node:path';
import { memoize } from '../../../util/memoize.ts';
import { PACKAGES, moduleRepositoryName } from './packages.ts';

export interface KnownModuleSource {
  readonly package: string;
  readonly subdirectory: string;
  /** For a git source. `ref` is undefined for the default branch. */
  readonly git?: { readonly ref?: string };
}

const REGISTRY_HOST = /^registry\.(?:terraform\.io|opentofu\.org)\//;
const GITHUB = /^(?:git::)?(?:(?:https?|ssh):\/\/)?(?:[^@/]+@)?(?:www\.)?github\.com[:/]/;

const BY_REPOSITORY = new Map(Array.from(PACKAGES.keys(), (name) => [moduleRepositoryName(name), name]));

const joinSubdirectory = (segments: readonly string[]): string => posix.join('/', ...segments).replace(/^\/|\/$/g, '');

/** Undefined for a module that we have no facts on, a fork included. */
export const parseKnownModuleSource = memoize((source: string): KnownModuleSource | undefined => {
  const [location = '', query = ''] = source.split('?');
  if (!GITHUB.test(location)) {
    const [address = '', ...rest] = location.replace(REGISTRY_HOST, '').split('//');
    const name = address.toLowerCase();
    return PACKAGES.has(name) ? { package: name, subdirectory: joinSubdirectory(rest) } : undefined;
  }
  const [owner, repository = '', ...rest] = location.replace(GITHUB, '').split('/');
  const name = BY_REPOSITORY.get(`${owner}/${repository.replace(/\.git$/, '')}`.toLowerCase());
  if (name === undefined) return undefined;
  const ref = new URLSearchParams(query).get('ref') ?? undefined;
  return { package: name, subdirectory: joinSubdirectory(rest), git: { ref } };
});
