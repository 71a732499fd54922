import type { FargateProfile } from '../eks/clusters/types.ts';
import { code } from '../text/prose.ts';
import { describe } from '../value/strings.ts';
import type { Rule } from './rule.ts';
import { namesOf, severityOf, tenantsOf } from './scheduling/tenants.ts';

export const fargateNotSelected: Rule = {
  id: 'fargate-not-selected',
  summary: 'The cluster has only Fargate, and no profile selects the pods',
  *check({ model }) {
    for (const tenant of tenantsOf(model)) {
      const { nodeGroups, fargateProfiles } = tenant.compute;
      const stranded = tenant.pods.filter(
        ({ kind, placement }) => kind !== 'DaemonSet' && placement.complete && placement.profiles.length === 0,
      );
      const [first] = stranded;
      if (!first || nodeGroups.length > 0) continue;
      const isDns = !tenant.install || tenant.install.name === 'coredns';
      const isAssumed = first.namespace.assumed || fargateProfiles.some(restsOnDefault);
      const profiles = fargateProfiles.map(({ at }) => ({ message: 'This profile does not select them', span: at }));
      const [profile] = profiles;
      yield {
        address: tenant.address,
        subject: 'profile',
        severity: severityOf(tenant, stranded, { assumed: isAssumed }),
        span: tenant.install ? tenant.at : (profile?.span ?? tenant.at),
        title: `No Fargate profile selects ${tenant.label}`,
        detail:
          `${isAssumed ? "With the variables' defaults, the" : 'The'} pods of ${namesOf(stranded)} will stay Pending, ` +
          `since there is no node group to take them${isDns ? ', and no name in the cluster will resolve' : ''}. ` +
          `Add a selector for the namespace ${code(describe(first.namespace))}, with no labels that the pods lack.`,
        related: tenant.install
          ? profiles
          : [{ message: 'EKS installs CoreDNS on this cluster', span: tenant.at }, ...profiles.slice(1)],
      };
    }
  },
};

const restsOnDefault = ({ selectors }: FargateProfile): boolean =>
  selectors.assumed || selectors.items.some(({ namespace, labels }) => namespace.assumed || labels?.assumed);
