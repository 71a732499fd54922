import { posix } from 'node:path';
import type { Install } from '../model/install.ts';
import type { Model } from '../model/model.ts';
import { isConfigurationFile } from '../terraform/source/paths.ts';
import { compareText, groupBy } from '../util/group.ts';
import { valueSignature } from '../value/signature.ts';
import type { UnprovedFindingWithFaults } from './group-problems.ts';
import type { RepositoryAnalysis, UnitAnalysis } from './analyse.ts';
import { shownVersion } from './install-status.ts';
import { isTerraformFile, listFilesReached } from './reach.ts';
import { isTerraformRoot, type SourcedUnit } from './sources.ts';
import type { Change, InstallChange } from './types.ts';

/** The merge base, seen through the change's renames. */
export class Baseline {
  readonly analysis: RepositoryAnalysis;
  readonly #renames: ReadonlyMap<string, string>;
  readonly #byFolder: ReadonlyMap<string, readonly UnitAnalysis[]>;
  readonly #movedFolders = new Map<string, string>();

  constructor(analysis: RepositoryAnalysis, { renames }: Change) {
    this.analysis = analysis;
    this.#renames = renames;
    this.#byFolder = groupBy(analysis.units, ({ folder }) => folder);
    for (const [now, before] of renames) {
      const folder = posix.dirname(now);
      if (this.#byFolder.has(folder)) continue;
      const wasInOtherRoot = this.#byFolder.get(posix.dirname(before))?.some((unit) => !isTerraformRoot(unit));
      if (isTerraformFile(now) || (wasInOtherRoot && !this.#movedFolders.has(folder)))
        this.#movedFolders.set(folder, posix.dirname(before));
    }
  }

  /**
   * The base's units that may have these findings: those of the affected roots, those of the findings' own
   * roots, and any other that may read their files, such as a root that the change removes or `paths` leaves out.
   */
  configurationsToCompare(
    affected: readonly UnitAnalysis[],
    findings: readonly UnprovedFindingWithFaults[],
  ): UnitAnalysis[] {
    const { project, units } = this.analysis;
    const roots = new Set(
      [
        ...affected.map(({ folder }) => folder),
        ...findings.flatMap(({ instances }) => instances.map(({ root }) => root)),
      ].map((folder) => this.folderInBase(folder)),
    );
    const files = new Set(findings.map(({ span }) => this.fileInBase(span.file)));
    const readers = new Set(
      [...files].flatMap((file) =>
        isConfigurationFile(file)
          ? [posix.dirname(file), ...project.modulesContaining(file)]
          : project.findFileMentions(file).map(({ folder }) => folder),
      ),
    );
    return units.filter(
      (unit) =>
        roots.has(unit.folder) ||
        (isTerraformRoot(unit) ? unit.varFiles : listFilesReached(unit)).some((file) => files.has(file)) ||
        [...unit.foldersReached()].some((folder) => readers.has(folder)),
    );
  }

  findBaseModel(unit: SourcedUnit): Model | undefined {
    return this.#counterpartOf(unit)?.model();
  }

  /** Whether the change alters an install on which this rule found nothing in the base. */
  altersSoundInstall(unit: UnitAnalysis, address: string, rule: string): boolean {
    const install = unit.model().installs.find((each) => each.address === address);
    if (!install || this.describeInstallChange(install, unit)?.kind !== 'changed') return false;
    const problems = this.#counterpartOf(unit)?.problems() ?? [];
    return !problems.some((problem) => problem.rule === rule && problem.address === address);
  }

  #counterpartOf({ source, folder, varFiles }: SourcedUnit): UnitAnalysis | undefined {
    const environments = this.#byFolder.get(this.folderInBase(folder))?.filter((unit) => unit.source === source) ?? [];
    const former = varFiles.map((file) => this.fileInBase(file));
    const same = environments.find((unit) => unit.varFiles.join('\n') === former.join('\n'));
    return same ?? environments.find((unit) => unit.varFiles.length === 0);
  }

  hasOtherInstalls(unit: UnitAnalysis): boolean {
    const outline = (of: Model | undefined): string =>
      JSON.stringify(of?.installs.map((install) => install.address + installSignature(install)).toSorted() ?? []);
    return outline(unit.model()) !== outline(this.findBaseModel(unit));
  }

  /** Undefined when the base has the same install in the same root and environment. */
  describeInstallChange(install: Install, unit: SourcedUnit): InstallChange | undefined {
    const former = this.findBaseModel(unit)?.installs.find(({ address }) => address === install.address);
    if (!former) return { kind: 'added', previousVersion: null };
    if (installSignature(former) === installSignature(install)) return undefined;
    return { kind: 'changed', previousVersion: shownVersion(former) };
  }

  /** Whether the file is new, or parsed in the base. */
  lacksSyntaxErrorIn(file: string): boolean {
    return !this.analysis.project.syntaxErrors().some(({ span }) => span.file === this.fileInBase(file));
  }

  folderInBase(folder: string): string {
    return this.#movedFolders.get(folder) ?? folder;
  }

  fileInBase(file: string): string {
    const renamed = this.#renames.get(file);
    if (renamed !== undefined || this.analysis.snapshot.store.files.has(file)) return renamed ?? file;
    return posix.join(this.folderInBase(posix.dirname(file)), posix.basename(file));
  }
}

/** Equal for two installs that we cannot tell apart. */
function installSignature(install: Install): string {
  const source = install.kind === 'helm' ? [install.repository, install.releaseName, install.namespace] : [];
  // The order of the layers matters only where it decides a value, and then the merged values differ.
  const layers = install.values.layers.map(({ tree }) => valueSignature(tree)).toSorted(compareText);
  return JSON.stringify([
    install.name,
    [install.version, ...source, install.values.effective].map(valueSignature),
    layers,
  ]);
}
