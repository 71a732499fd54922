// terraform-aws-modules/eks: node groups and Fargate profiles, as entries of its maps or as calls of its submodules.
import { code } from '../../../text/prose.ts';
import { toBoolean, fromPlain, string, textOf } from '../../../value/access.ts';
import type { Reference, Value } from '../../../value/value.ts';
import {
  DEFAULT_PLATFORM,
  defaultLaunchSettings,
  readNodeLabels,
  readLaunchTemplate,
  readInstanceMetadata,
  inferPlatform,
  readFargateSelectors,
  readTaints,
  UNKNOWN_LAUNCH,
  type LaunchSettings,
} from '../clusters/nodes.ts';
import type { ComputeSource, FargateProfile, NodeGroup, NodeImageSettings, NodeRole } from '../../../model/cluster.ts';
import { listItems, getMember, NOT_GIVEN, unknownUntilApply, unlessNull } from '../../../value/collections.ts';
import type { AdapterContext } from '../context.ts';
import { filterCallsToPackage } from '../modules/calls.ts';
import {
  readInputEntriesWithComputedKeys,
  createInnerDeclaration,
  readInputObject,
  locateInput,
} from '../modules/inputs.ts';
import { EKS_MODULE } from '../modules/packages.ts';
import type { ModuleCall } from '../modules/types.ts';
import { presenceGivenFlags } from '../../../model/declaration.ts';
import { blockSettings, toDeclaration, withFallback, type Settings } from '../settings.ts';
import {
  findClusterPassedTo,
  COMPUTE_SUBMODULE_ADDRESSES,
  isVersion21OrLater,
  readModulePresence,
} from './eks-module.ts';
import type { TerraformDeclaration } from '../model.ts';

const NEWEST_MAJOR = 21;

const COMPUTE_KINDS = [
  { kind: 'managed', input: 'eks_managed_node_groups', subdirectory: 'modules/eks-managed-node-group' },
  { kind: 'self-managed', input: 'self_managed_node_groups', subdirectory: 'modules/self-managed-node-group' },
  { kind: 'fargate', input: 'fargate_profiles', subdirectory: 'modules/fargate-profile' },
] as const;

/** Any of these can pass the kubelet labels and taints. */
const KUBELET_CUSTOMISING_INPUTS = [
  'ami_id',
  'bootstrap_extra_args',
  'pre_bootstrap_user_data',
  'post_bootstrap_user_data',
  'user_data_template_path',
  'cloudinit_pre_nodeadm',
  'cloudinit_post_nodeadm',
];

/** A group or profile as it is declared. */
interface DeclaredCompute {
  readonly kind: (typeof COMPUTE_KINDS)[number]['kind'];
  readonly module: ModuleCall;
  readonly declaration: TerraformDeclaration;
  readonly name: Value | undefined;
  readonly settings: Settings;
  readonly outputs: Reference;
}

function readMetadataOption(module: ModuleCall, options: Value | undefined, name: string): Value | undefined {
  const from21 = isVersion21OrLater(module);
  const written = unlessNull(getMember(options, name));
  // Before 21, options that are given replace the defaults whole.
  if (written || from21 === undefined || (options && !from21) || module.newerInputs.length > 0) return written;
  if (name === 'http_put_response_hop_limit') return fromPlain(from21 ? 1 : 2, { assumed: options?.assumed });
  return name === 'http_tokens' ? string('required') : undefined;
}

function readLaunchSettings(
  { module, settings }: DeclaredCompute,
  amiType: Value | undefined,
  { configuration }: AdapterContext,
): LaunchSettings {
  const isOn = (name: string): boolean | undefined => toBoolean(settings.get(name) ?? fromPlain(true));
  const usesTemplate = isOn('use_custom_launch_template');
  const createsTemplate = isOn('create_launch_template');
  if (usesTemplate === false) return defaultLaunchSettings(amiType);
  if (usesTemplate === undefined || createsTemplate === undefined) return UNKNOWN_LAUNCH;
  if (createsTemplate) {
    const options = settings.get('metadata_options');
    const metadata = readInstanceMetadata((name) => readMetadataOption(module, options, name));
    return {
      metadata: settings.assumed && metadata.reachable === false ? { hopLimit: metadata.hopLimit } : metadata,
      customised: KUBELET_CUSTOMISING_INPUTS.map((name) => settings.get(name)).some(
        (value) => value && textOf(value) !== '',
      ),
    };
  }
  const template = settings.get('launch_template_id') ?? settings.get('launch_template_name');
  return template && textOf(template) !== ''
    ? readLaunchTemplate(template, configuration)
    : defaultLaunchSettings(amiType);
}

/** `prefix` starts the names of the role's inputs. */
export function readNodeRole(settings: Settings, create: string, prefix: string, outputs: Reference): NodeRole {
  const creates = settings.get(create) ?? fromPlain(true);
  if (toBoolean(creates) === undefined) return { kind: 'given', arn: creates };
  if (toBoolean(creates) === false) return { kind: 'given', arn: settings.get(`${prefix}_arn`) ?? NOT_GIVEN };
  const policyArns = listItems(settings.get(`${prefix}_additional_policies`));
  return {
    kind: 'created',
    attachesCniPolicy: settings.get(`${prefix}_attach_cni_policy`) ?? fromPlain(true),
    policyArns: { ...policyArns, assumed: policyArns.assumed || settings.assumed },
    hasInlinePolicy: settings.get(`${prefix}_policy_statements`) !== undefined,
    outputs,
  };
}

/** Before version 21 a managed group leaves its type of image to EKS, and a self-managed one looks up Amazon Linux 2. */
function findDefaultAmiType({ kind, module, settings }: DeclaredCompute): Value | undefined {
  const from21 = isVersion21OrLater(module);
  if (from21) return string('AL2023_x86_64_STANDARD');
  const isAl2 = from21 === false && kind === 'self-managed' && settings.get('platform') === undefined;
  return isAl2 ? string('AL2_x86_64', { assumed: settings.assumed }) : undefined;
}

function readImageSettings(declared: DeclaredCompute, launch: LaunchSettings): NodeImageSettings {
  const { kind, module, settings } = declared;
  const imageId = settings.get('ami_id');
  const type = settings.get('ami_type');
  const latest = settings.get('use_latest_ami_release_version');
  const takesLatest = latest ? toBoolean(latest) : isVersion21OrLater(module);
  return {
    type: type ?? findDefaultAmiType(declared),
    version: settings.get('kubernetes_version') ?? settings.get('cluster_version'),
    followsCluster: module.subdirectory === '',
    release: takesLatest === false ? settings.get('ami_release_version') : undefined,
    isCustom:
      (imageId !== undefined && textOf(imageId) !== '') ||
      textOf(type) === 'CUSTOM' ||
      (launch.hasOwnImage === true && (!type || kind !== 'managed')),
  };
}

function readNodeGroup(declared: DeclaredCompute, context: AdapterContext): NodeGroup {
  const { module, declaration, name, settings, outputs } = declared;
  const isManaged = declared.kind === 'managed';
  const writtenAmiType = settings.get('ami_type');
  const amiType = writtenAmiType ?? (isVersion21OrLater(module) ? string('AL2023_x86_64_STANDARD') : undefined);
  const launch = readLaunchSettings(declared, amiType, context);
  const hasOwnImage = settings.get('ami_id') !== undefined || settings.get('platform') !== undefined;
  const labels = readNodeLabels(isManaged ? settings.get('labels') : undefined, launch);
  return {
    ...declaration,
    kind: isManaged ? 'managed' : 'self-managed',
    name,
    nameIsPrefix: settings.get('use_name_prefix') ?? fromPlain(true, { assumed: settings.assumed }),
    labels: { ...labels, assumed: labels.assumed || settings.assumed },
    taints: readTaints(isManaged ? settings.nested('taints') : { items: [], assumed: false }, launch),
    metadata: launch.metadata,
    role: readNodeRole(settings, isManaged ? 'create_iam_role' : 'create_iam_instance_profile', 'iam_role', outputs),
    image: readImageSettings(declared, launch),
    ...(writtenAmiType || hasOwnImage ? inferPlatform(writtenAmiType) : DEFAULT_PLATFORM),
    attachesPrimarySecurityGroup: ['use_custom_launch_template', 'create_launch_template'].every((flag) =>
      toBoolean(settings.get(flag) ?? fromPlain(true)),
    )
      ? settings.get('attach_cluster_primary_security_group')
      : undefined,
    scalingGroupTags: [settings.get('autoscaling_group_tags'), settings.get('tags')],
    minSize: settings.get('min_size'),
    capacityType: settings.get('capacity_type'),
    instanceTypes: settings.get('instance_types'),
  };
}

const readFargateProfile = ({ declaration, name, settings }: DeclaredCompute): FargateProfile => ({
  ...declaration,
  name,
  selectors: readFargateSelectors(settings.nested('selectors')),
});

const readDeclaredCompute = (
  all: readonly DeclaredCompute[],
  context: AdapterContext,
): Omit<ComputeSource, 'cluster'> => ({
  nodeGroups: all.filter(({ kind }) => kind !== 'fargate').map((declared) => readNodeGroup(declared, context)),
  fargateProfiles: all.filter(({ kind }) => kind === 'fargate').map(readFargateProfile),
});

function readComputeEntries(module: ModuleCall, context: AdapterContext): ComputeSource[] {
  const owner = readModulePresence(module);
  if (!owner) return [];
  const { call } = module;
  const cluster = context.resolveCluster(unknownUntilApply(call.address, 'cluster_name'));
  if (module.likely.length === 0 || (module.major ?? NEWEST_MAJOR) > NEWEST_MAJOR) {
    return [{ cluster, hidden: ['the compute of this version of the EKS module is not modelled'] }];
  }
  return COMPUTE_KINDS.map(({ kind, input }) => {
    const { items, hidden, assumed } = readInputEntriesWithComputedKeys(module, input);
    const defaultsInput = input.replace(/s$/, '_defaults');
    const defaults = readInputObject(
      module,
      defaultsInput,
      call.attribute(defaultsInput),
      locateInput(module, defaultsInput),
    );
    const declared = items.flatMap(({ key, index, settings }): DeclaredCompute[] => {
      const presence = presenceGivenFlags(owner, settings.get('create'));
      if (!presence) return [];
      const declaration = createInnerDeclaration(module, {
        address: `${COMPUTE_SUBMODULE_ADDRESSES[input]}${index}`,
        settings,
        presence,
      });
      const outputs = { address: call.address, path: [input, textOf(key) ?? ''] };
      const name = settings.get('name') ?? key;
      return [{ kind, module, declaration, name, settings: withFallback(settings, defaults), outputs }];
    });
    const reasons: string[] = [];
    if (hidden) reasons.push(`${code(input)} cannot be read in full because ${hidden}`);
    if (assumed) reasons.push(`${code(input)} comes from a default that a caller may replace`);
    return { cluster, ...readDeclaredCompute(declared, context), hidden: reasons };
  });
}

function readComputeSubmodule(
  kind: DeclaredCompute['kind'],
  module: ModuleCall,
  context: AdapterContext,
): ComputeSource {
  const settings = blockSettings(module.call);
  const cluster = findClusterPassedTo(module, context);
  const presence = readModulePresence(module);
  if (!presence) return { cluster };
  const declaration = { ...toDeclaration(module.call), ...presence };
  const outputs = { address: module.call.address, path: [] };
  const hidden = module.call.assumed ? [`a caller may add instances to ${code(module.call.name)}`] : [];
  const declared = { kind, module, declaration, name: settings.get('name'), settings, outputs };
  return { cluster, ...readDeclaredCompute([declared], context), hidden };
}

export const readModuleCompute = (context: AdapterContext): ComputeSource[] => [
  ...filterCallsToPackage(context.moduleCalls, EKS_MODULE).flatMap((module) => readComputeEntries(module, context)),
  ...COMPUTE_KINDS.flatMap(({ kind, subdirectory }) =>
    filterCallsToPackage(context.moduleCalls, EKS_MODULE, subdirectory).map((module) =>
      readComputeSubmodule(kind, module, context),
    ),
  ),
];
