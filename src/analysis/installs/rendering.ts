// What decides the objects that an install makes.
import type { ChartRelease } from '../../catalog/types.ts';
import type { ChartKnowledge, ReleaseInputs } from '../../helm/chart/types.ts';
import type { MapValue } from '../../value/value.ts';
import type { HelmInstall } from '../../model/install.ts';

/** Those that its version matches, oldest first; all known ones when that tells nothing. */
export function listCandidateVersions({ chart }: HelmInstall): readonly ChartRelease[] {
  const matched = chart?.version.releases ?? [];
  return matched.length > 0 ? matched : (chart?.chart?.releases ?? []);
}

/** Of the newest of them that was analysed. */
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
