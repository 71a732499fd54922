import type { RenderedPod } from '../../analysis/installs/rendered-parts.ts';
import { findValuesByKey } from '../../analysis/installs/value-sources.ts';
import { findUntoleratedTaints } from '../../analysis/scheduling/taints.ts';
import { findProfile } from '../../catalog/find-profile.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import type { Cluster, NodeGroup } from '../../model/cluster.ts';
import type { Install } from '../../model/install.ts';
import {
  blocksControlPlane,
  areRecommendedRulesOff,
  findVersionThatOpens,
} from '../../sources/terraform/adapters/eks-module-ports.ts';
import { findDefiningModule, type TerraformModel } from '../../sources/terraform/model.ts';
import type { Instance } from '../../terraform/types.ts';
import { formatPath, valueAt } from '../../value/access.ts';
import { listItems, unlessNull } from '../../value/collections.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { formatPathAsCode } from '../common/wording.ts';
import { findFargateProfile, KUBELET_PORT } from '../scheduling/on-fargate.ts';
import {
  isSchedulingCertain,
  listScheduledWorkloads,
  type ScheduledWorkload,
} from '../scheduling/scheduled-workloads.ts';
import type { TerraformRule } from '../terraform-rule.ts';
import { listControlPlanePorts, type ControlPlanePort } from './control-plane-ports.ts';

/** The port that cert-manager's documentation suggests on Fargate. */
const FREE_PORT = 10260;
/** These give pods security groups of their own. */
const POD_NETWORK_KINDS = new Set(['ENIConfig', 'SecurityGroupPolicy']);
/** As a resource or the AWS CLI adds a rule. */
const RULE_WORDS = ['aws_security_group_rule', 'security_group_ingress'];

export const startupPortBlocked: TerraformRule = {
  id: 'startup-port-blocked',
  summary: 'The control plane cannot reach a webhook or an API service',
  *check({ model }) {
    for (const workload of listScheduledWorkloads(model)) {
      const { install } = workload;
      if (!install) continue;
      const problem = checkKubeletPort(workload, install) ?? checkSecurityGroup(workload, install, model);
      if (problem) yield problem;
    }
  },
};

/** The node groups that the pods can land on. Empty when they may well run on other compute instead. */
function listHostGroups(
  { compute }: ScheduledWorkload,
  install: Install,
  { pods }: ControlPlanePort,
): readonly NodeGroup[] {
  // A selector in the values that the pods do not show may send them to Karpenter's nodes.
  const showsSelector = pods.some(({ nodeSelector }) => nodeSelector.value.kind !== 'null');
  const hasSelector =
    install.values.gaps.length > 0 || findValuesByKey(install, /^(?:nodeSelector|affinity)$/).length > 0;
  if (hasSelector && !showsSelector && !compute.isFullyKnown) return [];
  if (pods.length === 0) {
    const groups = compute.nodeGroups.filter(({ taints }) => compute.isFullyKnown || taints.items.length === 0);
    return compute.fargateProfiles.length > 0 ? [] : groups;
  }
  if (pods.some(({ placement }) => placement.profiles.length > 0)) return [];
  // Karpenter adds a node only for pods that fit nowhere, so pods that a group accepts do land on it.
  return pods.flatMap(({ placement, tolerations }) =>
    placement.groups.filter(
      (group) =>
        compute.isFullyKnown ||
        (placement.suits(group) && findUntoleratedTaints(group, tolerations.value).length === 0),
    ),
  );
}

/** A module that cannot be read needs the group's id to add a rule, and another unit or a script has to name the rule. */
function mayGetRulesElsewhere(cluster: Cluster, model: TerraformModel): boolean {
  const { configuration, unseen } = model;
  if (configuration.role !== 'root' || configuration.incomplete()) return true;
  const isGivenGroup = ({ members }: Instance): boolean =>
    members.some(({ name }) => /security_group|(?:^|_)sgs?(?:_|$)|^eks$|^cluster$/.test(name));
  return (
    model.opaqueModules(cluster).some(isGivenGroup) ||
    (unseen.mayAddTo(cluster) && RULE_WORDS.some((word) => unseen.mayBeDeclaredElsewhere(word)))
  );
}

function checkSecurityGroup(workload: ScheduledWorkload, install: Install, model: TerraformModel): Problem | undefined {
  const { cluster } = install.target();
  const module = findDefiningModule(cluster, model.moduleCalls);
  if (!module || workload.compute.autoMode) return undefined;
  const blocked = listControlPlanePorts(workload).find((each) => {
    const groups = listHostGroups(workload, install, each);
    return (
      groups.length > 0 &&
      groups.every(({ block }) => block.address === module.call.address) &&
      blocksControlPlane(module, each.port, model.configuration)
    );
  });
  if (!blocked || mayGetRulesElsewhere(cluster, model)) return undefined;
  if (model.manifests().items.some(({ kind }) => POD_NETWORK_KINDS.has(kind))) return undefined;
  const { port, listener, consequence, backend } = blocked;
  const since = findVersionThatOpens(port);
  const when = areRecommendedRulesOff(module) ? 'with its recommended rules' : `from version ${since}`;
  return {
    address: workload.address,
    subject: 'port',
    certain: false,
    span: backend?.port.origin ?? workload.at,
    title: `The control plane cannot reach ${workload.label}`,
    detail:
      `${listener} listens on port ${port}, which the EKS module's node security group ${since ? `opens only ${when}` : 'does not open'}, ` +
      `so ${consequence}. Admit the cluster's security group to that port in \`node_security_group_additional_rules\`.`,
    related: [{ message: 'This module makes the security group', span: module.call.header }],
  };
}

/** The one value that sets both the port which the Service targets and an argument of the program behind it. */
function findPortKey({ owner, containers }: RenderedPod, port: Value): KeyPath | undefined {
  const [path, ...others] = owner.valuesPathsOf(port);
  const argumentPaths = containers
    .flatMap((container) => listItems(valueAt(container, ['args'])).items)
    .flatMap((argument) => owner.valuesPathsOf(argument).map(formatPath));
  return path && others.length === 0 && argumentPaths.includes(formatPath(path)) ? path : undefined;
}

function proposeFreePort(install: Install, path: KeyPath): Intent {
  const old = unlessNull(valueAt(install.values.effective, path));
  const value = { data: FREE_PORT };
  return {
    title: `Listen on port ${FREE_PORT}`,
    effect: `Restarts the pods on port ${FREE_PORT}. Their Service follows.`,
    steps: [old ? { kind: 'replace-value', old, value } : { kind: 'add-value', install, path, value }],
  };
}

function checkKubeletPort(workload: ScheduledWorkload, install: Install): Problem | undefined {
  // `fargate-unsupported` reports the add-ons whose profile describes their API service.
  if (workload.compute.fargateProfiles.length === 0 || findProfile(install)?.apiService) return undefined;
  const clash = listControlPlanePorts(workload).find(({ port }) => String(port) === KUBELET_PORT);
  const pods = clash?.pods[0];
  const profile = pods && findFargateProfile(workload, pods);
  if (!clash?.backend || !pods || !profile) return undefined;
  const { pod, port } = clash.backend;
  const path = findPortKey(pod, port);
  return {
    address: workload.address,
    subject: 'kubelet port',
    certain:
      pod.owner.certain && isSchedulingCertain(workload, [pods], profile, profile.selectors, pods.namespace, port),
    span: port.origin ?? workload.at,
    title: `${workload.label} listens on the kubelet's port`,
    detail:
      `${clash.listener} listens on port ${KUBELET_PORT}, and on Fargate a pod shares its address with the kubelet, which has that port, ` +
      `so ${clash.consequence}. ${path ? `Set ${formatPathAsCode(path)} to` : 'Give it'} another port.`,
    related: [{ message: 'This profile selects it', span: profile.at }],
    intent: path && proposeFreePort(install, path),
  };
}
