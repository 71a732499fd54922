// Every service account that is given a role through IRSA.
import { listPossibleArns } from '../../model/identity.ts';
import { listServiceAccounts, type InstallAccount } from '../../analysis/installs/accounts.ts';
import { findNewestChartKnowledge, toTemplateInputs } from '../../analysis/installs/rendering.ts';
import { listDeclaredAccounts, readRoleAnnotation } from '../../model/objects.ts';
import type { Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import type { Presence } from '../../model/declaration.ts';
import type { Span } from '../../text/span.ts';
import { toBoolean, textOf, unknown, valueAt } from '../../value/access.ts';
import { walkValue } from '../../value/walk.ts';
import type { Value } from '../../value/value.ts';
import { indexIdentities, toClusterAccount, declaredToClusterAccount, type ClusterAccount } from './identities.ts';

export interface RoleAnnotation {
  readonly address: string;
  /** The install or the resource that creates the account. */
  readonly at: Span;
  readonly presence: Presence;
  readonly account: ClusterAccount;
  readonly arn: Value;
  /** Undefined for an account that Terraform itself declares. */
  readonly of?: InstallAccount;
}

/** For a chart that we cannot render, infers accounts from values that follow the usual `serviceAccount` convention. */
function inferConventionalAccounts(install: Install): InstallAccount[] {
  if (install.kind !== 'helm' || listServiceAccounts(install).length > 0 || install.options.hasPostRenderer) return [];
  if (findNewestChartKnowledge(install)?.objects(toTemplateInputs(install)).complete) return [];
  const parts = [...walkValue(install.values.effective)];
  if (parts.some(({ path }) => /^namespace(?:Override)?$/.test(String(path.at(-1))))) return [];
  return parts
    .filter(({ path, value }) => path.at(-1) === 'serviceAccount' && value.kind === 'map')
    .map(({ value }) => {
      const name = valueAt(value, ['name']);
      return {
        install,
        name: name && textOf(name) ? name : unknown("the chart's accounts are not in the catalog"),
        namespace: install.namespace,
        created: toBoolean(valueAt(value, ['create'])),
        isController: false,
        roleArn: readRoleAnnotation(valueAt(value, ['annotations'])),
        certain: false,
      };
    });
}

export function listRoleAnnotations(model: Model): RoleAnnotation[] {
  const accounts = [...indexIdentities(model).accounts, ...model.installs.flatMap(inferConventionalAccounts)];
  const ofInstalls = accounts.flatMap((of) => {
    const { address, at } = of.install;
    const arns = of.roleArn && of.created !== false ? listPossibleArns(of.roleArn) : [];
    return arns.map((arn) => ({ address, at, presence: of.install, account: toClusterAccount(of), arn, of }));
  });
  const ofResources = listDeclaredAccounts(model).flatMap((declared) => {
    const { address, at, roleArn } = declared;
    return (roleArn ? listPossibleArns(roleArn) : []).map((arn) => ({
      address,
      at,
      presence: declared,
      account: declaredToClusterAccount(declared),
      arn,
    }));
  });
  return [...ofInstalls, ...ofResources];
}
