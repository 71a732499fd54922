import { computeInstallValues, type ValueSources } from '../../../helm/values/install-values.ts';
import type { InstallValues, SetChannel, SetEntry } from '../../../helm/values/types.ts';
import { inheritMarks, string } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import type { AdapterContext } from '../context.ts';
import type { CreatedRole, HelmInstall, HelmMajor } from '../../../model/model.ts';
import type { Declaration } from '../../../model/declaration.ts';
import type { Settings } from '../settings.ts';
import { findChart } from './chart.ts';
import { readSets } from './sets.ts';

type PassedThroughField =
  'repository' | 'chartName' | 'version' | 'releaseName' | 'wait' | 'setForm' | 'createdRole' | 'target';

export interface ReleaseArguments extends Pick<HelmInstall, PassedThroughField> {
  readonly namespace: Value | undefined;
  readonly documents: Value | undefined;
  /** Where its `set` entries are, and which kinds of them reach the provider. */
  readonly settings: Settings;
  readonly channels: readonly SetChannel[];
  readonly injected?: ValueSources['injected'];
  /** The provider major that the way it is written calls for. */
  readonly syntaxMajor?: HelmMajor;
}

export function createHelmInstall(
  declaration: Declaration,
  release: ReleaseArguments,
  context: AdapterContext,
): HelmInstall {
  const { namespace, documents, settings, channels, injected, syntaxMajor, ...given } = release;
  const majors = context.helmMajors();
  const providerMajor = majors.length === 1 ? majors[0] : syntaxMajor;
  const { repository, chartName, version } = given;
  const { defaults, ...sets } = readSets(settings, channels);
  const values = computeInstallValues({ ...sets, documents, injected, providerMajor });
  return {
    ...declaration,
    ...given,
    ...findChart({ repository, chartName, version }, context),
    kind: 'helm',
    namespace: namespace ?? string('default'),
    providerMajor,
    unsentSets: [],
    values: withGaps(values, defaults),
  };
}

/** What is written stays known beside these gaps, so that it can still show a fault. */
export const withGaps = (values: InstallValues, gaps: readonly string[]): InstallValues => ({
  layers: values.layers,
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
  declaration: Declaration,
): SetEntry[] =>
  role
    ? names.map((name) => ({
        channel: 'set',
        name: inheritMarks(name, { conditional: role.conditional }),
        value: role.arn,
        span: declaration.at,
      }))
    : [];
