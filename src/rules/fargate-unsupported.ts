import type { Catalog } from '../catalog/types.ts';
import { itemsOf, unlessNull } from '../eks/collections.ts';
import type { Install } from '../eks/model.ts';
import type { Problem } from '../findings/finding.ts';
import type { Step } from '../findings/intent.ts';
import { listOf } from '../text/prose.ts';
import { boolOf, textOf, valueAt } from '../value/access.ts';
import { valuesNamed } from './common/given.ts';
import type { Rule } from './rule.ts';
import { fargateProfileOf, isFargateOnly } from './scheduling/on-fargate.ts';
import { namesOf, severityOf, tenantsOf, type PlacedPods, type Tenant } from './scheduling/tenants.ts';

/** They serve only the node that they run on, so without nodes nothing is missed. */
const HARMLESS = /^(?:(?:aws-)?vpc-cni|kube-proxy|eks-pod-identity-agent|eks-node-monitoring-agent)$/;
const KUBELET_PORT = '10250';
/** The one that the managed add-on uses. */
const FREE_PORT = 10251;

export const fargateUnsupported: Rule = {
  id: 'fargate-unsupported',
  summary: 'The add-on cannot work on Fargate',
  *check({ model, catalog }) {
    for (const tenant of tenantsOf(model)) {
      const { install } = tenant;
      if (!install) continue;
      const problem =
        refusedPods(tenant, install) ?? portClash(tenant, install) ?? needsNodes(tenant, install, catalog);
      if (problem) yield problem;
    }
  },
};

const remedyFor = ({ name }: Install): string =>
  name === 'aws-efs-csi-driver' ? ' Fargate mounts static EFS volumes without it.' : '';

function refusedFeatures({ privileged, hostNetwork, hostPath }: PlacedPods): string[] {
  return [
    ...(privileged ? ['privileged containers'] : []),
    ...(boolOf(hostNetwork) ? ["the host's network"] : []),
    ...(hostPath ? ["the host's folders"] : []),
  ];
}

function refusedPods(tenant: Tenant, install: Install): Problem | undefined {
  const refused = tenant.pods.filter((pods) => refusedFeatures(pods).length > 0 && fargateProfileOf(tenant, pods));
  const [first] = refused;
  const profile = first?.placement.takenBy;
  if (!first || !profile) return undefined;
  const onHost = boolOf(first.hostNetwork) ? valuesNamed(install, /hostNetwork$/i).find(boolOf) : undefined;
  return {
    address: tenant.address,
    subject: 'pods',
    severity: severityOf(tenant, refused, profile, profile.selectors, first.hostNetwork, first.namespace),
    span: onHost?.origin ?? tenant.at,
    title: `Fargate refuses the pods of ${tenant.label}`,
    detail:
      `A profile selects ${namesOf(refused)}, but Fargate does not allow ${listOf(refusedFeatures(first), 'or')}. ` +
      'The pods will stay Pending, even if there are EC2 nodes. Do without that, or run them on a node group, ' +
      `outside what the profile selects.${remedyFor(install)}`,
    related: [{ message: 'This profile selects them', span: profile.at }],
  };
}

function portClash(tenant: Tenant, install: Install): Problem | undefined {
  if (install.kind !== 'helm' || install.name !== 'metrics-server' || install.chart?.source !== 'catalog')
    return undefined;
  const pods = tenant.pods.find((each) => fargateProfileOf(tenant, each));
  const profile = pods?.placement.takenBy;
  if (!pods || !profile) return undefined;
  const path = ['containerPort'];
  const { version, chart } = install.chart;
  const release = version.releases.at(-1) ?? chart?.releases.at(-1);
  const old = unlessNull(valueAt(install.values.effective, path));
  const port = old ? textOf(old) : JSON.stringify(release?.knowledge()?.defaultAt(path));
  if (port !== KUBELET_PORT || mentionsPort(install)) return undefined;
  const value = { data: FREE_PORT };
  const step: Step = old ? { kind: 'replace-value', old, value } : { kind: 'add-value', install, path, value };
  return {
    address: tenant.address,
    subject: 'containerPort',
    severity: severityOf(tenant, [pods], profile, profile.selectors, old ?? install.values.effective),
    span: old?.origin ?? tenant.at,
    title: "`metrics-server` listens on the kubelet's port",
    detail:
      `On Fargate a pod shares its address with the kubelet, which has port ${KUBELET_PORT}, ` +
      'so the metrics API will not work. Set `containerPort` to another port.',
    related: [{ message: 'This profile selects it', span: profile.at }],
    intent: {
      title: `Listen on port ${FREE_PORT}`,
      effect: `Restarts metrics-server on port ${FREE_PORT}, which the control plane must be able to reach.`,
      steps: [step],
    },
  };
}

function mentionsPort({ values }: Install): boolean {
  const { items, hidden } = itemsOf(valueAt(values.effective, ['args']));
  return hidden !== undefined || items.some((argument) => textOf(argument)?.includes('secure-port') ?? true);
}

/** A chart that also has other pods may work without its DaemonSet, unless AWS says otherwise of its add-on. */
function worksOnlyOnNodes({ pods }: Tenant, { kind, name = '' }: Install, catalog: Catalog): boolean {
  const computeTypes = catalog.addon(name)?.releases.at(-1)?.computeTypes ?? [];
  const isNotOffered = computeTypes.length > 0 && !computeTypes.includes('fargate');
  if (kind === 'managed') return isNotOffered;
  const daemonSets = pods.filter((each) => each.kind === 'DaemonSet');
  return daemonSets.length > 0 && (isNotOffered || daemonSets.length === pods.length);
}

function needsNodes(tenant: Tenant, install: Install, catalog: Catalog): Problem | undefined {
  const { name = '' } = install;
  if (!isFargateOnly(tenant) || HARMLESS.test(name) || !worksOnlyOnNodes(tenant, install, catalog)) return undefined;
  return {
    address: tenant.address,
    subject: 'nodes',
    severity: 'warning',
    span: tenant.at,
    title: `${tenant.label} needs EC2 nodes`,
    detail: `The cluster has only Fargate, which runs no DaemonSets or privileged pods, so it cannot do its work. Add a node group, or remove it.${remedyFor(install)}`,
    related: tenant.compute.fargateProfiles.map(({ at }) => ({ message: "The cluster's compute", span: at })),
  };
}
