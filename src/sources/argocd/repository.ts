// Decides whether a `repoURL` is the scanned repository.
//
// A snapshot does not know its own URL, and forks, mirrors and placeholders would defeat a comparison anyway. So the
// paths decide: a URL is this repository if at least half of the paths that Applications give with it exist here. For
// example, `charts/karpenter` at an upstream URL is not our folder of that name if two other paths there are not ours.
import { posix } from 'node:path';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { getOrCreate } from '../../util/memoize.ts';
import { folderAndAncestors } from '../../util/paths.ts';
import { textOf } from '../../value/access.ts';
import { fieldAt, itemsAt, textAt } from '../../value/fields.ts';
import type { Value } from '../../value/value.ts';
import type { ObjectDocument } from '../gitops/documents.ts';
import { UnitFiles } from '../gitops/files.ts';
import { normaliseGitUrl } from '../gitops/git-url.ts';
import { listSources } from './objects.ts';

/** Splits `$values/a/b.yaml` into the source that it names and the path there. */
export function splitReference(path: string, sources: readonly Value[]): { source?: Value; path: string } | undefined {
  const [, name, rest = ''] = /^\$([\w-]+)\/(.*)/.exec(path) ?? [];
  return name === undefined ? undefined : { source: sources.find((each) => textAt(each, 'ref') === name), path: rest };
}

export class OwnRepository {
  readonly #files: UnitFiles;
  /** For each URL, whether each of its paths exists here. */
  readonly #paths = new Map<string, Map<string, boolean>>();

  constructor(snapshot: Snapshot, documents: readonly ObjectDocument[]) {
    this.#files = new UnitFiles(snapshot);
    for (const { body, span } of documents) {
      const sources = listSources(fieldAt(body, 'spec', 'template', 'spec') ?? fieldAt(body, 'spec'));
      for (const source of sources) {
        this.#count(source, textAt(source, 'path'), span.file);
        for (const file of itemsAt(source, 'helm', 'valueFiles')) {
          const reference = splitReference(textOf(file) ?? '', sources);
          if (reference?.source) this.#count(reference.source, posix.dirname(reference.path), span.file);
        }
      }
    }
  }

  #count(source: Value, path: string | undefined, declaredIn: string): void {
    const url = normaliseGitUrl(textAt(source, 'repoURL'));
    if (url === undefined || path === undefined || isRoot(path) || /[{$*]/.test(path)) return;
    const exists = this.#findRootWith(path, declaredIn) !== undefined;
    getOrCreate(this.#paths, url, () => new Map<string, boolean>()).set(path, exists);
  }

  /** The repository's root may be a folder of the scanned tree, as in a collection of examples. */
  #findRootWith(path: string, declaredIn: string): string | undefined {
    const { snapshot } = this.#files;
    return folderAndAncestors(posix.dirname(declaredIn)).findLast(
      (root) =>
        this.#files.findFolder(`${root}/${path}`) !== undefined || snapshot.store.files.has(posix.join(root, path)),
    );
  }

  #tally(source: Value): { found: number; missing: number } {
    const paths = [...(this.#paths.get(normaliseGitUrl(textAt(source, 'repoURL')) ?? '')?.values() ?? [])];
    const found = paths.filter(Boolean).length;
    return { found, missing: paths.length - found };
  }

  /** The folder from which the source's paths start, or undefined if it is another repository. `path` is one of them. */
  findRoot(source: Value, path: string, declaredIn: string): string | undefined {
    const { found, missing } = this.#tally(source);
    if (found < missing) return undefined;
    // Every repository has a root, so that path is no sign of which one is meant.
    return (isRoot(path) ? undefined : this.#findRootWith(path, declaredIn)) ?? (found > 0 ? '.' : undefined);
  }

  /** Most of its paths exist here, so one that does not is a mistake. */
  isLikelyOwn(source: Value): boolean {
    const { found, missing } = this.#tally(source);
    return found > 1 && found > missing;
  }

  /** Several paths agree on the URL, so it is no coincidence of names. */
  isBeyondDoubt(source: Value): boolean {
    const { found, missing } = this.#tally(source);
    return found > 1 && missing === 0;
  }
}

const isRoot = (path: string): boolean => posix.join('.', path, '.') === '.';

/** At a tag, a commit or another branch, the files may differ from the scanned ones. */
export const followsDefaultBranch = (source: Value): boolean =>
  !fieldAt(source, 'targetRevision') || /^(?:HEAD|main|master|)$/.test(textAt(source, 'targetRevision') ?? '?');
