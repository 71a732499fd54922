import type { Association } from '../../model/identity.ts';
import { builtInCoreDnsPods, type WorkloadPods } from '../../analysis/installs/workloads.ts';
import { mayDependOnSameDefault } from '../../model/declaration.ts';
import { unknown } from '../../value/access.ts';
import { certainlyExists, listNeededAssociations } from './associations.ts';
import { listPodsUsingAccount, findSelectingProfile } from './fargate.ts';
import { associationToClusterAccount } from './identities.ts';
import { formatAccount, locateAccountName } from './naming.ts';
import type { Rule } from '../rule.ts';

export const podIdentityOnFargate: Rule = {
  id: 'pod-identity-on-fargate',
  summary: 'A Pod Identity association is for pods that run on Fargate',
  *check({ model }) {
    for (const { association, user } of listNeededAssociations(model)) {
      const candidates = user ? listPodsUsingAccount(user) : [unknownPodsInNamespace(association)];
      const [profile] = candidates.flatMap((pods) => findSelectingProfile(pods, association.cluster) ?? []);
      if (!profile || mayDependOnSameDefault(association, profile)) continue;
      const isCertain =
        user?.certain && !user.install.target().guessed && certainlyExists(association) && !profile.assumed;
      yield {
        address: association.address,
        subject: association.key,
        certain: Boolean(isCertain) && !association.namespace.assumed,
        span: association.at,
        title: `Pod Identity cannot serve ${formatAccount(associationToClusterAccount(association))} on Fargate`,
        detail:
          'A Fargate profile takes these pods, and the Pod Identity agent does not run on Fargate, so they will get no AWS credentials. Give the account a role through IRSA, or run the pods on nodes.',
        related: [
          { message: 'This profile takes the pods', span: profile.at },
          ...(user ? [locateAccountName(user)] : []),
        ],
      };
    }
  },
};

/** Stands for pods whose labels we do not know. Only a selector for the whole namespace certainly selects them. */
const unknownPodsInNamespace = ({ namespace }: Association): WorkloadPods => ({
  ...builtInCoreDnsPods(),
  namespace,
  labels: unknown('the pods are not in view'),
});
