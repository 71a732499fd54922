import { findProfile, PROFILES } from '../../catalog/find-profile.ts';
import type { AddonProfile } from '../../catalog/profile.ts';
import { OTHER_CNI } from '../../catalog/unprofiled.ts';
import type { Cluster } from '../../model/cluster.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import { isClusterFullyDeclared, type Model } from '../../model/model.ts';
import { code, formatList } from '../../text/prose.ts';
import { textOf, toBoolean } from '../../value/access.ts';
import { findBaseCluster } from '../common/cluster-change.ts';
import type { Rule } from '../rule.ts';

export const clusterMissingAddon: Rule = {
  id: 'cluster-missing-addon',
  summary: 'A new cluster gets neither the default nor a managed CoreDNS or kube-proxy',
  *check(context) {
    const { model, base } = context;
    for (const cluster of model.clusters()) {
      const { definition } = cluster;
      if (!definition || isOffByDefault(definition) || toBoolean(definition.bootstrapsAddons) !== false) continue;
      // The setting counts only when the cluster is created: one that exists keeps what EKS gave it.
      if (findBaseCluster(cluster, context) || !isClusterFullyDeclared(cluster, model)) continue;
      const missing = listMissing(cluster, model);
      if (missing.length === 0) continue;
      const names = formatList(missing.map(({ name }) => code(name)));
      // A cluster that the change takes away may be this one under another address and a name that we cannot read.
      const isNew = base !== undefined && !base.model?.clusters().some((each) => each.definition);
      yield {
        address: definition.address,
        subject: 'missing',
        items: missing.map(({ name }) => name),
        span: definition.at,
        certain:
          isNew &&
          !definition.conditional &&
          !definition.bootstrapsAddons.assumed &&
          model.unseen.scripts().length === 0,
        title: `Nothing installs ${names} on this cluster`,
        detail: `EKS creates this cluster without its default add-ons, so ${formatList(missing.map(({ essential }) => essential?.consequence ?? ''))}. Add ${names} to its managed add-ons.`,
        caveats: [
          'A cluster that was created with the default add-ons, as versions of the EKS module before 21 did, keeps them.',
        ],
      };
    }
  },
};

function listMissing(cluster: Cluster, model: Model): AddonProfile[] {
  const { nodeGroups, fargateProfiles, karpenter, autoMode } = cluster.compute();
  const hasNodes = karpenter !== undefined || nodeGroups.some((group) => !isOffByDefault(group));
  if (autoMode || (!hasNodes && fargateProfiles.length === 0)) return [];
  // An install whose cluster is not named may be meant for this one.
  const installs = model.installs.filter(({ target }) => target().cluster === cluster || !target().cluster.definition);
  if (installs.some(({ name }) => name === undefined) || model.unseen.hasPartOffByDefault('managed-addon')) return [];
  const hasOtherCni = installs.some(({ name }) => OTHER_CNI.test(name ?? ''));
  const hasAwsCni = installs.some((install) => findProfile(install)?.isAwsCni);
  // Without any CNI the add-ons come from elsewhere, or else startup-cni-after-nodes says that all are missing.
  if (hasNodes && !hasAwsCni && !hasOtherCni) return [];

  return PROFILES.filter(({ name, essential, isNodeLocal }) => {
    // Other CNIs can route Services themselves.
    if (!essential || (isNodeLocal && (!hasNodes || hasOtherCni))) return false;
    if (installs.some((install) => install.name?.includes(name))) return false;
    const { items, unread } = model.manifests();
    const isWorkload = ({ kind }: { kind: string }): boolean => kind === 'Deployment' || kind === 'DaemonSet';
    const mayBeManifest = items.filter(isWorkload).some((each) => textOf(each.name)?.includes(name) ?? true);
    return !mayBeManifest && unread.length === 0 && !model.unseen.mayBeDeclaredElsewhere(name);
  });
}
