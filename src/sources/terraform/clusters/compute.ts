import { KARPENTER_HINT } from '../../../catalog/unprofiled.ts';
import type { RemoteModuleCall } from '../../../terraform/types.ts';
import { code } from '../../../text/prose.ts';
import type { Span } from '../../../text/span.ts';
import { startsWithPath, toBoolean, textOf } from '../../../value/access.ts';
import { isSameText } from '../../../value/matching.ts';
import type { Value } from '../../../value/value.ts';
import { findClusterPassedTo } from '../adapters/eks-module.ts';
import type { AdapterContext } from '../context.ts';
import { IAM_MODULE } from '../modules/packages.ts';
import { parseKnownModuleSource } from '../modules/source.ts';
import { isCertainlyOff, stripInstanceKeys } from '../../../model/declaration.ts';
import { findKarpenterEvidence } from './karpenter-evidence.ts';
import {
  type Cluster,
  type Compute,
  type ComputeSource,
  type FargateProfile,
  type NodeGroup,
  mayBeSameCluster,
} from '../../../model/cluster.ts';
import type { TerraformInstall } from '../model.ts';

/** Instances of these can join a cluster by their user data alone, with no reference to it. */
const OTHER_COMPUTE = ['aws_autoscaling_group', 'aws_cloudformation_stack', 'aws_ec2_fleet', 'spotinst_ocean_aws'];
/** Charts whose controllers bring nodes of their own. */
const NODE_PROVIDER = /castai|ocean|virtual-kubelet|luna|cluster-api/;
const KARPENTER_FLAGS = ['enable_karpenter', 'attach_karpenter_controller_policy'];
/** These collections wrap one AWS service a module, and only those for EKS and EC2 can add to a cluster. */
const UNRELATED_MODULE = /^(?:[\w.]+\/)?terraform-aws-modules\/(?!eks\/|autoscaling\/|ec2-instance\/)[\w-]+\/aws\b/;

export function findOpaqueModules(cluster: Cluster, context: AdapterContext): RemoteModuleCall[] {
  const address = cluster.definition && stripInstanceKeys(cluster.definition.address);
  const refersToIt = (call: RemoteModuleCall): boolean =>
    call.dependencies().some((dependency) => address && `${dependency}.`.startsWith(`${address}.`));
  const isGivenIt = (call: RemoteModuleCall): boolean =>
    call.members
      .filter(({ name }) => /cluster|eks/.test(name))
      .flatMap(({ name }) => call.attribute(name) ?? [])
      .some((value) => context.resolveCluster(value, call.provider('aws')) === cluster);
  const unread = context.configuration.remoteModules(
    (source) => !parseKnownModuleSource(source) && !UNRELATED_MODULE.test(source),
  );
  // The IAM module makes nothing in a cluster, whatever its inputs.
  const newer = context.moduleCalls.filter((module) => module.newerInputs.length > 0 && module.package !== IAM_MODULE);
  return [...unread, ...newer.map(({ call }) => call)].filter(
    (call) => call.address === cluster.definition?.block.address || refersToIt(call) || isGivenIt(call),
  );
}

function findKarpenter(
  cluster: Cluster,
  profiles: readonly FargateProfile[],
  installs: readonly TerraformInstall[],
  context: AdapterContext,
): Span | undefined {
  const release = installs.find(
    ({ name = '', target }) => KARPENTER_HINT.test(name) && mayBeSameCluster(cluster, target().cluster),
  );
  const module = context.moduleCalls.find((candidate) => {
    const flags = KARPENTER_FLAGS.flatMap((flag) => candidate.call.attribute(flag) ?? []);
    const switches = candidate.subdirectory === 'modules/karpenter' ? [candidate.call.attribute('create')] : flags;
    const mayBeOn = !switches.every(isCertainlyOff);
    return mayBeOn && mayBeSameCluster(cluster, findClusterPassedTo(candidate, context));
  });
  return release?.at ?? module?.call.header ?? findKarpenterEvidence(cluster, profiles, context.configuration);
}

function isRoleOfGroup(arn: Value, { role }: NodeGroup): boolean {
  if (role.kind === 'given') return isSameText(role.arn, arn);
  const { address, path = [] } = arn.reference ?? {};
  return address === role.outputs.address && startsWithPath(path, role.outputs.path);
}

function explainHiddenCompute(
  cluster: Cluster,
  nodeGroups: readonly NodeGroup[],
  installs: readonly TerraformInstall[],
  { configuration, opaqueModules }: AdapterContext,
): string[] {
  const reasons: string[] = [];
  if (!cluster.definition) reasons.push('the cluster is not defined here');
  if (cluster.definition?.hybrid) reasons.push('hybrid nodes may join the cluster');
  if (configuration.role === 'library') reasons.push('whatever calls this module may add compute');
  if (configuration.hasDependents()) reasons.push('a Terragrunt unit that depends on this one may add compute');
  if (configuration.incomplete()) reasons.push('some of the code could not be read');
  for (const { address } of [...opaqueModules(cluster), ...configuration.resources(OTHER_COMPUTE)]) {
    reasons.push(`${code(address)} may add nodes`);
  }
  for (const { kind, name, address, target } of installs) {
    const isUnnamed = kind === 'helm' && name === undefined;
    if (isUnnamed && mayBeSameCluster(cluster, target().cluster)) reasons.push(`${code(address)} may be Karpenter`);
    if (NODE_PROVIDER.test(name ?? '')) reasons.push(`${code(address)} may add nodes`);
  }
  for (const entry of configuration.resources(['aws_eks_access_entry'])) {
    const admitsNodes = /^(?:EC2|HYBRID|FARGATE)/.test(textOf(entry.attribute('type')) ?? '');
    const principal = entry.attribute('principal_arn');
    const isForKnownGroup = principal && nodeGroups.some((group) => isRoleOfGroup(principal, group));
    if (admitsNodes && !isForKnownGroup && !KARPENTER_HINT.test(entry.address))
      reasons.push(`${code(entry.address)} admits nodes that may be defined elsewhere`);
  }
  return reasons;
}

export function collectCompute(
  cluster: Cluster,
  sources: readonly ComputeSource[],
  installs: readonly TerraformInstall[],
  context: AdapterContext,
): Compute {
  const own = sources.filter((source) => source.cluster === cluster);
  const nodeGroups = own.flatMap((source) => source.nodeGroups ?? []);
  const fargateProfiles = own.flatMap((source) => source.fargateProfiles ?? []);
  const karpenter = findKarpenter(cluster, fargateProfiles, installs, context);
  const autoModeFlag = cluster.definition?.autoMode;
  const autoMode = autoModeFlag !== undefined && toBoolean(autoModeFlag) !== false;

  const hidden = [
    ...explainHiddenCompute(cluster, nodeGroups, installs, context),
    ...own.flatMap((source) => source.hidden ?? []),
  ];
  if (autoModeFlag?.assumed && !autoMode) hidden.push('a caller may switch Auto Mode on');
  if (sources.some((source) => source.cluster !== cluster && mayBeSameCluster(cluster, source.cluster))) {
    hidden.push('some compute belongs to a cluster that may be this one');
  }
  if (nodeGroups.length + fargateProfiles.length === 0 && !autoMode) hidden.push('it has no compute here at all');
  const closed = hidden.length === 0 && !karpenter && !autoMode;
  return { nodeGroups, fargateProfiles, karpenter, autoMode, hidden, isFullyKnown: closed };
}
