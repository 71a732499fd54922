import { findInstallsElsewhere } from '../../analysis/joins/installs.ts';
import { mayBeSameCluster, type Cluster } from '../../model/cluster.ts';
import type { Install } from '../../model/install.ts';
import { type Model, isClusterFullyDeclared } from '../../model/model.ts';
import { groupBy } from '../../util/group.ts';
import { formatList } from '../../text/prose.ts';
import { certainlyExists, listNeededAssociations } from './associations.ts';
import { associationToClusterAccount } from './identities.ts';
import { formatAccount } from './naming.ts';
import type { Rule } from '../rule.ts';

const AGENT = 'eks-pod-identity-agent';

export const podIdentityNoAgent: Rule = {
  id: 'pod-identity-no-agent',
  summary: 'A Pod Identity association is made on a cluster without the Pod Identity agent',
  *check({ model, otherUnits }) {
    for (const [cluster, needed] of groupBy(listNeededAssociations(model), ({ association }) => association.cluster)) {
      const { definition } = cluster;
      if (!definition || mayHaveAgent(cluster, model)) continue;
      if (model.unseen.mayBeAppliedByOtherTool(AGENT)) continue;
      if (findInstallsElsewhere(AGENT, cluster, otherUnits).length > 0) continue;
      const [{ association }, ...others] = needed;
      const accounts = new Set(needed.map((each) => formatAccount(associationToClusterAccount(each.association))));
      const isCertain =
        needed.some((each) => certainlyExists(each.association) && each.user) &&
        !definition.autoMode.assumed &&
        isClusterFullyDeclared(cluster, model);
      yield {
        address: definition.address,
        subject: 'agent',
        certain: isCertain,
        span: association.at,
        title: 'The cluster has no Pod Identity agent',
        detail: `Pods fetch the credentials of an association from an agent on their node, so those of ${formatList([...accounts])} will get none. Add the add-on \`eks-pod-identity-agent\`.`,
        related: [
          { message: 'The cluster is defined here', span: definition.at },
          ...others.map((other) => ({ message: 'This association needs it too', span: other.association.at })),
        ],
      };
    }
  },
};

const mayBeAgent = ({ name }: Install): boolean => name === undefined || /pod-?identity/.test(name);

function mayHaveAgent(cluster: Cluster, model: Model): boolean {
  const { autoMode, nodeGroups, fargateProfiles, karpenter } = cluster.compute();
  // An agent would not help there: `pod-identity-on-fargate` says what does.
  const isFargateOnly = fargateProfiles.length > 0 && nodeGroups.length === 0 && !karpenter;
  if (
    autoMode ||
    isFargateOnly ||
    !isClusterFullyDeclared(cluster, model, ['pod-identity-agent']) ||
    model.unseen.hasPartOffByDefault('managed-addon')
  )
    return true;
  const installs = model.installs.filter((install) => mayBeSameCluster(install.target().cluster, cluster));
  const dependsOnDefault = (install: Install): boolean =>
    install.kind === 'managed' &&
    (install.assumed || (install.site?.kind === 'object' && install.callerMaySupplyValues()));
  return installs.some((install) => mayBeAgent(install) || dependsOnDefault(install));
}
