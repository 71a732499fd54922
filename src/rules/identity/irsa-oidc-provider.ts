import type { Problem } from '../../findings/finding.ts';
import { STS_AUDIENCE, type IamRole, type OidcProvider } from '../../model/identity.ts';
import type { KarpenterSupport, Model } from '../../model/model.ts';
import { code } from '../../text/prose.ts';
import { groupBy } from '../../util/group.ts';
import { string, textOf } from '../../value/access.ts';
import { mayMatch } from '../../value/matching.ts';
import type { Rule } from '../rule.ts';
import { listRoleAnnotations, type RoleAnnotation } from './annotations.ts';
import { mayChooseAudience, proposeStsAudience } from './audience.ts';
import { indexIdentities } from './identities.ts';
import { formatAccount } from './naming.ts';

export const irsaOidcProvider: Rule = {
  id: 'irsa-oidc-provider',
  summary: "IAM has no OIDC provider that accepts the cluster's tokens",
  *check({ model }) {
    yield* model.karpenterSupport().flatMap(checkProviderIsGiven);
    const users = listRoleAnnotations(model).filter((annotation) => reliesOnOwnProvider(annotation, model));
    for (const [cluster, annotations] of groupBy(users, ({ account }) => account.cluster)) {
      const { definition } = cluster;
      const providers = definition && model.identities.oidcProviders?.(cluster);
      if (!definition || !providers) continue;
      const user = annotations.find((annotation) => !mayChooseAudience(annotation, model));
      if (user) yield* providers.declared.flatMap((provider) => checkAudiences(provider, user));
      if (providers.declared.length > 0 || providers.mayHaveOthers) continue;
      const [{ account, at }] = annotations;
      yield {
        address: definition.address,
        subject: 'missing',
        // Somebody may have made the provider by hand.
        certain: false,
        span: providers.switchedOffAt ?? definition.at,
        title: 'Nothing creates an IAM OIDC provider for this cluster',
        detail: `${formatAccount(account)} is given a role through IRSA, and AWS accepts its token only from a provider for the cluster's issuer, so the pods will get no credentials. ${definition.block.isIndirect ? 'Set `enable_irsa = true`' : 'Add an `aws_iam_openid_connect_provider`'}, or use Pod Identity.`,
        related: [{ message: 'This uses IRSA', span: at }],
      };
    }
  },
};

/** The module writes its empty default into the trust policy as the principal. */
function checkProviderIsGiven({ address, at, irsa }: KarpenterSupport): Problem[] {
  if (!irsa || textOf(irsa.providerArn) !== '' || irsa.providerArn.assumed) return [];
  return [
    {
      address,
      subject: 'provider',
      certain: !irsa.conditional && !irsa.assumed,
      span: at,
      title: 'The module makes a role for IRSA, and is given no OIDC provider',
      detail:
        "The role's trust policy has an empty principal, so IAM will refuse it and the apply will fail. Set `irsa_oidc_provider_arn`, or switch IRSA off and use Pod Identity.",
    },
  ];
}

const isOwnRole = (role: IamRole | undefined): boolean => role !== undefined && role.declaredIn === undefined;

/** A role from elsewhere may be in another account, which has a provider of its own. */
const reliesOnOwnProvider = ({ account, arn, presence }: RoleAnnotation, model: Model): boolean =>
  !presence.conditional &&
  !arn.conditional &&
  isOwnRole(model.identities.findRole(arn)) &&
  indexIdentities(model).associations(account).length === 0;

function checkAudiences({ address, at, audiences }: OidcProvider, user: RoleAnnotation): Problem[] {
  const { items, hidden, assumed } = audiences;
  // The China regions have an audience with their own suffix.
  const mayBeAccepted = items.some((item) => mayMatch(item, string(STS_AUDIENCE)) || textOf(item)?.endsWith('.cn'));
  if (hidden || mayBeAccepted) return [];
  return [
    {
      address,
      subject: 'audience',
      certain: !assumed && !items.some((item) => item.assumed),
      span: items[0]?.origin ?? at,
      title: `The OIDC provider does not accept the audience ${code(STS_AUDIENCE)}`,
      detail: `The token of ${formatAccount(user.account)} has that audience, so AWS will refuse the pods their credentials. List it in ${code('client_id_list')}.`,
      related: [{ message: 'This uses IRSA', span: user.at }],
      intent: proposeStsAudience(
        items,
        "The provider accepts the tokens of the cluster's pods. Its ARN stays the same.",
      ),
    },
  ];
}
