import { findEnforcedSchema, toTemplateInputs } from '../../analysis/installs/rendering.ts';
import { findProfile } from '../../catalog/find-profile.ts';
import type { RequiredValue } from '../../catalog/profile.ts';
import type { HelmInstall } from '../../model/install.ts';
import type { ChartKnowledge } from '../../helm/chart/types.ts';
import { formatPath } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';

export const requiredValueSubject = ({ paths }: RequiredValue): string => paths.map(formatPath).join(' ');

/** Finds the values that the chart requires and that are not set. */
export function findMissingValues(knowledge: ChartKnowledge, install: HelmInstall, values: Value): RequiredValue[] {
  const guarded = knowledge.renderFailures(values).filter(({ kind }) => kind === 'missing');
  const required = (findEnforcedSchema(knowledge, install)?.violations(values) ?? []).filter(
    ({ problem }) => problem === 'missing',
  );
  const refused = [...guarded.map(({ paths }) => paths), ...required.map(({ path }) => [path])];
  const unchecked = install.chart?.source === 'local' ? undefined : findProfile(install)?.findMissingValues;
  const missingValues = [
    ...(unchecked?.(knowledge, { ...toTemplateInputs(install), values }) ?? []),
    ...refused.map((paths): RequiredValue => ({ paths, outcome: 'refuses' })),
  ];
  return [...new Map(missingValues.map((missingValue) => [requiredValueSubject(missingValue), missingValue])).values()];
}
