import type { Association } from '../eks/iam/types.ts';
import { builtInCoreDns, type Pods } from '../eks/installs/workloads.ts';
import { mayShareSwitch } from '../eks/part.ts';
import { unknown } from '../value/access.ts';
import { isSure, neededAssociations } from './identity/associations.ts';
import { podsUnder, profileTaking } from './identity/fargate.ts';
import { placeOfAssociation } from './identity/identities.ts';
import { accountCode, whereItRuns } from './identity/naming.ts';
import type { Rule } from './rule.ts';

export const podIdentityOnFargate: Rule = {
  id: 'pod-identity-on-fargate',
  summary: 'A Pod Identity association is for pods that run on Fargate',
  *check({ model }) {
    for (const { association, user } of neededAssociations(model)) {
      const candidates = user ? podsUnder(user) : [anyPodsFor(association)];
      const [profile] = candidates.flatMap((pods) => profileTaking(pods, association.cluster) ?? []);
      if (!profile || mayShareSwitch(association, profile)) continue;
      const isCertain = user?.certain && !user.install.target().guessed && isSure(association) && !profile.assumed;
      yield {
        address: association.address,
        subject: association.key,
        severity: isCertain && !association.namespace.assumed ? 'error' : 'warning',
        span: association.at,
        title: `Pod Identity cannot serve ${accountCode(placeOfAssociation(association))} on Fargate`,
        detail:
          'A Fargate profile takes these pods, and the Pod Identity agent does not run on Fargate, so they will get no AWS credentials. Give the account a role through IRSA, or run the pods on nodes.',
        related: [{ message: 'This profile takes the pods', span: profile.at }, ...(user ? [whereItRuns(user)] : [])],
      };
    }
  },
};

/** Only a selector for the whole namespace certainly takes these. */
const anyPodsFor = ({ namespace }: Association): Pods => ({
  ...builtInCoreDns(),
  namespace,
  labels: unknown('the pods are not in view'),
});
