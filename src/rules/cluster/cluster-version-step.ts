import { kubernetesMinor, readClusterVersion } from '../../analysis/upgrades/kubernetes-versions.ts';
import { findSupportLevel, ROLLBACK_DAYS } from '../../catalog/eks-versions.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import { findFormerVersion } from '../common/cluster-change.ts';
import type { Rule } from '../rule.ts';

export const clusterVersionStep: Rule = {
  id: 'cluster-version-step',
  summary: "A change moves the control plane's version further than EKS allows",
  *check(context) {
    if (!context.base?.model) return;
    for (const cluster of context.model.clusters()) {
      const { definition } = cluster;
      const [from, to] = [findFormerVersion(cluster, context), readClusterVersion(cluster)];
      if (!definition || isOffByDefault(definition) || definition.ignoresVersionChanges || !from || !to) continue;
      const step = kubernetesMinor(to.version) - kubernetesMinor(from.version);
      if (step === 1) continue;
      // EKS upgrades a cluster by itself when extended support ends, so the code may only be catching up.
      const mayHaveMoved = step > 0 && findSupportLevel(from.version, context.catalog.date) === 'ended';
      const common = {
        address: definition.address,
        subject: 'version',
        span: to.value.origin ?? definition.at,
        certain: !from.value.assumed && !to.value.assumed && !definition.conditional && !mayHaveMoved,
      };
      const move = `from ${from.version} to ${to.version}`;
      if (step > 1) {
        yield {
          ...common,
          title: `The control plane skips a minor version on its way ${move}`,
          detail: `EKS upgrades a cluster by one minor at a time, so the apply will fail on a cluster that runs ${from.version}. Go to 1.${kubernetesMinor(from.version) + 1} first, and apply that before the next step.`,
        };
      } else {
        yield {
          ...common,
          advisory: step === -1,
          title: `The control plane goes back ${move}`,
          detail: `EKS rolls a cluster back by one minor only, within ${ROLLBACK_DAYS} days of its upgrade. ${step === -1 ? 'After that the' : 'The'} apply will fail on a cluster that runs ${from.version}, and only a new cluster can have the older version.`,
        };
      }
    }
  },
};
