// An install's pods, for releases and managed add-ons alike.
import type { RenderedField, Workload } from '../../helm/chart/types.ts';
import { perObject } from '../../text/once.ts';
import { boolOf, fromPlain, inheriting, string, textOf, unknown, valueAt } from '../../value/access.ts';
import type { MapEntry, MapValue, Value } from '../../value/value.ts';
import { unlessNull } from '../collections.ts';
import type { HelmInstall, Install, ManagedInstall } from '../model.ts';
import { ADDON_DEPLOYMENTS, COREDNS, type AddonDeployment } from './addon-deployments.ts';
import { hasPostRenderer, newestKnowledge, releaseOf } from './rendering.ts';

/** The pods of one workload that is certainly installed. */
export interface Pods extends Pick<Workload, 'kind' | 'nodeSelector' | 'nodeAffinity' | 'tolerations'> {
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

/** The autoscaler runs only if it is given a cluster's name. One that is unknown here is still a name. */
function withClusterNamed(values: MapValue): MapValue {
  const entries = Array.from(values.entries, ([name, { key, value }]): [string, MapEntry] => {
    if (value.kind === 'map') return [name, { key, value: withClusterNamed(value) }];
    const isName =
      name === 'clusterName' && (value.kind === 'partial' || (value.kind === 'unknown' && !value.candidates));
    return [name, { key, value: isName ? string('cluster') : value }];
  });
  return { ...values, entries: new Map(entries) };
}

function releasePods(install: HelmInstall): Pods[] {
  if (hasPostRenderer(install)) return [];
  const matched = install.chart?.version.releases ?? [];
  const knowledge = newestKnowledge(install);
  const release = releaseOf(install);
  const workloads = knowledge?.objects(release).workloads ?? [];
  const isInDoubt = workloads.some(({ rendered }) => rendered === undefined);
  const named = isInDoubt ? knowledge?.objects({ ...release, values: withClusterNamed(release.values) }) : undefined;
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

function labelsOf({ labels }: AddonDeployment, added: Value): Value {
  const own = fromPlain(labels ?? null);
  if (own.kind !== 'map') return NOT_PUBLISHED;
  if (added.kind === 'null') return inheriting(own, added);
  if (added.kind !== 'map') return { ...own, open: true };
  return { ...added, entries: new Map([...added.entries, ...own.entries]) };
}

function deploymentPods(deployment: AddonDeployment, values: Value): Pods {
  const field = (keys: readonly string[], fallback = NONE): RenderedField => {
    const path = [...(deployment.under ?? []), ...keys];
    return { value: unlessNull(valueAt(values, path)) ?? inheriting(fallback, values), sources: [path] };
  };
  return {
    kind: 'Deployment',
    name: string(deployment.name),
    namespace: string(deployment.namespace),
    labels: labelsOf(deployment, field(['podLabels']).value),
    nodeSelector: field(['nodeSelector']),
    nodeAffinity: field(['affinity', 'nodeAffinity']),
    tolerations: field(['tolerations'], fromPlain(deployment.tolerations)),
    hostNetwork: NOT_PUBLISHED,
    dnsPolicy: NOT_PUBLISHED,
    privileged: deployment.privileged && boolOf(field(PRIVILEGED, fromPlain(true)).value),
    certain: true,
  };
}

function addonPods(install: ManagedInstall): Pods[] {
  const { name, values, movedNamespace: namespace } = install;
  return (ADDON_DEPLOYMENTS.get(name ?? '') ?? [])
    .filter(({ under = [] }) => textOf(valueAt(values.effective, [...under, 'replicaCount'])) !== '0')
    .map((deployment) => deploymentPods(deployment, values.effective))
    .map((pods) => (namespace ? { ...pods, namespace } : pods));
}

/** Empty when the chart or the add-on is not one that we know. Of a managed add-on, only the Deployments. */
export const podsOf = perObject((install: Install): readonly Pods[] =>
  install.kind === 'helm' ? releasePods(install) : addonPods(install),
);

/** The CoreDNS that EKS puts on a new cluster. */
export const builtInCoreDns = (): Pods => deploymentPods(COREDNS, fromPlain({}));
