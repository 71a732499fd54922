import { posix } from 'node:path';
import { UsageError } from '../product.ts';
import { code } from '../text/prose.ts';
import type { UnitAnalysis } from './analyse.ts';
import { compilePathGlob } from './path-glob.ts';
import { listFilesReached, isTerraformFile } from './reach.ts';
import { isTerraformRoot } from './sources.ts';
import type { ScanRequest } from './types.ts';

type PathTest = (path: string) => boolean;

/** Matches the named file, what is below the named folder, or what a glob matches and what is below that. */
function compilePathPattern(written: string): PathTest {
  const pattern = posix.normalize(written.replace(/^\/+/, '')).replace(/\/+$/, '');
  if (pattern === '.') return () => true;
  const isLiterally: PathTest = (path) => path === pattern || path.startsWith(`${pattern}/`);
  if (!/[*?[{]/.test(pattern)) return isLiterally;
  const matchesGlob = compilePathGlob(pattern);
  return (path) => isLiterally(path) || matchesGlob(path);
}

function compilePathPatterns(patterns: readonly string[]): PathTest {
  const tests = patterns.map(compilePathPattern);
  return (path) => tests.some((test) => test(path));
}

/** What the user asked about: the `paths`, less what the config ignores. */
export class ScanScope {
  readonly isIgnored: PathTest;
  readonly #isNamed: PathTest;
  readonly #namedFolders = new Set<string>();
  readonly #namesPaths: boolean;
  #namesValuesFiles = false;

  constructor({ snapshot, change, paths = [], config }: ScanRequest) {
    this.isIgnored = compilePathPatterns(config.ignore);
    this.#namesPaths = paths.length > 0;
    this.#isNamed = compilePathPatterns(paths.length > 0 ? paths : ['.']);
    const files = paths.length > 0 ? [...snapshot.paths(), ...(change?.files ?? [])] : [];
    for (const pattern of paths) {
      const matched = files.filter(compilePathPattern(pattern));
      if (matched.length === 0) throw new UsageError(`The path ${code(pattern)} matches no file.`);
      const terraform = matched.filter(isTerraformFile);
      for (const file of terraform) this.#namedFolders.add(posix.dirname(file));
      this.#namesValuesFiles ||= terraform.every((file) => /\.tfvars(?:\.json)?$/.test(file));
    }
  }

  includes(path: string): boolean {
    return this.#isNamed(path) && !this.isIgnored(path);
  }

  mayNeedEveryRoot(): boolean {
    return this.#namesValuesFiles || !this.#namesPaths;
  }

  /** A cheap test that needs no evaluation. It is true of every root that `needs` could accept, and of some others. */
  mayNeed(folder: string, reached: ReadonlySet<string>): boolean {
    return this.#namesValuesFiles || this.#isNamed(folder) || [...reached].some((each) => this.#namedFolders.has(each));
  }

  /** A named library or values file is checked through the roots that use it. */
  needs(unit: UnitAnalysis): boolean {
    if (this.isIgnored(unit.folder)) return false;
    return (
      this.#isNamed(unit.folder) ||
      [...unit.foldersReached()].some((folder) => this.#namedFolders.has(folder)) ||
      ((this.#namesValuesFiles || !isTerraformRoot(unit)) && listFilesReached(unit).some(this.#isNamed))
    );
  }

  /** Whether to report a finding in `file`. `concerned` holds its roots and the files that declare its instances. */
  reports(file: string, concerned: readonly string[]): boolean {
    return !this.isIgnored(file) && [file, ...concerned].some((path) => this.includes(path));
  }
}
