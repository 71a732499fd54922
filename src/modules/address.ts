// The forms of a module's `source`, as Terraform reads them.
import { posix } from 'node:path';
import satisfies from 'semver/functions/satisfies.js';
import valid from 'semver/functions/valid.js';
import { constraintToRange } from '../terraform/versions.ts';
import { memoize } from '../util/memoize.ts';

export interface ModuleAddress {
  readonly kind: 'registry' | 'git' | 'other';
  /**
   * The package, in one spelling and without credentials: `HOST/NAMESPACE/NAME/PROVIDER` in a registry, `HOST/PATH` for a
   * git repository. A permission to download is for exactly this text.
   */
  readonly package: string;
  /** Empty for the top of the package. */
  readonly subdirectory: string;
  /** For git. Undefined means the default branch. */
  readonly ref?: string;
}

const MAX_SOURCE_LENGTH = 2000;
const DEFAULT_REGISTRY = 'registry.terraform.io';
const REGISTRY = /^(?:([\w-]+(?:\.[\w-]+)+(?::\d+)?)\/)?([\w-]+\/[\w-]+\/[a-z\d]+)$/i;
const SHORTHAND = /^((?:github\.com|bitbucket\.org)\/[^/]+\/[^/]+)(.*)$/i;
const GIT_URL = /^(?:https?|ssh|git):\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?[/:](.+)$/i;
const SCP_STYLE = /^[\w.-]+@([\w.-]+):\/?(.+)$/;
const COMMIT_OR_RELEASE = /^[\da-f]{7,64}$|\d\.\d+\.\d+(?:[-+][\w.]+)?$/;

/** `HOST/PATH` for any spelling of a git remote. Undefined if it is not one. */
export function normaliseGitRemote(url: string): string | undefined {
  const [, host, path] = GIT_URL.exec(url) ?? SCP_STYLE.exec(url) ?? [];
  return host && `${host.replace(/^www\./, '')}/${path}`.replace(/(?:\.git)?\/?$/, '').toLowerCase();
}

/** Undefined for a local path, and for text that Terraform would refuse. */
export const parseModuleAddress = memoize((source: string): ModuleAddress | undefined => {
  if (/^[./]/.test(source) || source.length > MAX_SOURCE_LENGTH) return undefined;
  const [location = '', query = ''] = source.split('?');
  const [base = '', ...below] = location.split(/(?<!:|:\/)\/\//);
  const isForcedGit = base.startsWith('git::');
  const url = base.replace(/^git::/, '');
  const [, shorthand, inRepository = ''] = SHORTHAND.exec(url) ?? [];
  const subdirectory = posix.join('.', inRepository, ...below).replace(/^\.$|\/$/, '');
  if (subdirectory.split('/')[0] === '..') return undefined;

  const isGit = isForcedGit || shorthand !== undefined || SCP_STYLE.test(url);
  const repository = isGit && normaliseGitRemote(shorthand ? `https://${shorthand}` : url);
  if (repository) {
    return { kind: 'git', package: repository, subdirectory, ref: new URLSearchParams(query).get('ref') || undefined };
  }
  const [, host = DEFAULT_REGISTRY, name] = REGISTRY.exec(base) ?? [];
  if (name) return { kind: 'registry', package: `${host}/${name}`.toLowerCase(), subdirectory };
  // For an archive or a bucket, the query may choose the content.
  return base.includes(':') ? { kind: 'other', package: `${base}?${query}`, subdirectory } : undefined;
});

/** The only version that a constraint allows, if there is just one. */
export const findExactVersion = (constraint: string | undefined): string | undefined =>
  valid(constraintToRange(constraint ?? '') ?? '') ?? undefined;

export function allowsVersion(constraint: string | undefined, version: string): boolean {
  const range = constraint === undefined ? '*' : constraintToRange(constraint);
  return range !== undefined && satisfies(version, range);
}

/** Terraform locks no module version, so the next `init` may get other code for a range or a branch. */
export function isPinned({ kind, ref, package: name }: ModuleAddress, constraint: string | undefined): boolean {
  if (kind === 'registry') return findExactVersion(constraint) !== undefined;
  return kind === 'git' ? COMMIT_OR_RELEASE.test(ref ?? '') : /\d\.\d+\.\d/.test(name.replace(/^.*?\/\/[^/]*/, ''));
}

/** Excludes git's revision syntax, such as `main~1`, and anything that could change the path of a URL. */
export const isRefName = (ref: string): boolean => /^\w[\w.+@/-]*$/.test(ref) && !ref.includes('..');
