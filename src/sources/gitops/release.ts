// A Helm release that YAML declares, whichever tool installs it.
import type { Catalog } from '../../catalog/types.ts';
import { computeInstallValues } from '../../helm/values/install-values.ts';
import type { SetEntry } from '../../helm/values/types.ts';
import type { Declaration } from '../../model/declaration.ts';
import type { HelmInstall } from '../../model/install.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { Value } from '../../value/value.ts';
import { findChart, readWrapperValues } from '../chart.ts';
import { hidePlaceholderValues } from './placeholders.ts';

type GivenField = 'repository' | 'chartName' | 'version' | 'releaseName' | 'namespace' | 'options' | 'target';

export interface ReleaseSettings extends Pick<
  HelmInstall,
  | GivenField
  | 'namespaceAt'
  | 'inlineValues'
  | 'missingValuesFiles'
  | 'lacksRepository'
  | 'mayBePatched'
  | 'forgottenBy'
  | 'capturedVariables'
> {
  /** Lowest precedence first. Each is a map, YAML text, or an unknown value that says why it cannot be read. */
  readonly layers: readonly Value[];
  /** Applied after all the layers, in order, as Helm's `--set` is. */
  readonly sets?: readonly SetEntry[];
  /** Where the path of a local chart starts. The default is the repository's root. */
  readonly chartFolder?: string;
}

export function createRelease(
  declaration: Declaration,
  { layers, sets = [], chartFolder = '.', ...given }: ReleaseSettings,
  { catalog, snapshot }: { readonly catalog: Catalog; readonly snapshot: Snapshot },
): HelmInstall {
  const { repository, chartName, version } = given;
  const found = findChart({ repository, chartName, version }, { catalog, snapshot, folder: chartFolder });
  const written = readWrapperValues(found.chart, snapshot);
  const wrapper = written && { ...written, source: hidePlaceholderValues(written.source) };
  return {
    ...declaration,
    ...given,
    ...found,
    kind: 'helm',
    // Provider 3 keeps `set` entries in order, as Helm itself does.
    values: computeInstallValues({
      documents: { kind: 'list', items: layers.map(hidePlaceholderValues) },
      sets,
      providerMajor: 3,
      wrapper,
    }),
    unsentSets: [],
    callerMaySupplyValues: () => false,
    clusterExpressions: () => ({}),
  };
}
