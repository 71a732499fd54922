import { posix } from 'node:path';
import type { Examined } from './examine.ts';

// Those that Terraform reads for being in a module's folder, so that adding or deleting one counts too.
const FOUND_BY_FOLDER = /\.(?:tf|tofu|tfvars)(?:\.json)?$/;

export const isTerraformFile = (path: string): boolean => FOUND_BY_FOLDER.test(path);

/** Every file that a configuration's installs and rules looked for. */
export function filesReached(examined: Examined): string[] {
  examined.problems();
  const charts = examined
    .model()
    .installs.flatMap((install) => (install.kind === 'helm' && install.chart?.files) || []);
  return [...examined.configuration.filesReached(), ...charts];
}

/** Finds the configurations that reach given files, without going through all of them for each question. */
export class ReachIndex {
  readonly #byFile = new Map<string, Examined[]>();
  readonly #byFolder = new Map<string, Examined[]>();
  readonly #order: ReadonlyMap<Examined, number>;

  constructor(configurations: readonly Examined[]) {
    this.#order = new Map(configurations.map((examined, at) => [examined, at]));
    for (const examined of configurations) {
      for (const file of filesReached(examined)) add(this.#byFile, file, examined);
      for (const folder of examined.configuration.foldersReached()) add(this.#byFolder, folder, examined);
    }
  }

  reaching(files: readonly string[]): Examined[] {
    const found = files.flatMap((file) => [
      ...(this.#byFile.get(file) ?? []),
      ...((isTerraformFile(file) && this.#byFolder.get(posix.dirname(file))) || []),
    ]);
    return [...new Set(found)].toSorted((a, b) => (this.#order.get(a) ?? 0) - (this.#order.get(b) ?? 0));
  }
}

function add(index: Map<string, Examined[]>, key: string, examined: Examined): void {
  const known = index.get(key);
  if (known) known.push(examined);
  else index.set(key, [examined]);
}
