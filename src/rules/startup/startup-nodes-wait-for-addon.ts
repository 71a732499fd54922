import type { Compute } from '../../model/cluster.ts';
import type { Declaration } from '../../model/declaration.ts';
import { toBoolean } from '../../value/access.ts';
import type { Rule } from '../rule.ts';
import { formatWorkloadNames, listScheduledWorkloads, type PlacedPods } from '../scheduling/scheduled-workloads.ts';

export const startupNodesWaitForAddon: Rule = {
  id: 'startup-nodes-wait-for-addon',
  summary: 'The nodes wait for an add-on that needs nodes',
  *check({ model }) {
    for (const { install, label, address, at, compute, pods: all } of listScheduledWorkloads(model)) {
      if (!install || compute.hidden.length > 0 || compute.autoMode) continue;
      if (install.kind === 'helm' && !toBoolean(install.options.wait)) continue;
      const cluster = install.target().cluster.definition?.block.address;
      const stuck = all.filter((pods) => {
        const hosts = listPossibleHosts(pods, compute);
        // Which of the EKS module's inputs its own groups wait for cannot be told.
        const allWait = hosts.every((host) => host.block.address !== cluster && model.waitsFor(host, install));
        return pods.kind !== 'DaemonSet' && hosts.length > 0 && allWait;
      });
      const [first] = stuck;
      if (!first) continue;
      yield {
        address,
        subject: 'order',
        certain: false,
        span: at,
        title: `The nodes wait for ${label}, which needs nodes`,
        detail:
          `On a new cluster the apply will hang until it times out: Terraform waits for the pods of ${formatWorkloadNames(stuck)}, ` +
          'and creates the compute that could run them only afterwards. A cluster that already has nodes is not affected. ' +
          'Make the add-on wait for the nodes instead.',
        related: listPossibleHosts(first, compute).map((host) => ({
          message: 'This waits for the add-on',
          span: host.at,
        })),
      };
    }
  },
};

/** What could give the pods a node. Karpenter needs somewhere to run too, but any compute will do for it. */
function listPossibleHosts(
  { placement }: PlacedPods,
  { karpenter, nodeGroups, fargateProfiles }: Compute,
): Declaration[] {
  return karpenter ? [...nodeGroups, ...fargateProfiles] : [...placement.groups, ...placement.profiles];
}
