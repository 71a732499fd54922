// An install's pods, for releases and managed add-ons alike.
import { findManagedFacts } from '../../catalog/find-profile.ts';
import type { AddonDeployment } from '../../catalog/profile.ts';
import { COREDNS_DEPLOYMENT } from '../../catalog/profiles/coredns.ts';
import type { RenderedField, RenderedWorkload } from '../../helm/chart/types.ts';
import { memoizeForUnit } from '../../util/memoize.ts';
import { toBoolean, fromPlain, inheritMarks, string, textOf, unknown, valueAt } from '../../value/access.ts';
import type { MapEntry, MapValue, Value } from '../../value/value.ts';
import { unlessNull } from '../../value/collections.ts';
import type { HelmInstall, Install, ManagedInstall } from '../../model/install.ts';
import { findNewestChartKnowledge, toTemplateInputs } from './rendering.ts';

/** The pods of one workload that is certainly installed. */
export interface WorkloadPods extends Pick<RenderedWorkload, 'kind' | 'nodeSelector' | 'nodeAffinity' | 'tolerations'> {
  readonly name: Value;
  readonly namespace: Value;
  readonly labels: Value;
  readonly hostNetwork: Value;
  readonly dnsPolicy: Value;
  /** Undefined when that cannot be told. */
  readonly privileged?: boolean;
  readonly hostPath?: boolean;
  /** False when the chart's version is not pinned, or they exist only by a default that nothing confirms. */
  readonly certain: boolean;
}

const NONE: Value = { kind: 'null' };
const PRIVILEGED = ['containerSecurityContext', 'privileged'];
const NOT_PUBLISHED = unknown('AWS does not publish it');

/** Some charts render their pods only if `clusterName` is set. A name that is unknown to us is still a name. */
function withPlaceholderClusterName(values: MapValue): MapValue {
  const entries = Array.from(values.entries, ([name, { key, value }]): [string, MapEntry] => {
    if (value.kind === 'map') return [name, { key, value: withPlaceholderClusterName(value) }];
    const isName =
      name === 'clusterName' && (value.kind === 'partial' || (value.kind === 'unknown' && !value.candidates));
    return [name, { key, value: isName ? string('cluster') : value }];
  });
  return { ...values, entries: new Map(entries) };
}

function listReleasePods(install: HelmInstall): WorkloadPods[] {
  if (install.options.hasPostRenderer) return [];
  const matched = install.chart?.version.releases ?? [];
  const knowledge = findNewestChartKnowledge(install);
  const release = toTemplateInputs(install);
  const workloads = knowledge?.objects(release).workloads ?? [];
  const isInDoubt = workloads.some(({ rendered }) => rendered === undefined);
  const named = isInDoubt
    ? knowledge?.objects({ ...release, values: withPlaceholderClusterName(release.values) })
    : undefined;
  return workloads
    .filter(
      ({ rendered, replicas }, at) => (rendered ?? named?.workloads[at]?.rendered) && textOf(replicas.value) !== '0',
    )
    .map(({ kind, nodeSelector, nodeAffinity, tolerations, privileged, hostPath, ...workload }) => ({
      kind,
      name: workload.name.value,
      namespace: workload.namespace.value,
      labels: workload.podLabels.value,
      nodeSelector,
      nodeAffinity,
      tolerations,
      hostNetwork: workload.hostNetwork.value,
      dnsPolicy: workload.dnsPolicy.value,
      privileged,
      hostPath,
      certain: matched.length === 1 && !workload.assumed,
    }));
}

function mergePodLabels({ labels }: AddonDeployment, added: Value): Value {
  const own = fromPlain(labels ?? null);
  if (own.kind !== 'map') return NOT_PUBLISHED;
  if (added.kind === 'null') return inheritMarks(own, added);
  if (added.kind !== 'map') return { ...own, open: true };
  return { ...added, entries: new Map([...added.entries, ...own.entries]) };
}

function buildDeploymentPods(deployment: AddonDeployment, values: Value): WorkloadPods {
  const field = (keys: readonly string[], fallback = NONE): RenderedField => {
    const path = [...(deployment.under ?? []), ...keys];
    return { value: unlessNull(valueAt(values, path)) ?? inheritMarks(fallback, values), sources: [path] };
  };
  return {
    kind: 'Deployment',
    name: string(deployment.name),
    namespace: string(deployment.namespace),
    labels: mergePodLabels(deployment, field(['podLabels']).value),
    nodeSelector: field(['nodeSelector']),
    nodeAffinity: field(['affinity', 'nodeAffinity']),
    tolerations: field(['tolerations'], fromPlain(deployment.tolerations)),
    hostNetwork: NOT_PUBLISHED,
    dnsPolicy: NOT_PUBLISHED,
    privileged: deployment.privileged && toBoolean(field(PRIVILEGED, fromPlain(true)).value),
    certain: true,
  };
}

function listAddonPods(install: ManagedInstall): WorkloadPods[] {
  const { values, movedNamespace: namespace } = install;
  return (findManagedFacts(install)?.deployments ?? [])
    .filter(({ under = [] }) => textOf(valueAt(values.effective, [...under, 'replicaCount'])) !== '0')
    .map((deployment) => buildDeploymentPods(deployment, values.effective))
    .map((pods) => (namespace ? { ...pods, namespace } : pods));
}

/** Empty when we do not know the chart or the add-on. For a managed add-on, only its Deployments are listed. */
export const listWorkloadPods = memoizeForUnit((install: Install): readonly WorkloadPods[] =>
  install.kind === 'helm' ? listReleasePods(install) : listAddonPods(install),
);

/** The CoreDNS that EKS puts on a new cluster. */
export const builtInCoreDnsPods = (): WorkloadPods => buildDeploymentPods(COREDNS_DEPLOYMENT, fromPlain({}));
