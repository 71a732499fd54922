import type { Config } from '../config/types.ts';
import type { RescanResult, ScannedInstall, ScannedManifest, ProofScanner } from '../fix/proof/rescan.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { isConfigurationFile } from '../terraform/source/paths.ts';
import { ModuleRepository } from '../terraform/source/repository.ts';
import { once, memoizeWeak } from '../util/memoize.ts';
import { groupProblems, findSyntaxErrors } from './group-problems.ts';
import { analyseRepository, type RepositoryAnalysis, type UnitAnalysis, type AnalysisOptions } from './analyse.ts';
import { describeInstallStatus } from './install-status.ts';
import { ReachIndex } from './reach.ts';

/** Gives the proof of a fix its scans. They cover every unit that reads the edited files, even outside `paths`. */
export function createProofScanner(head: RepositoryAnalysis, options: AnalysisOptions, config: Config): ProofScanner {
  const reach = once(() => new ReachIndex(head.units));
  const rootsReaching = (files: string[]): Set<string> =>
    new Set(
      reach()
        .reaching(files)
        .map(({ folder }) => folder),
    );
  function analyseUnitsReaching(
    snapshot: Snapshot,
    files: string[],
    mode?: Partial<AnalysisOptions>,
  ): RepositoryAnalysis {
    const folders = rootsReaching(files);
    const isSelected = (folder: string): boolean => folders.has(folder);
    const onlyTerraformUnits = head.units.every(({ folder, configuration }) => configuration || !isSelected(folder));
    const selection = { isSelected, onlyTerraformUnits, listUnitsBeforeEdit: head.listAllUnits };
    const all =
      snapshot === head.snapshot && !mode ? head : analyseRepository(snapshot, { ...options, ...mode, ...selection });
    return {
      ...all,
      units: all.units.filter(({ folder }) => isSelected(folder)),
    };
  }
  function rescan(edited: Snapshot, files: string[], mode?: Partial<AnalysisOptions>): RescanResult {
    const { project, units } = analyseUnitsReaching(edited, files, mode);
    const findings = groupProblems(units);
    const edits = new Set(files);
    const broken = findSyntaxErrors(project).filter(({ span }) => edits.has(span.file));
    const manifests = once(() => listScannedManifests(units));
    const roots = units.map(({ folder }) => folder);
    return { roots, installs: listScannedInstalls(units), findings: [...broken, ...findings], manifests };
  }
  // `--var-file` replaces the config's var files in the report, but a fix must hold for those too.
  const configured = new Map(Object.entries(config.varFiles));
  const environments: AnalysisOptions['environments'] = (folder) => [
    ...(options.environments?.(folder) ?? []),
    ...(configured.get(folder) ?? []),
  ];
  const repository = once(() => new ModuleRepository(head.snapshot));
  return {
    rescan,
    findMountedCallee(folder, label) {
      const call = repository().module(folder).named(`module.${label}`);
      const mounted = call ? repository().mount(folder, call) : {};
      return 'folder' in mounted ? mounted.folder : undefined;
    },
    withUnknownInputs: (files, keptDefault) =>
      memoizeWeak((snapshot) => rescan(snapshot, files, { environments, unknownInputs: { keptDefault } })),
    forceAllBranches(snapshot, files) {
      const { units } = analyseUnitsReaching(snapshot, files, { forceAllBranches: true });
      const installs = listScannedInstalls(units);
      const branchTypeMismatches = units.reduce(
        (sum, { configuration }) => sum + (configuration?.branchTypeMismatches() ?? 0),
        0,
      );
      return { installs, branchTypeMismatches, findings: () => groupProblems(units) };
    },
    foldersWith: (file) =>
      isConfigurationFile(file)
        ? head.project.modulesContaining(file)
        : [
            ...new Set(
              reach()
                .reaching([file])
                .map(({ configuration, folder }) => configuration?.folder ?? folder),
            ),
          ],
    findWrapperUses: (file) => head.project.findWrapperUses(file),
    findFileMentions: (file) => head.project.findFileMentions(file),
    isUnderstood: (file) => head.units.some(({ understands }) => understands?.(file)),
  };
}

const listScannedInstalls = (units: readonly UnitAnalysis[]): ScannedInstall[] =>
  units.flatMap(({ folder, varFiles, model }) =>
    model().installs.map((install) => {
      const { checked, reason } = describeInstallStatus(install, folder);
      return { root: folder, varFiles, install, checked, reason };
    }),
  );

const listScannedManifests = (units: readonly UnitAnalysis[]): ScannedManifest[] =>
  units.flatMap(({ folder, varFiles, model }) =>
    model()
      .manifests()
      .items.map((manifest) => ({ root: folder, varFiles, address: manifest.address, manifest })),
  );
