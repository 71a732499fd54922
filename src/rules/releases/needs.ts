import type { HelmInstall } from '../../eks/model.ts';
import type { ChartKnowledge } from '../../helm/chart/types.ts';
import { formatPath, textOf, valueAt } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';

/** Something that a chart cannot do without. */
export interface Need {
  /** Any one of them will do. */
  readonly paths: readonly KeyPath[];
  readonly outcome: 'refuses' | 'runs-nothing' | 'crashes';
}

export const subjectOf = ({ paths }: Need): string => paths.map(formatPath).join(' ');

/** The needs that these values leave unmet. */
export function needsOf(knowledge: ChartKnowledge, install: HelmInstall, values: Value): Need[] {
  const guarded = knowledge.refusals(values).filter(({ kind }) => kind === 'missing');
  const required = (knowledge.schema?.violations(values) ?? []).filter(({ problem }) => problem === 'missing');
  const refused = [...guarded.map(({ paths }) => paths), ...required.map(({ path }) => [path])];
  const unchecked = install.chart?.source === 'local' ? undefined : UNCHECKED_NEEDS.get(install.name ?? '');
  const needs = [
    ...(unchecked?.(knowledge, install, values) ?? []),
    ...refused.map((paths): Need => ({ paths, outcome: 'refuses' })),
  ];
  return [...new Map(needs.map((need) => [subjectOf(need), need])).values()];
}

/** Its templates/deployment.yaml is rendered only when it has been told which groups to scale. */
function autoscalerNeeds(knowledge: ChartKnowledge, install: HelmInstall, values: Value): Need[] {
  const { workloads } = knowledge.objects({ name: install.releaseName, namespace: install.namespace, values });
  const runsNothing =
    workloads.length > 0 && workloads.every(({ rendered, assumed }) => rendered === false && !assumed);
  const paths = [['autoDiscovery', 'clusterName'], ['autoscalingGroups']];
  return runsNothing ? [{ paths, outcome: 'runs-nothing' }] : [];
}

/** Source: pkg/operator/options/options_validation.go of aws/karpenter-provider-aws, from 0.33 on. */
function karpenterNeeds(knowledge: ChartKnowledge, _install: HelmInstall, values: Value): Need[] {
  const path = ['settings', 'clusterName'];
  const isOnlyKey = !knowledge.ignores(path) && knowledge.ignores(['settings', 'aws', 'clusterName']);
  const mayBeInEnvironment = ['env', 'envFrom'].some((key) => valueAt(values, ['controller', key]));
  const name = valueAt(values, path);
  const isEmpty = !name || (!name.assumed && (name.kind === 'null' || textOf(name) === ''));
  return isOnlyKey && isEmpty && !mayBeInEnvironment ? [{ paths: [path], outcome: 'crashes' }] : [];
}

/** What charts need and do not check for. */
const UNCHECKED_NEEDS = new Map([
  ['cluster-autoscaler', autoscalerNeeds],
  ['karpenter', karpenterNeeds],
]);
