import { posix } from 'node:path';
import { computeInstallValues, type ValueSources } from '../../../helm/values/install-values.ts';
import type { InstallValues, SetChannel, SetEntry } from '../../../helm/values/types.ts';
import { inheritMarks, nonSensitiveText, string, unknown } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import type { AdapterContext } from '../context.ts';
import type { CreatedRole, HelmInstall, HelmOptions } from '../../../model/install.ts';
import type { HelmMajor, TerraformDeclaration, TerraformHelmInstall } from '../model.ts';
import type { Settings } from '../settings.ts';
import { findChart, readWrapperValues } from '../../chart.ts';
import { findPullThroughMirrors } from './pull-through.ts';
import { readSets } from './sets.ts';
import { callerMaySupplyValues } from './switched-on.ts';

type PassedThroughField = 'repository' | 'chartName' | 'version' | 'releaseName' | 'setForm' | 'createdRole' | 'target';

export interface ReleaseArguments extends Pick<TerraformHelmInstall, PassedThroughField> {
  readonly namespace: Value | undefined;
  readonly wait: Value;
  readonly documents: Value | undefined;
  /** Where its `set` entries are, and which kinds of them reach the provider. */
  readonly settings: Settings;
  readonly channels: readonly SetChannel[];
  readonly injected?: ValueSources['injected'];
  /** The provider major that the way it is written calls for. */
  readonly syntaxMajor?: HelmMajor;
}

const readHelmOptions = ({ block, declaredBy }: TerraformDeclaration, wait: Value): HelmOptions => ({
  wait,
  createNamespace: block.isIndirect
    ? unknown('the module has a default of its own')
    : declaredBy.attribute('create_namespace'),
  skipCrds: declaredBy.attribute('skip_crds'),
  reuseValues: declaredBy.attribute('reuse_values'),
  takeOwnership: declaredBy.attribute('take_ownership'),
  hasPostRenderer: declaredBy.members.some(({ name }) => name === 'postrender'),
});

/** Terraform runs in the root's folder. Where a module without a caller will run is not known. */
function findChartPath(chartName: Value, { snapshot, configuration }: AdapterContext): HelmInstall['chartPath'] {
  const name = nonSensitiveText(chartName);
  if (!name || configuration.role === 'library') return undefined;
  const path = posix.join(configuration.folder, name);
  if (!snapshot.hasFolder(path)) return { kind: 'absent', path };
  return { kind: snapshot.filesIn(path).some((file) => file.endsWith('Chart.yaml')) ? 'chart' : 'other', path };
}

export function createHelmInstall(
  declaration: TerraformDeclaration,
  release: ReleaseArguments,
  context: AdapterContext,
): TerraformHelmInstall {
  const { namespace, wait, documents, settings, channels, injected, syntaxMajor, ...given } = release;
  const { declaredBy, block } = declaration;
  const { catalog, snapshot, configuration } = context;
  const majors = context.helmMajors();
  const providerMajor = majors.length === 1 ? majors[0] : syntaxMajor;
  const { repository, chartName, version } = given;
  const { defaults, ...sets } = readSets(settings, channels);
  const found = findChart(
    { repository, chartName, version },
    { catalog, snapshot, folder: configuration.folder, findMirrors: () => findPullThroughMirrors(configuration) },
  );
  const wrapper = readWrapperValues(found.chart, snapshot);
  const values = computeInstallValues({ ...sets, documents, injected, providerMajor, wrapper });
  return {
    ...declaration,
    ...given,
    ...found,
    kind: 'helm',
    chartPath: findChartPath(chartName, context),
    namespace: namespace ?? string('default'),
    namespaceAt: declaredBy.members.find(({ name }) => name === 'namespace')?.valueSpan,
    options: readHelmOptions(declaration, wait),
    callerMaySupplyValues: () => callerMaySupplyValues(declaration),
    clusterExpressions: () => context.clusterExpressions(given.target().cluster, declaredBy.module),
    providerMajor,
    sourceTextOfSet: (entry) => declaredBy.module.sourceTextForKey(entry.span, block.span),
    unsentSets: [],
    values: withGaps(values, defaults),
  };
}

/** What is written stays known beside these gaps, so that it can still show a fault. */
export const withGaps = (values: InstallValues, gaps: readonly string[]): InstallValues => ({
  layers: values.layers,
  documents: values.documents,
  sets: values.sets,
  gaps: [...values.gaps, ...gaps],
  unreadLayer: values.unreadLayer,
  get effective() {
    return values.effective;
  },
});

/** The `set` entries by which a module hands the role that it makes to the chart. */
export const buildRoleSetEntries = (
  role: CreatedRole | undefined,
  names: readonly Value[],
  declaration: TerraformDeclaration,
): SetEntry[] =>
  role
    ? names.map((name) => ({
        channel: 'set',
        name: inheritMarks(name, { conditional: role.conditional }),
        value: role.arn,
        span: declaration.at,
      }))
    : [];
