// Whether a cluster lets in the nodes that Karpenter launches with a role.
import { fillInClusterNames } from '../../../analysis/joins/names.ts';
import type { Cluster } from '../../../model/cluster.ts';
import { isCertainlyOff } from '../../../model/declaration.ts';
import { unwrapInterpolation } from '../../../model/identity.ts';
import type { LaunchedRole } from '../../../model/infrastructure.ts';
import type { Span } from '../../../text/span.ts';
import { formatPath, string, textOf, toBoolean, valueAt } from '../../../value/access.ts';
import { getMember, listItems, NOT_GIVEN, unknownUntilApply, unlessNull } from '../../../value/collections.ts';
import { isSameText, mayMatch } from '../../../value/matching.ts';
import type { Value } from '../../../value/value.ts';
import { findReferencedResource } from '../iam/roles.ts';
import { findDefiningModule, type TerraformModel } from '../model.ts';
import { readModuleInputs } from '../modules/inputs.ts';
import { BLUEPRINTS_ADDONS } from '../modules/packages.ts';
import { hasResourceOffByDefault } from '../unseen.ts';

type RoleOwner = Omit<LaunchedRole, 'findRefusal'>;

/** An access entry or an `aws-auth` mapping. */
interface Admission {
  readonly principal: Value;
  /** Where it is, if it is an access entry that is certainly not for nodes. */
  readonly wrongTypeAt?: Span;
}

const NODE_OUTPUT = /^(?:node_iam_role|role|instance_profile)_(?:name|arn|id)$/;
const BLUEPRINTS_NODE_OUTPUT = /^karpenter\.node_(?:iam_role|instance_profile)_(?:name|arn)$/;
const ENTRY_TYPE = 'aws_eks_access_entry';
const CONFIG_MAP_PATCHES = ['kubernetes_config_map_v1_data'];
/** An instance profile leads to a module, which leads to a role. */
const MAX_HOPS = 3;

/** Follows the name or the ARN of a role, or of an instance profile, to the block that creates the role. */
function findRoleOwner(given: Value, model: TerraformModel, hops = 0): RoleOwner | undefined {
  const value = unwrapInterpolation(given);
  const follow = (next: Value | undefined): RoleOwner | undefined =>
    next && hops < MAX_HOPS ? findRoleOwner(next, model, hops + 1) : undefined;
  const { address, path = [] } = value.reference ?? {};

  const support = model.karpenterSupport().find((each) => each.address === address);
  if (support && NODE_OUTPUT.test(formatPath(path))) {
    const { nodeRole: role, at } = support;
    return role.kind === 'given' ? follow(role.arn) : { address: support.address, at, role };
  }
  const { call } =
    model.moduleCalls.find((each) => each.call.address === address && each.package === BLUEPRINTS_ADDONS) ?? {};
  if (call && BLUEPRINTS_NODE_OUTPUT.test(formatPath(path))) {
    const creates = valueAt(call.attribute('karpenter_node'), ['create_iam_role']);
    return !creates || toBoolean(creates) ? { address: call.address, at: call.header } : undefined;
  }
  const isNamed = (own: Value | undefined): boolean =>
    own !== undefined && isSameText(fillInClusterNames(own, model), fillInClusterNames(value, model));
  const resource =
    findReferencedResource(value, model) ??
    model.configuration
      .resources(['aws_iam_role', 'aws_iam_instance_profile'])
      .find((each) => isNamed(each.attribute('name')));
  if (resource?.mode !== 'resource') return undefined;
  if (resource.type === 'aws_iam_instance_profile') return follow(resource.attribute('role'));
  const role = { kind: 'given', arn: unknownUntilApply(resource.address, 'arn') } as const;
  return resource.type === 'aws_iam_role' ? { address: resource.address, at: resource.header, role } : undefined;
}

function toAdmission(principal: Value | undefined, type: Value | undefined, at: Span): Admission {
  const isWrong = !unlessNull(type) || textOf(type) === 'STANDARD';
  return { principal: principal ?? NOT_GIVEN, wrongTypeAt: isWrong ? (type?.origin ?? at) : undefined };
}

function listEksModuleAdmissions(cluster: Cluster, model: TerraformModel): Admission[] {
  const call = findDefiningModule(cluster, model.moduleCalls)?.call;
  if (!call) return [];
  const read = (input: string): readonly Value[] => {
    const { items, hidden } = listItems(call.attribute(input));
    return hidden ? [...items, NOT_GIVEN] : items;
  };
  const mayBeForNodes = (mapping: Value): boolean => {
    const { items, hidden } = listItems(getMember(mapping, 'groups'));
    return hidden !== undefined || items.some((group) => mayMatch(group, string('system:nodes')));
  };
  return [
    ...read('access_entries').map((entry) =>
      toAdmission(getMember(entry, 'principal_arn'), getMember(entry, 'type'), entry.origin ?? call.header),
    ),
    ...[
      ...read('aws_auth_roles').flatMap((each) => (mayBeForNodes(each) && getMember(each, 'rolearn')) || []),
      ...read('aws_auth_node_iam_role_arns_non_windows'),
      ...read('aws_auth_node_iam_role_arns_windows'),
    ].map((principal) => ({ principal })),
  ];
}

function listAdmissions(cluster: Cluster, model: TerraformModel): Admission[] {
  const ofKarpenter = model.karpenterSupport().flatMap(({ address, nodeRole }) => {
    const module = model.moduleCalls.find(({ call }) => call.address === address);
    // The submodule makes an entry from version 20 on, unless it is told not to.
    const makesNone =
      module && ((module.major ?? 20) < 20 || isCertainlyOff(readModuleInputs(module).get('create_access_entry')));
    if (makesNone) return [];
    return nodeRole.kind === 'given' ? nodeRole.arn : unknownUntilApply(address, 'node_iam_role_arn');
  });
  // EKS admits the role of a managed group by itself, and the EKS module that of a self-managed one.
  const ofGroups = cluster.compute().nodeGroups.flatMap(({ role }) => (role.kind === 'given' ? role.arn : []));
  return [
    ...model.configuration
      .resources([ENTRY_TYPE])
      .map((entry) => toAdmission(entry.attribute('principal_arn'), entry.attribute('type'), entry.header)),
    ...listEksModuleAdmissions(cluster, model),
    ...[...ofKarpenter, ...ofGroups].map((principal) => ({ principal })),
  ];
}

/** The text of `aws-auth` is not read, so whatever may write it may admit any role. */
function mayBeAdmittedOutOfView(cluster: Cluster, model: TerraformModel): boolean {
  const { configuration, unseen } = model;
  return (
    unseen.mayAddTo(cluster) ||
    unseen.scripts().length > 0 ||
    hasResourceOffByDefault([ENTRY_TYPE, ...CONFIG_MAP_PATCHES], configuration) ||
    configuration.resources([...CONFIG_MAP_PATCHES, 'aws_cloudformation_stack']).length > 0 ||
    model.moduleCalls.some(({ subdirectory }) => subdirectory === 'modules/aws-auth') ||
    model.manifests().unread.length > 0 ||
    model.manifests().items.some(({ kind, name }) => kind === 'ConfigMap' && mayMatch(name, string('aws-auth'))) ||
    ['aws-auth', 'access-entry', 'identity-mapping'].some((word) => unseen.mayBeDeclaredElsewhere(word))
  );
}

export function findLaunchedRole(name: Value, cluster: Cluster, model: TerraformModel): LaunchedRole | undefined {
  const owner = findRoleOwner(name, model);
  if (!owner) return undefined;
  const findRefusal: LaunchedRole['findRefusal'] = () => {
    const admissions = listAdmissions(cluster, model).map(({ principal, wrongTypeAt }) => ({
      wrongTypeAt,
      role: findRoleOwner(principal, model)?.address ?? model.identities.identifyRole(principal),
    }));
    const mayBeAdmitted = admissions.some(
      ({ role = owner.address, wrongTypeAt }) => !wrongTypeAt && role === owner.address,
    );
    if (mayBeAdmitted) return undefined;
    // A role can have only one entry, and that goes before any mapping.
    const at = admissions.find(({ role }) => role === owner.address)?.wrongTypeAt;
    if (at) return { cause: 'wrong-type', at };
    return mayBeAdmittedOutOfView(cluster, model) ? undefined : { cause: 'no-entry' };
  };
  return { ...owner, findRefusal };
}
