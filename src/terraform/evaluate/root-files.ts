import { posix } from 'node:path';
import type { ReadFailure, Snapshot, TextFile } from '../../snapshot/snapshot.ts';
import { unknown } from '../../value/access.ts';
import { HOLE } from '../../value/strings.ts';
import type { PartialValue, UnknownValue } from '../../value/value.ts';
import { EvaluationError } from '../failure.ts';
import { matchesPathPattern } from '../source/path-patterns.ts';
import { pathsLeadingTo } from '../source/paths.ts';
import type { ProblemLog } from '../source/problems.ts';

/** Where the snapshot appears to be checked out, for `path.cwd` and `abspath`. */
export const CHECKOUT = '/repository';

/** The snapshot as Terraform sees it from a root module's folder. It remembers what was looked for. */
export class RootFiles {
  readonly reached = new Set<string>();
  readonly problems: ProblemLog;
  readonly #snapshot: Snapshot;
  readonly #folder: string;
  readonly #redirect: (path: string) => string;
  readonly #listings = new Map<string, readonly string[]>();

  /** `redirect` gives the file in the snapshot of which another tool would put a copy at a path. */
  constructor(snapshot: Snapshot, folder: string, problems: ProblemLog, redirect = (path: string): string => path) {
    this.#redirect = redirect;
    this.#snapshot = snapshot;
    this.#folder = folder;
    this.problems = problems;
  }

  absolute(path: string): string {
    return posix.resolve(CHECKOUT, this.#folder, path);
  }

  /** A folder of the snapshot, as a path from the root module. */
  relative(folder: string): string {
    return posix.relative(posix.join(CHECKOUT, this.#folder), posix.join(CHECKOUT, folder)) || '.';
  }

  /** Notes a path from the snapshot's root. */
  recordAccess(path: string): void {
    for (const step of pathsLeadingTo(this.#snapshot, path)) this.reached.add(step);
  }

  read(path: string): TextFile | UnknownValue {
    const real = this.#locate(path);
    const file = typeof real === 'string' ? this.#snapshot.readText(real) : real;
    if (!('failure' in file)) return file;
    if (file.failure === 'missing') throw new EvaluationError('it reads a file that is not in the repository');
    if (typeof real === 'string') this.problems.unreadable(real, file);
    return unknown(`it reads a file that ${file.reason}`);
  }

  exists(path: string): boolean | undefined {
    const real = this.#locate(path);
    return typeof real === 'string'
      ? this.#snapshot.storeAt(real).files.has(real) || this.#snapshot.edited.has(real)
      : undefined;
  }

  list(folder: string): readonly string[] | undefined {
    const real = this.#locate(folder);
    if (typeof real !== 'string') return undefined;
    const known = this.#listings.get(real);
    if (known) return known;
    const prefix = real === '.' ? '' : `${real}/`;
    const paths = this.#snapshot.pathsStartingWith(prefix);
    for (const path of paths) this.reached.add(path);
    const listing = paths.map((path) => path.slice(prefix.length));
    this.#listings.set(real, listing);
    return listing;
  }

  /** The files that a partly known path may name, written as that path is. */
  findMatchingFiles({ pieces }: PartialValue): string[] {
    const text = pieces.map((piece) => ('text' in piece ? piece.text : HOLE)).join('');
    const [start = '', ...runs] = text.split(HOLE);
    // A path that begins with an unknown part can lead anywhere.
    if (start === '') return [];
    const folder = start.slice(0, start.lastIndexOf('/') + 1);
    const pattern = { runs: [start.slice(folder.length), ...runs], placed: true };
    const real = this.#locate(folder);
    if (typeof real !== 'string') return [];
    const prefix = real === '.' ? '' : `${real}/`;
    return this.#snapshot
      .pathsStartingWith(prefix)
      .filter((path) => matchesPathPattern(pattern, path.slice(prefix.length)))
      .map((path) => folder + path.slice(prefix.length));
  }

  #locate(path: string): string | ReadFailure {
    const fromRoot = this.#redirect(this.#fromSnapshotRoot(path));
    this.recordAccess(fromRoot);
    return this.#snapshot.resolve(fromRoot);
  }

  /** What lies elsewhere on the machine comes out absolute, which the snapshot refuses. */
  #fromSnapshotRoot(path: string): string {
    if (`${path}/`.startsWith(`${CHECKOUT}/`)) return `.${path.slice(CHECKOUT.length)}`;
    return /^([/~]|[A-Za-z]:[\\/])/.test(path) ? `/${path}` : `${this.#folder}/${path}`;
  }
}
