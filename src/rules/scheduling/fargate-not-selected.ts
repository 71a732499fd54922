import { findManagedFacts, findProfile } from '../../catalog/find-profile.ts';
import type { FargateProfile } from '../../model/cluster.ts';
import type { Problem } from '../../findings/finding.ts';
import { code } from '../../text/prose.ts';
import { textOf, valueAt } from '../../value/access.ts';
import { readableName } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import {
  formatWorkloadNames,
  isSchedulingCertain,
  listScheduledWorkloads,
  type PlacedPods,
  type ScheduledWorkload,
} from './scheduled-workloads.ts';

export const fargateNotSelected: Rule = {
  id: 'fargate-not-selected',
  summary: 'The cluster has only Fargate, and no profile selects the pods',
  *check({ model }) {
    const workloads = listScheduledWorkloads(model);
    for (const workload of workloads) {
      if (workload.compute.nodeGroups.length > 0) {
        yield* checkFargateSetting(workload);
        continue;
      }
      if (workload.compute.autoMode && workload.compute.fargateProfiles.length === 0) continue;
      const unselected = workload.pods.filter(
        ({ kind, placement }) => kind !== 'DaemonSet' && placement.profiles.length === 0,
      );
      const unschedulable = unselected.filter(
        ({ placement }) => placement.candidates.length === 0 && placement.isComplete(),
      );
      const [first] = unschedulable.length > 0 ? unschedulable : unselected;
      if (!first) continue;
      if (unschedulable.length > 0) {
        const loss = isCoreDns(workload) ? ', and no name in the cluster will resolve' : '';
        const outcome = `The pods of ${formatWorkloadNames(unschedulable)} will stay Pending, since no node group can take them${loss}.`;
        yield describeUnselectedPods(workload, first, outcome);
      } else if (isCoreDns(workload) && karpenterNeedsDns(workload, workloads)) {
        const outcome =
          'On a new cluster it waits for a node from Karpenter, which needs it to reach AWS unless its `dnsPolicy` is `Default`.';
        yield { ...describeUnselectedPods(workload, first, outcome), certain: false };
      } else {
        yield* checkFargateSetting(workload);
      }
    }
  },
};

function checkFargateSetting({ install, address, at, label, compute, pods }: ScheduledWorkload): Problem[] {
  const setting = install && findManagedFacts(install)?.fargateSetting;
  const value = setting && valueAt(install.values.effective, [setting.key]);
  const isAskedFor = textOf(value)?.toLowerCase() === setting?.value.toLowerCase() && !value?.assumed;
  const [first] = pods;
  if (!setting || !first || !isAskedFor || compute.hidden.length > 0) return [];
  const maySelect = compute.fargateProfiles.some(
    ({ selectors }) => selectors.hidden !== undefined || selectors.assumed,
  );
  if (maySelect || first.placement.profiles.length > 0) return [];
  return [
    {
      address,
      subject: 'setting',
      certain: false,
      span: value?.origin ?? at,
      title: `No Fargate profile selects ${label}`,
      detail: `${code(setting.key)} does not put pods on Fargate: only a profile does, so these need a node. Add a selector for the namespace ${code(readableName(first.namespace))}, or remove the setting.`,
    },
  ];
}

const isCoreDns = ({ install }: ScheduledWorkload): boolean => !install || findProfile(install)?.isClusterDns === true;

function karpenterNeedsDns({ compute }: ScheduledWorkload, workloads: readonly ScheduledWorkload[]): boolean {
  if (compute.hidden.length > 0 || compute.autoMode) return false;
  const karpenter = workloads.find(
    (other) => other.compute === compute && other.install && findProfile(other.install)?.launchesNodes,
  );
  return karpenter?.pods.some(({ dnsPolicy }) => textOf(dnsPolicy) === 'ClusterFirst' && !dnsPolicy.assumed) ?? false;
}

const dependsOnDefault = ({ selectors }: FargateProfile): boolean =>
  selectors.assumed || selectors.items.some(({ namespace, labels }) => namespace.assumed || labels?.assumed);

function describeUnselectedPods(workload: ScheduledWorkload, pods: PlacedPods, outcome: string): Problem {
  const { fargateProfiles } = workload.compute;
  const assumed = pods.namespace.assumed || fargateProfiles.some(dependsOnDefault);
  const profiles = fargateProfiles.map(({ at }) => ({ message: 'This profile does not select them', span: at }));
  const cluster = { message: 'EKS installs CoreDNS on this cluster', span: workload.at };
  const advice = `Add a selector for the namespace ${code(readableName(pods.namespace))}, with no labels that the pods lack.`;
  return {
    address: workload.address,
    subject: 'profile',
    certain: isSchedulingCertain(workload, [pods], { assumed }),
    span: workload.install ? workload.at : (profiles[0]?.span ?? workload.at),
    title: `No Fargate profile selects ${workload.label}`,
    detail: `${outcome} ${assumed ? "That is with the variables' defaults. " : ''}${advice}`,
    related: workload.install ? profiles : [cluster, ...profiles.slice(1)],
  };
}
