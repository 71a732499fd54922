// What decides the objects that an install makes.
import type { ChartRelease } from '../../catalog/types.ts';
import type { ChartKnowledge, ReleaseInputs } from '../../helm/chart/types.ts';
import type { MapValue } from '../../value/value.ts';
import type { HelmInstall } from '../../model/install.ts';

/** The chart versions that the release's `version` matches, oldest first. If it matches none, all known versions. */
export function listCandidateVersions({ chart }: HelmInstall): readonly ChartRelease[] {
  const matched = chart?.version.releases ?? [];
  return matched.length > 0 ? matched : (chart?.chart?.releases ?? []);
}

/** What we know of the newest candidate version that has been analysed. */
export const findNewestChartKnowledge = (install: HelmInstall): ChartKnowledge | undefined =>
  listCandidateVersions(install)
    .findLast((version) => version.knowledge())
    ?.knowledge();

/** What the chart's templates are given. */
export const toTemplateInputs = ({
  releaseName,
  namespace,
  values,
}: HelmInstall): ReleaseInputs & { readonly values: MapValue } => ({
  name: releaseName,
  namespace,
  values: values.effective,
});

/** The chart's schema, unless the release turns its validation off. */
export const findEnforcedSchema = ({ schema }: ChartKnowledge, { options }: HelmInstall): ChartKnowledge['schema'] =>
  options.skipsSchema ? undefined : schema;
