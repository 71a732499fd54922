import type { HelmInstall } from '../../model/install.ts';
import type { ChartKnowledge } from '../../helm/chart/types.ts';
import { formatPath, textOf, valueAt } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';

/** Something that a chart cannot do without. */
export interface RequiredValue {
  /** Any one of them will do. */
  readonly paths: readonly KeyPath[];
  readonly outcome: 'refuses' | 'runs-nothing' | 'crashes';
}

export const requiredValueSubject = ({ paths }: RequiredValue): string => paths.map(formatPath).join(' ');

/** The needs that these values leave unmet. */
export function findMissingValues(knowledge: ChartKnowledge, install: HelmInstall, values: Value): RequiredValue[] {
  const guarded = knowledge.renderFailures(values).filter(({ kind }) => kind === 'missing');
  const required = (knowledge.schema?.violations(values) ?? []).filter(({ problem }) => problem === 'missing');
  const refused = [...guarded.map(({ paths }) => paths), ...required.map(({ path }) => [path])];
  const unchecked = install.chart?.source === 'local' ? undefined : UNVALIDATED_REQUIREMENTS.get(install.name ?? '');
  const missingValues = [
    ...(unchecked?.(knowledge, install, values) ?? []),
    ...refused.map((paths): RequiredValue => ({ paths, outcome: 'refuses' })),
  ];
  return [...new Map(missingValues.map((missingValue) => [requiredValueSubject(missingValue), missingValue])).values()];
}

/** Its templates/deployment.yaml is rendered only when it has been told which groups to scale. */
function findMissingAutoscalerValues(knowledge: ChartKnowledge, install: HelmInstall, values: Value): RequiredValue[] {
  const { workloads } = knowledge.objects({ name: install.releaseName, namespace: install.namespace, values });
  const runsNothing =
    workloads.length > 0 && workloads.every(({ rendered, assumed }) => rendered === false && !assumed);
  const paths = [['autoDiscovery', 'clusterName'], ['autoscalingGroups']];
  return runsNothing ? [{ paths, outcome: 'runs-nothing' }] : [];
}

/** Source: pkg/operator/options/options_validation.go of aws/karpenter-provider-aws, from 0.33 on. */
function findMissingKarpenterValues(knowledge: ChartKnowledge, _install: HelmInstall, values: Value): RequiredValue[] {
  const path = ['settings', 'clusterName'];
  const isOnlyKey = !knowledge.hasNoEffect(path) && knowledge.hasNoEffect(['settings', 'aws', 'clusterName']);
  const mayBeInEnvironment = ['env', 'envFrom'].some((key) => valueAt(values, ['controller', key]));
  const name = valueAt(values, path);
  const isEmpty = !name || (!name.assumed && (name.kind === 'null' || textOf(name) === ''));
  return isOnlyKey && isEmpty && !mayBeInEnvironment ? [{ paths: [path], outcome: 'crashes' }] : [];
}

/** What charts need and do not check for. */
const UNVALIDATED_REQUIREMENTS = new Map([
  ['cluster-autoscaler', findMissingAutoscalerValues],
  ['karpenter', findMissingKarpenterValues],
]);
