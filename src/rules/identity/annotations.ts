// Every service account that is given a role through IRSA.
import { arnsIn } from '../../eks/iam/roles.ts';
import { accountsOf, type InstallAccount } from '../../eks/installs/accounts.ts';
import { hasPostRenderer, newestKnowledge, releaseOf } from '../../eks/installs/rendering.ts';
import { declaredAccounts, roleIn } from '../../eks/kubernetes/service-accounts.ts';
import type { Install, Model } from '../../eks/model.ts';
import type { Presence } from '../../eks/part.ts';
import type { Span } from '../../text/span.ts';
import { boolOf, textOf, unknown, valueAt } from '../../value/access.ts';
import { partsOf } from '../../value/parts.ts';
import type { Value } from '../../value/value.ts';
import { identitiesOf, placeOf, placeOfDeclared, type ClusterAccount } from './identities.ts';

export interface Annotation {
  readonly address: string;
  /** The install or the resource that creates the account. */
  readonly at: Span;
  readonly presence: Presence;
  readonly account: ClusterAccount;
  readonly arn: Value;
  /** Undefined for an account that Terraform itself declares. */
  readonly of?: InstallAccount;
}

/** Of a chart whose objects we do not know, the accounts that its values describe in the way that nearly all charts ask for. */
function conventionalAccounts(install: Install): InstallAccount[] {
  if (install.kind !== 'helm' || accountsOf(install).length > 0 || hasPostRenderer(install)) return [];
  if (newestKnowledge(install)?.objects(releaseOf(install)).complete) return [];
  const parts = [...partsOf(install.values.effective)];
  if (parts.some(({ path }) => /^namespace(?:Override)?$/.test(String(path.at(-1))))) return [];
  return parts
    .filter(({ path, value }) => path.at(-1) === 'serviceAccount' && value.kind === 'map')
    .map(({ value }) => {
      const name = valueAt(value, ['name']);
      return {
        install,
        name: name && textOf(name) ? name : unknown("the chart's accounts are not in the catalog"),
        namespace: install.namespace,
        created: boolOf(valueAt(value, ['create'])),
        isController: false,
        roleArn: roleIn(valueAt(value, ['annotations'])),
        certain: false,
      };
    });
}

export function annotationsIn(model: Model): Annotation[] {
  const accounts = [...identitiesOf(model).accounts, ...model.installs.flatMap(conventionalAccounts)];
  const ofInstalls = accounts.flatMap((of) => {
    const { address, at } = of.install;
    const arns = of.roleArn && of.created !== false ? arnsIn(of.roleArn) : [];
    return arns.map((arn) => ({ address, at, presence: of.install, account: placeOf(of), arn, of }));
  });
  const ofResources = declaredAccounts(model.configuration).flatMap((declared) => {
    const { address, at, roleArn } = declared;
    return (roleArn ? arnsIn(roleArn) : []).map((arn) => ({
      address,
      at,
      presence: declared,
      account: placeOfDeclared(declared, model),
      arn,
    }));
  });
  return [...ofInstalls, ...ofResources];
}
