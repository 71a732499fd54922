// Where the `source` of a unit, or of an entry in a stack, leads.
import { posix } from 'node:path';
import { possibleValues } from '../../value/access.ts';
import { FlatText, HOLE } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { parseKnownModuleSource } from '../terraform/modules/source.ts';
import { resolvePath } from './paths.ts';

export type ModuleAddress =
  /** `guessed`: the folder may not be what is deployed, as when a git source names it at some tag. */
  | { readonly kind: 'local'; readonly folder: string; readonly guessed: boolean }
  /** As a `module` block would write it. A part that is not known is a `HOLE`. */
  | { readonly kind: 'remote'; readonly source: string; readonly version?: string };

const REGISTRY = /^tfr:\/\/([^/]*)\/([^?]*)(?:\?(.*))?$/;
const REMOTE = /^(?:\w+::|\w+:\/\/|[\w.-]+@[\w.-]+:|(?:github\.com|gitlab\.com|bitbucket\.org)\/)/;
/** What follows the `//` that separates a package from a folder in it. */
const SUBDIRECTORY = /(?<!:|:\/)\/\/([^?]+)/;

type FolderTest = (folder: string) => boolean;

function parseAddress(text: string, from: string, isCandidate: FolderTest): ModuleAddress | undefined {
  const [location = ''] = text.split('?');
  const registry = REGISTRY.exec(text);
  if (registry && !location.includes(HOLE)) {
    const [, host, path = '', query] = registry;
    const version = new URLSearchParams(query).get('version') ?? undefined;
    return { kind: 'remote', source: host ? `${host}/${path}` : path, version };
  }
  if (!REMOTE.test(text)) {
    return location.includes(HOLE) ? undefined : { kind: 'local', folder: resolvePath(from, location), guessed: false };
  }
  // The snapshot does not know its repository's name, so a path that it has too is taken to be its own.
  const folder = posix.join(SUBDIRECTORY.exec(location)?.[1] ?? '.', '.');
  if (folder !== '.' && !parseKnownModuleSource(text) && isCandidate(folder))
    return { kind: 'local', folder, guessed: true };
  return location.includes(HOLE) ? undefined : { kind: 'remote', source: text };
}

/**
 * Undefined when the source is not known. Of the branches of an unknown condition, such as a release in production and
 * the working copy elsewhere, a local one is taken. `isCandidate` tells whether a folder holds what the source should.
 */
export function resolveModuleAddress(source: Value, from: string, isCandidate: FolderTest): ModuleAddress | undefined {
  const choices = possibleValues(source).map((choice) => parseAddress(new FlatText(choice).text, from, isCandidate));
  const locals = choices.filter((choice) => choice?.kind === 'local');
  const local = locals.find(({ guessed }) => !guessed) ?? locals[0];
  if (!local) return choices.length === 1 ? choices[0] : undefined;
  const allAgree = choices.every((choice) => choice?.kind === 'local' && choice.folder === local.folder);
  return { ...local, guessed: local.guessed || !allAgree };
}
