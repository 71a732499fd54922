import type { Catalog } from '../../catalog/types.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { loadProject } from '../../terraform/project.ts';
import type { Configuration } from '../../terraform/types.ts';
import type { Source, Unit } from '../source.ts';
import { buildModel } from './build.ts';

export const toTerraformUnit = (configuration: Configuration, catalog: Catalog, snapshot: Snapshot): Unit => ({
  folder: configuration.folder,
  varFiles: configuration.varFiles,
  guessed: configuration.guessed,
  configuration,
  model: () => buildModel(configuration, catalog, snapshot),
  filesReached: () => configuration.filesReached(),
  foldersReached: () => configuration.foldersReached(),
});

export const terraform: Source = {
  name: 'Terraform',
  read(snapshot, options) {
    const { configurations, ...project } = loadProject(snapshot, options);
    return { ...project, units: configurations.map((each) => toTerraformUnit(each, options.catalog, snapshot)) };
  },
};
