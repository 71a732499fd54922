import { posix } from 'node:path';
import type { UnitAnalysis } from './analyse.ts';

// Terraform finds these files by listing a module's folder, so adding or deleting one affects the module.
const FOUND_BY_FOLDER = /\.(?:tf|tofu|tfvars)(?:\.json)?$/;

export const isTerraformFile = (path: string): boolean => FOUND_BY_FOLDER.test(path);

// Values and policies can be kept under any other name, so this lists the kinds of file that are known to hold neither.
const PROSE_OR_MEDIA = 'md|mdx|rst|adoc|pdf|png|jpe?g|gif|svg|ico|webp|woff2?|drawio|html?|s?css|less';
const PROGRAM = '[cm]?[jt]sx?|vue|svelte|py|ipynb|go|rs|java|kts?|scala|rb|php|cs|swift|[ch]|cc|[ch]pp|sql|proto';
const BUILD_FILE =
  'Dockerfile|LICENSE|CODEOWNERS|go\\.(?:mod|sum)|package(?:-lock)?\\.json|(?:yarn|Cargo|poetry|uv)\\.lock';
const NEVER_READ = new RegExp(`(?:\\.(?:${PROSE_OR_MEDIA}|${PROGRAM})|(?:^|/)(?:${BUILD_FILE}))$`);

/** A change to such files alone can bring no finding, so the repository is not even loaded for it. */
export const isNeverRead = (path: string): boolean => NEVER_READ.test(path);

/** Every file that a unit's installs and rules looked for. */
export function listFilesReached(unit: UnitAnalysis): string[] {
  unit.problems();
  const charts = unit.model().installs.flatMap((install) => (install.kind === 'helm' && install.chart?.files) || []);
  return [...[unit, ...unit.joined].flatMap((each) => [...each.filesReached()]), ...charts];
}

/** Finds the units that reach given files, without going through all of them for each question. */
export class ReachIndex {
  readonly #byFile = new Map<string, UnitAnalysis[]>();
  readonly #byFolder = new Map<string, UnitAnalysis[]>();
  readonly #byModuleFolder = new Map<string, UnitAnalysis[]>();
  readonly #order: ReadonlyMap<UnitAnalysis, number>;

  constructor(units: readonly UnitAnalysis[]) {
    this.#order = new Map(units.map((unit, at) => [unit, at]));
    for (const unit of units) {
      for (const file of listFilesReached(unit)) add(this.#byFile, file, unit);
      for (const { configuration, foldersReached } of [unit, ...unit.joined]) {
        for (const folder of foldersReached()) add(configuration ? this.#byModuleFolder : this.#byFolder, folder, unit);
      }
    }
  }

  reaching(files: readonly string[]): UnitAnalysis[] {
    const found = files.flatMap((file) => [
      ...(this.#byFile.get(file) ?? []),
      ...(this.#byFolder.get(posix.dirname(file)) ?? []),
      ...((isTerraformFile(file) && this.#byModuleFolder.get(posix.dirname(file))) || []),
    ]);
    return [...new Set(found)].toSorted((a, b) => (this.#order.get(a) ?? 0) - (this.#order.get(b) ?? 0));
  }
}

function add(index: Map<string, UnitAnalysis[]>, key: string, unit: UnitAnalysis): void {
  const known = index.get(key);
  if (known) known.push(unit);
  else index.set(key, [unit]);
}
