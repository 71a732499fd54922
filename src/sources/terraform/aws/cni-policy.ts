import { findProfile } from '../../../catalog/find-profile.ts';
import { OTHER_CNI } from '../../../catalog/unprofiled.ts';
import type { Cluster } from '../../../model/cluster.ts';
import type { Install } from '../../../model/install.ts';
import { string, toBoolean } from '../../../value/access.ts';
import { flatText, mayMatch } from '../../../value/matching.ts';
import { walkValue } from '../../../value/walk.ts';
import { type TerraformModel } from '../model.ts';

function mayGiveCniRole(install: Install): boolean {
  const { values } = install;
  if (values.gaps.length > 0 || install.callerMaySupplyValues()) return true;
  if (install.kind === 'helm') return [...walkValue(values.effective)].some(({ path }) => path[0] === 'serviceAccount');
  const { items, hidden } = install.podIdentities;
  return install.roleArn !== undefined || items.length > 0 || hidden !== undefined;
}

/** Whether the nodes' role may rightly lack the CNI policy: the CNI may have a role of its own, or another CNI may run. */
export function mayDoWithoutCniPolicy(cluster: Cluster, model: TerraformModel): boolean {
  const { installs, identities, unseen } = model;
  const cnis = installs.filter((install) => findProfile(install)?.isAwsCni);
  const trusted = identities.roles().flatMap(({ trust }) => trust.statements.flatMap(({ conditions }) => conditions));
  return (
    (cnis.length === 0 && toBoolean(cluster.definition?.bootstrapsAddons) !== true) ||
    cnis.some(mayGiveCniRole) ||
    installs.some(({ name }) => name === undefined || OTHER_CNI.test(name)) ||
    identities.associations().some(({ serviceAccount }) => mayMatch(serviceAccount, string('aws-node'))) ||
    trusted.some(({ values }) => values.some((subject) => flatText(subject).endsWith(':aws-node'))) ||
    unseen.mayAddTo(cluster) ||
    unseen.mayPatchAccounts() ||
    unseen.scripts().length > 0 ||
    ['vpc-cni', 'AmazonEKS_CNI_Policy', 'cilium', 'tigera'].some((word) => unseen.mayBeDeclaredElsewhere(word))
  );
}
