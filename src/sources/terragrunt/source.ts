// Terragrunt as a source. Each unit becomes a Terraform configuration, so every rule about Terraform applies to it.
import { posix } from 'node:path';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { once } from '../../util/memoize.ts';
import { isWithin } from '../../util/paths.ts';
import { createPartialModel } from '../partial-model.ts';
import type { Source, SourceOptions, Unit } from '../source.ts';
import { toTerraformUnit } from '../terraform/source.ts';
import { isTerragruntEntry } from './paths.ts';
import { TerragruntProject } from './project.ts';
import { FileReaders } from './readers.ts';
import type { TerragruntUnit } from './unit.ts';

function isModuleCode({ folder, moduleFolder }: TerragruntUnit, file: string): boolean {
  if (moduleFolder === undefined || isWithin(folder, file) || file.endsWith('.hcl')) return false;
  return isWithin(moduleFolder, file) || /\.(?:tf|tofu)$/.test(file);
}

function toUnit(
  unit: TerragruntUnit,
  project: TerragruntProject,
  snapshot: Snapshot,
  { catalog }: SourceOptions,
): Unit {
  const configuration = unit.configuration();
  const { toRealPath } = unit.config.unit.shared;
  return {
    model: () => createPartialModel({ tool: 'terragrunt', installs: [] }),
    ...(configuration && toTerraformUnit(configuration, catalog, snapshot)),
    folder: unit.folder,
    varFiles: [],
    filesReached: () =>
      new Set(
        project
          .withDependenciesRead(unit)
          .flatMap((each) => [
            ...(each.configuration()?.filesReached() ?? []),
            ...each.evaluations.flatMap((evaluation) => [...evaluation.filesReached()]),
          ]),
      ),
    foldersReached: () =>
      new Set(
        project
          .withDependenciesRead(unit)
          .flatMap((each) =>
            each.address ? [toRealPath(each.folder), ...(each.configuration()?.foldersReached() ?? [])] : [],
          ),
      ),
    findModuleFolder: (file) => (isModuleCode(unit, file) ? unit.moduleFolder : undefined),
    understands: (file) => configuration !== undefined && unit.evaluates(file) && !project.partlyRead.has(file),
  };
}

/**
 * A module that units deploy is not checked on its own as well. It still is if it has var files that no unit uses, or
 * if a unit that could not be read may deploy it with other inputs.
 */
function createReplacementTest({ units }: TerragruntProject): (other: Unit) => boolean {
  const certain = units.filter(({ address, guessed }) => address && !guessed);
  const deployed = new Set(certain.flatMap(({ folder, moduleFolder }) => [folder, moduleFolder]));
  const varFiles = new Set(certain.flatMap((unit) => unit.wrapper()?.varFiles.map(({ path }) => path) ?? []));
  const unread = units.filter(({ address }) => !address).map(({ config }) => config.own.source.text);
  return ({ configuration, folder, varFiles: own }) =>
    configuration !== undefined &&
    deployed.has(folder) &&
    own.every((file) => varFiles.has(file)) &&
    !unread.some((text) => text.includes(`/${posix.basename(folder)}`));
}

export const terragrunt: Source = {
  name: 'Terragrunt',
  read(snapshot, options) {
    const entries = [...snapshot.store.files.keys()].filter(isTerragruntEntry).toSorted();
    if (entries.length === 0) return { units: [] };
    const project = new TerragruntProject(snapshot, entries, options);
    const readers = once(() => new FileReaders(new TerragruntProject(snapshot, entries, { forceAllBranches: true })));
    const { problems } = project.terraform;
    return {
      units: project.units.map((unit) => toUnit(unit, project, snapshot, options)),
      replaces: createReplacementTest(project),
      syntaxErrors: () => problems.syntaxErrors(),
      skipped: () => problems.skipped(),
      secrets: once(() => project.findSecrets()),
      findFileMentions: (file) => readers().findMentions(file),
      findWrapperUses: (file) => readers().findUses(file),
    };
  },
};
