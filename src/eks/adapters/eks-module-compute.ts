// terraform-aws-modules/eks: node groups and Fargate profiles, as entries of its maps or as calls of its submodules.
import { code } from '../../text/prose.ts';
import { boolOf, fromPlain, string, textOf } from '../../value/access.ts';
import type { Reference, Value } from '../../value/value.ts';
import {
  DEFAULT_PLATFORM,
  defaultLaunch,
  labelsOf,
  launchFrom,
  metadataOf,
  platformOf,
  selectorsOf,
  taintsOf,
  UNKNOWN_LAUNCH,
  type Launch,
} from '../clusters/nodes.ts';
import type { ComputeSource, FargateProfile, NodeGroup, NodeRole } from '../clusters/types.ts';
import { itemsOf, memberOf, NOT_GIVEN, symbolOf, unlessNull } from '../collections.ts';
import type { Context } from '../context.ts';
import { callsOf } from '../modules/calls.ts';
import { entriesIn, innerPart, objectIn, placeOfInput } from '../modules/inputs.ts';
import { EKS } from '../modules/packages.ts';
import type { ModuleCall } from '../modules/types.ts';
import { presenceBehind, type Part } from '../part.ts';
import { blockSettings, partOf, withFallback, type Settings } from '../settings.ts';
import { clusterGivenTo, INNER_COMPUTE, isFrom21, presenceOf } from './eks-module.ts';

const NEWEST_MAJOR = 21;

const KINDS = [
  { kind: 'managed', input: 'eks_managed_node_groups', subdirectory: 'modules/eks-managed-node-group' },
  { kind: 'self-managed', input: 'self_managed_node_groups', subdirectory: 'modules/self-managed-node-group' },
  { kind: 'fargate', input: 'fargate_profiles', subdirectory: 'modules/fargate-profile' },
] as const;

/** Any of these can pass the kubelet labels and taints. */
const CUSTOMISING = [
  'ami_id',
  'bootstrap_extra_args',
  'pre_bootstrap_user_data',
  'post_bootstrap_user_data',
  'user_data_template_path',
  'cloudinit_pre_nodeadm',
  'cloudinit_post_nodeadm',
];

/** A group or profile as it is declared. */
interface Declared {
  readonly kind: (typeof KINDS)[number]['kind'];
  readonly module: ModuleCall;
  readonly part: Part;
  readonly name: Value | undefined;
  readonly settings: Settings;
  readonly outputs: Reference;
}

function metadataOption(module: ModuleCall, options: Value | undefined, name: string): Value | undefined {
  const from21 = isFrom21(module);
  const written = unlessNull(memberOf(options, name));
  // Before 21, options that are given replace the defaults whole.
  if (written || from21 === undefined || (options && !from21) || module.newerInputs.length > 0) return written;
  if (name === 'http_put_response_hop_limit') return fromPlain(from21 ? 1 : 2, { assumed: options?.assumed });
  return name === 'http_tokens' ? string('required') : undefined;
}

function launchOf({ module, settings }: Declared, amiType: Value | undefined, { configuration }: Context): Launch {
  const isOn = (name: string): boolean | undefined => boolOf(settings.get(name) ?? fromPlain(true));
  const usesTemplate = isOn('use_custom_launch_template');
  const createsTemplate = isOn('create_launch_template');
  if (usesTemplate === false) return defaultLaunch(amiType);
  if (usesTemplate === undefined || createsTemplate === undefined) return UNKNOWN_LAUNCH;
  if (createsTemplate) {
    const options = settings.get('metadata_options');
    const metadata = metadataOf((name) => metadataOption(module, options, name));
    return {
      metadata: settings.assumed && metadata.reachable === false ? { hopLimit: metadata.hopLimit } : metadata,
      customised: CUSTOMISING.map((name) => settings.get(name)).some((value) => value && textOf(value) !== ''),
    };
  }
  const template = settings.get('launch_template_id') ?? settings.get('launch_template_name');
  return template && textOf(template) !== '' ? launchFrom(template, configuration) : defaultLaunch(amiType);
}

/** `prefix` starts the names of the role's inputs. */
export function nodeRoleOf(settings: Settings, create: string, prefix: string, outputs: Reference): NodeRole {
  const creates = settings.get(create) ?? fromPlain(true);
  if (boolOf(creates) === undefined) return { kind: 'given', arn: creates };
  if (boolOf(creates) === false) return { kind: 'given', arn: settings.get(`${prefix}_arn`) ?? NOT_GIVEN };
  const policyArns = itemsOf(settings.get(`${prefix}_additional_policies`));
  return {
    kind: 'created',
    attachesCniPolicy: settings.get(`${prefix}_attach_cni_policy`) ?? fromPlain(true),
    policyArns: { ...policyArns, assumed: policyArns.assumed || settings.assumed },
    hasInlinePolicy: settings.get(`${prefix}_policy_statements`) !== undefined,
    outputs,
  };
}

function nodeGroupOf(declared: Declared, context: Context): NodeGroup {
  const { module, part, name, settings, outputs } = declared;
  const isManaged = declared.kind === 'managed';
  const writtenAmiType = settings.get('ami_type');
  const amiType = writtenAmiType ?? (isFrom21(module) ? string('AL2023_x86_64_STANDARD') : undefined);
  const launch = launchOf(declared, amiType, context);
  const hasOwnImage = settings.get('ami_id') !== undefined || settings.get('platform') !== undefined;
  const labels = labelsOf(isManaged ? settings.get('labels') : undefined, launch);
  return {
    ...part,
    kind: isManaged ? 'managed' : 'self-managed',
    name,
    nameIsPrefix: settings.get('use_name_prefix') ?? fromPlain(true, { assumed: settings.assumed }),
    labels: { ...labels, assumed: labels.assumed || settings.assumed },
    taints: taintsOf(isManaged ? settings.nested('taints') : { items: [], assumed: false }, launch),
    metadata: launch.metadata,
    role: nodeRoleOf(settings, isManaged ? 'create_iam_role' : 'create_iam_instance_profile', 'iam_role', outputs),
    ...(writtenAmiType || hasOwnImage ? platformOf(writtenAmiType) : DEFAULT_PLATFORM),
    capacityType: settings.get('capacity_type'),
    instanceTypes: settings.get('instance_types'),
  };
}

const fargateProfileOf = ({ part, name, settings }: Declared): FargateProfile => ({
  ...part,
  name,
  selectors: selectorsOf(settings.nested('selectors')),
});

const computeOf = (all: readonly Declared[], context: Context): Omit<ComputeSource, 'cluster'> => ({
  nodeGroups: all.filter(({ kind }) => kind !== 'fargate').map((declared) => nodeGroupOf(declared, context)),
  fargateProfiles: all.filter(({ kind }) => kind === 'fargate').map(fargateProfileOf),
});

function entriesOfModule(module: ModuleCall, context: Context): ComputeSource[] {
  const owner = presenceOf(module);
  if (!owner) return [];
  const { call } = module;
  const cluster = context.clusterOf(symbolOf(call.address, 'cluster_name'));
  if (module.likely.length === 0 || (module.major ?? NEWEST_MAJOR) > NEWEST_MAJOR) {
    return [{ cluster, hidden: ['the compute of this version of the EKS module is not modelled'] }];
  }
  return KINDS.map(({ kind, input }) => {
    const { items, hidden, assumed } = entriesIn(module, input);
    const defaultsInput = input.replace(/s$/, '_defaults');
    const defaults = objectIn(
      module,
      defaultsInput,
      call.attribute(defaultsInput),
      placeOfInput(module, defaultsInput),
    );
    const declared = items.flatMap(({ key, index, settings }): Declared[] => {
      const presence = presenceBehind(owner, settings.get('create'));
      if (!presence) return [];
      const part = innerPart(module, { address: `${INNER_COMPUTE[input]}${index}`, settings, presence });
      const outputs = { address: call.address, path: [input, textOf(key) ?? ''] };
      const name = settings.get('name') ?? key;
      return [{ kind, module, part, name, settings: withFallback(settings, defaults), outputs }];
    });
    const reasons: string[] = [];
    if (hidden) reasons.push(`${code(input)} cannot be read in full because ${hidden}`);
    if (assumed) reasons.push(`${code(input)} comes from a default that a caller may replace`);
    return { cluster, ...computeOf(declared, context), hidden: reasons };
  });
}

function submoduleCall(kind: Declared['kind'], module: ModuleCall, context: Context): ComputeSource {
  const settings = blockSettings(module.call);
  const cluster = clusterGivenTo(module, context);
  const presence = presenceOf(module);
  if (!presence) return { cluster };
  const part = { ...partOf(module.call), ...presence };
  const outputs = { address: module.call.address, path: [] };
  const hidden = module.call.assumed ? [`a caller may add instances to ${code(module.call.name)}`] : [];
  const declared = { kind, module, part, name: settings.get('name'), settings, outputs };
  return { cluster, ...computeOf([declared], context), hidden };
}

export const moduleCompute = (context: Context): ComputeSource[] => [
  ...callsOf(context.moduleCalls, EKS).flatMap((module) => entriesOfModule(module, context)),
  ...KINDS.flatMap(({ kind, subdirectory }) =>
    callsOf(context.moduleCalls, EKS, subdirectory).map((module) => submoduleCall(kind, module, context)),
  ),
];
