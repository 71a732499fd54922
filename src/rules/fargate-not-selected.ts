import type { FargateProfile } from '../eks/clusters/types.ts';
import type { Problem } from '../findings/finding.ts';
import { code } from '../text/prose.ts';
import { textOf } from '../value/access.ts';
import { readableName } from './common/wording.ts';
import type { Rule } from './rule.ts';
import { namesOf, severityOf, tenantsOf, type PlacedPods, type Tenant } from './scheduling/tenants.ts';

export const fargateNotSelected: Rule = {
  id: 'fargate-not-selected',
  summary: 'The cluster has only Fargate, and no profile selects the pods',
  *check({ model }) {
    const tenants = tenantsOf(model);
    for (const tenant of tenants) {
      if (tenant.compute.nodeGroups.length > 0) continue;
      const unselected = tenant.pods.filter(
        ({ kind, placement }) => kind !== 'DaemonSet' && placement.profiles.length === 0,
      );
      const stranded = unselected.filter(({ placement }) => placement.complete);
      const [first] = stranded.length > 0 ? stranded : unselected;
      if (!first) continue;
      if (stranded.length > 0) {
        const loss = isDns(tenant) ? ', and no name in the cluster will resolve' : '';
        const outcome = `The pods of ${namesOf(stranded)} will stay Pending, since no node group can take them${loss}.`;
        yield problemOf(tenant, first, outcome);
      } else if (isDns(tenant) && karpenterNeedsDns(tenant, tenants)) {
        const outcome =
          'On a new cluster it waits for a node from Karpenter, which needs it to reach AWS unless its `dnsPolicy` is `Default`.';
        yield { ...problemOf(tenant, first, outcome), severity: 'warning' };
      }
    }
  },
};

const isDns = ({ install }: Tenant): boolean => !install || install.name === 'coredns';

function karpenterNeedsDns({ compute }: Tenant, tenants: readonly Tenant[]): boolean {
  if (compute.hidden.length > 0 || compute.autoMode) return false;
  const karpenter = tenants.find((other) => other.compute === compute && other.install?.name === 'karpenter');
  return karpenter?.pods.some(({ dnsPolicy }) => textOf(dnsPolicy) === 'ClusterFirst' && !dnsPolicy.assumed) ?? false;
}

const restsOnDefault = ({ selectors }: FargateProfile): boolean =>
  selectors.assumed || selectors.items.some(({ namespace, labels }) => namespace.assumed || labels?.assumed);

function problemOf(tenant: Tenant, pods: PlacedPods, outcome: string): Problem {
  const { fargateProfiles } = tenant.compute;
  const assumed = pods.namespace.assumed || fargateProfiles.some(restsOnDefault);
  const profiles = fargateProfiles.map(({ at }) => ({ message: 'This profile does not select them', span: at }));
  const cluster = { message: 'EKS installs CoreDNS on this cluster', span: tenant.at };
  const advice = `Add a selector for the namespace ${code(readableName(pods.namespace))}, with no labels that the pods lack.`;
  return {
    address: tenant.address,
    subject: 'profile',
    severity: severityOf(tenant, [pods], { assumed }),
    span: tenant.install ? tenant.at : (profiles[0]?.span ?? tenant.at),
    title: `No Fargate profile selects ${tenant.label}`,
    detail: `${outcome} ${assumed ? "That is with the variables' defaults. " : ''}${advice}`,
    related: tenant.install ? profiles : [cluster, ...profiles.slice(1)],
  };
}
