import { listSuitedNodes } from '../../analysis/scheduling/placement.ts';
import { isNodePool, locateHopLimit } from '../../model/cluster.ts';
import type { HelmInstall } from '../../model/install.ts';
import type { RelatedLocation } from '../../findings/finding.ts';
import type { Intent, FixStep } from '../../findings/intent.ts';
import { toBoolean, textOf, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { findValuesByKey } from '../../analysis/installs/value-sources.ts';
import { findProfile } from '../../catalog/find-profile.ts';
import type { Rule } from '../rule.ts';
import { findFargateProfile } from '../scheduling/on-fargate.ts';
import { isSchedulingCertain, listScheduledWorkloads, type PlacedPods } from '../scheduling/scheduled-workloads.ts';

export const startupMissingVpcId: Rule = {
  id: 'startup-missing-vpc-id',
  summary: 'The load balancer controller cannot find its VPC',
  *check({ model, isRuleOff }) {
    for (const workload of listScheduledWorkloads(model)) {
      const { install } = workload;
      const [pods] = workload.pods;
      if (install?.kind !== 'helm' || !findProfile(install)?.discoversVpc || !pods) continue;
      if (!lacksVpc(install, isRuleOff('helm-ignored-value'))) continue;
      const profile = findFargateProfile(workload, pods);
      const related = profile
        ? [{ message: 'This profile selects it', span: profile.at }]
        : findHostsWithoutMetadata(pods);
      if (related.length === 0) continue;
      const hasNodes = !profile && listSuitedNodes(pods.placement).length > 0;
      const cause = hasNodes
        ? 'which these nodes keep from pods, as a hop limit of 1 does. Expect it to crash at start-up'
        : 'which Fargate does not have. It will crash at start-up';
      yield {
        address: workload.address,
        subject: 'vpcId',
        certain:
          profile !== undefined && isSchedulingCertain(workload, [pods], profile, profile.selectors, pods.namespace),
        span: workload.at,
        title: `${workload.label} needs \`vpcId\` here`,
        detail:
          `Without it the controller asks the instance metadata service, ${cause}, and while it is down its webhook ` +
          'can block new Services. Set `vpcId` and `region`.',
        related,
        intent: proposeVpcId(install),
      };
    }
  },
};

function isEmptyMapOrText(value: Value): boolean {
  if (value.kind === 'map') return value.entries.size === 0 && !value.open;
  return value.kind === 'null' || textOf(value) === '';
}

function lacksVpc(install: HelmInstall, reportsMisplacedKeys: boolean): boolean {
  // A misplaced or misspelt key is another rule's finding, whose fix moves it.
  const attempts = reportsMisplacedKeys
    ? ['vpcId', 'vpcTags'].flatMap((key) => valueAt(install.values.effective, [key]) ?? [])
    : findValuesByKey(install, /^(?:aws-?)?vpc[-_]?(?:id|tags)$/i);
  return attempts.every(isEmptyMapOrText) && install.values.gaps.length === 0 && !install.callerMaySupplyValues();
}

/** Empty unless the metadata service is out of reach wherever the pods can run. */
function findHostsWithoutMetadata({ placement, hostNetwork }: PlacedPods): RelatedLocation[] {
  const isOffHost = !hostNetwork.assumed && (hostNetwork.kind === 'null' || toBoolean(hostNetwork) === false);
  const nodeSets = listSuitedNodes(placement);
  if (!isOffHost || nodeSets.some(({ metadata }) => metadata.reachable !== false) || !placement.isComplete()) return [];
  return [
    ...nodeSets.map((nodes) => ({
      message: `Pods on this ${isNodePool(nodes) ? 'pool' : 'group'} cannot reach instance metadata`,
      span: locateHopLimit(nodes),
    })),
    ...placement.profiles.map(({ at }) => ({ message: 'This profile may select it', span: at })),
  ];
}

function proposeVpcId(install: HelmInstall): Intent | undefined {
  const { guessed } = install.target();
  const { vpcId, region } = install.clusterExpressions();
  if (vpcId === undefined || guessed) return undefined;
  const add = (key: string, expression: string): FixStep => ({
    kind: 'add-value',
    install,
    path: [key],
    value: { expression },
  });
  // IRSA and Pod Identity give the pod its region, so `vpcId` alone is a whole fix where the region is not at hand.
  const addsRegion = region !== undefined && findValuesByKey(install, /region$/i).length === 0;
  return {
    title: addsRegion ? 'Set `vpcId` and `region`' : 'Set `vpcId`',
    effect: "Restarts the controller with the cluster's own VPC, so that it needs no instance metadata.",
    steps: [add('vpcId', vpcId), ...(addsRegion ? [add('region', region)] : [])],
  };
}
