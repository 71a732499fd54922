import { findProfile } from '../../catalog/find-profile.ts';
import { CNI_HINT, CNI_WORDS, OTHER_CNI } from '../../catalog/unprofiled.ts';
import type { Cluster, ClusterDefinition, NodeGroup } from '../../model/cluster.ts';
import { isOffByDefault, mayDependOnSameDefault } from '../../model/declaration.ts';
import type { Problem } from '../../findings/finding.ts';
import { toBoolean, textOf } from '../../value/access.ts';
import { formatInstallLabel } from '../common/wording.ts';
import type { TerraformModel, TerraformInstall } from '../../sources/terraform/model.ts';
import type { TerraformRule } from '../terraform-rule.ts';

const OUTCOME =
  'On a new cluster the nodes never become Ready, and the node group fails after a long wait. ' +
  'A cluster that already has a CNI is not affected.';

export const startupCniAfterNodes: TerraformRule = {
  id: 'startup-cni-after-nodes',
  summary: 'The nodes are created before the cluster has a CNI',
  *check({ model }) {
    for (const cluster of model.clusters()) {
      const { definition } = cluster;
      if (!definition || isOffByDefault(definition) || toBoolean(definition.bootstrapsAddons) !== false) continue;
      const groups = findGroupsNeedingCni(cluster);
      // An install whose cluster is not named may be meant for this one.
      const installs = model.installs.filter(
        ({ target }) => target().cluster === cluster || !target().cluster.definition,
      );
      const mayBeOther = installs.some(({ name }) => name === undefined || OTHER_CNI.test(name));
      if (groups.length === 0 || mayBeOther || model.configuration.incomplete()) continue;
      const cnis = installs.filter(isAwsCni);
      // The order is wrong for a group whenever it exists, but a cluster that may have no nodes may need no CNI.
      if (cnis.length === 0 && groups.every(({ conditional }) => conditional)) continue;
      const problem =
        cnis.length > 0 ? checkCniOrder(cnis, groups, model) : checkCniIsInstalled(cluster, definition, groups, model);
      if (problem) yield problem;
    }
  },
};

const isAwsCni = (install: TerraformInstall): boolean => findProfile(install)?.isAwsCni ?? false;

/** Terraform waits until a managed group's nodes are Ready. It does not wait for a self-managed group's. */
function findGroupsNeedingCni(cluster: Cluster): NodeGroup[] {
  const { nodeGroups, autoMode } = cluster.compute();
  const expectsOther = nodeGroups.some(({ taints }) =>
    taints.items.some(({ key }) => OTHER_CNI.test(textOf(key) ?? '')),
  );
  return autoMode || expectsOther ? [] : nodeGroups.filter(({ kind }) => kind === 'managed');
}

function checkCniOrder(
  cnis: readonly TerraformInstall[],
  groups: readonly NodeGroup[],
  model: TerraformModel,
): Problem | undefined {
  const awaited = groups.filter((group) =>
    cnis.every(
      (cni) =>
        model.waitsFor(cni, group) &&
        !mayDependOnSameDefault(group, cni, (cni.kind === 'managed' && cni.beforeCompute) || {}),
    ),
  );
  const cni = cnis.find((each) => !isOffByDefault(each));
  if (!cni || awaited.length === 0) return undefined;
  const beforeCompute = cni.kind === 'managed' ? cni.beforeCompute : undefined;
  const advice = beforeCompute
    ? "Set `before_compute = true`. On an existing cluster that changes the resource's address, so move it with a `moved` block."
    : 'Make it depend on the cluster alone.';
  return {
    address: cni.address,
    subject: 'order',
    certain: false,
    span: beforeCompute?.origin ?? cni.at,
    title: `${formatInstallLabel(cni)} is installed only after the nodes that need it`,
    detail: `EKS installs no CNI on this cluster by itself. ${OUTCOME} ${advice}`,
    related: awaited.map(({ at }) => ({ message: 'The CNI waits for this group', span: at })),
  };
}

function checkCniIsInstalled(
  cluster: Cluster,
  definition: ClusterDefinition,
  groups: readonly NodeGroup[],
  model: TerraformModel,
): Problem | undefined {
  const { configuration } = model;
  // An author who explicitly turns off the default add-ons has another CNI in mind.
  const isChosen = definition.bootstrapsAddons.origin !== undefined;
  const appliers = configuration.resources([
    'null_resource',
    'terraform_data',
    'kubectl_manifest',
    'kubernetes_manifest',
  ]);
  const mayBeApplied = appliers.some(({ address }) => OTHER_CNI.test(address) || CNI_HINT.test(address));
  if (isChosen || mayBeApplied || configuration.role === 'library' || model.opaqueModules(cluster).length > 0)
    return undefined;
  // Code that declares a CNI and switches it off also has another in mind, such as one that a script installs.
  if (model.withAllBranchesForced().installs.some((each) => isAwsCni(each) || OTHER_CNI.test(each.name ?? '')))
    return undefined;
  if (CNI_WORDS.some((word) => model.unseen.mayBeAppliedByOtherTool(word))) return undefined;
  return {
    address: definition.address,
    subject: 'missing',
    certain: false,
    span: definition.at,
    title: 'Nothing installs a CNI on this cluster',
    detail: `From version 21 the EKS module has EKS install none. ${OUTCOME} Add \`vpc-cni\` to \`addons\` with \`before_compute = true\`, and \`kube-proxy\` and \`coredns\` if they are missing too.`,
    related: groups.map(({ at }) => ({ message: 'This group needs a CNI', span: at })),
  };
}
