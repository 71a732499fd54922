// All that a role may do: its policies, however they are attached, and what else could give it more.
import type { NodeRole } from '../../../model/cluster.ts';
import { type Permissions, type Policy, type UnattachedPolicy, unreadPermissions } from '../../../model/permissions.ts';
import type { Configuration, Instance, ResourceInstance } from '../../../terraform/types.ts';
import { code } from '../../../text/prose.ts';
import { formatPath } from '../../../value/access.ts';
import { NOT_GIVEN } from '../../../value/collections.ts';
import { flatText } from '../../../value/matching.ts';
import { toPieces } from '../../../value/strings.ts';
import type { Value } from '../../../value/value.ts';
import { walkValue } from '../../../value/walk.ts';
import type { TerraformModel } from '../model.ts';
import { explainUnpredictableModule, META_ARGUMENTS } from '../modules/calls.ts';
import { readInputObject, readModuleInputs } from '../modules/inputs.ts';
import { parseKnownModuleSource } from '../modules/source.ts';
import type { ModuleCall } from '../modules/types.ts';
import { hasResourceOffByDefault, SCRIPT_RESOURCE_TYPES } from '../unseen.ts';
import { AttachmentReader, type AttachmentTarget, dependsOn, POLICY_ATTACHMENT_TYPES } from './attachments.ts';
import {
  findRoleInputs,
  findUnattachedPolicies,
  lookUpInputs,
  readGivenPolicies,
  readModuleOwnPolicy,
} from './module-policies.ts';
import { knownStatement } from './permission-documents.ts';
import { UNREADABLE } from './policy.ts';

/** Within one account, a resource's own policy can allow a role what the role's policies do not. */
const RESOURCE_POLICY_SERVICES = new Map([
  ['aws_s3_bucket_policy', 's3'],
  ['aws_secretsmanager_secret_policy', 'secretsmanager'],
  ['aws_sqs_queue_policy', 'sqs'],
]);

const readResourcePolicies = (role: Instance, configuration: Configuration): Policy[] =>
  configuration
    .resources([...RESOURCE_POLICY_SERVICES.keys()])
    .filter((policy) => dependsOn(policy, role))
    .map(({ address, header: at, type }) => ({
      address,
      at,
      author: 'resource',
      statements: [knownStatement([`${RESOURCE_POLICY_SERVICES.get(type)}:*`], [UNREADABLE], at)],
      mayNotApply: true,
    }));

/** A module needs a role's name to attach a policy. One that only waits for the role, or gets its ARN for a chart, cannot. */
function mayBeGivenRole(call: Instance, role: Instance): boolean {
  return call.members.some(({ name }) => {
    const input = META_ARGUMENTS.has(name) ? undefined : call.attribute(name);
    return [...(input ? walkValue(input) : [])].some(({ path, value }) => {
      const isForRole = /role|iam|irsa/i.test([name, ...path].join());
      const parts = [value, ...toPieces(value).flatMap((piece) => ('hole' in piece ? piece.hole : []))];
      return parts.some(({ kind, reference }) =>
        reference?.address === role.address
          ? isForRole || !formatPath(reference.path).endsWith('arn')
          : isForRole && !reference && (kind === 'unknown' || kind === 'string'),
      );
    });
  });
}

function explainUnseenAttachments(role: Instance, configuration: Configuration): string | undefined {
  if (configuration.incomplete()) return 'part of the configuration cannot be read';
  const unread = configuration.remoteModules((source) => !parseKnownModuleSource(source));
  const receiver = unread.find((call) => dependsOn(call, role) && mayBeGivenRole(call, role));
  if (receiver) return `${code(receiver.address)} is given the role`;
  const attachesPolicy = (script: ResourceInstance): boolean =>
    script
      .blocks('provisioner')
      .some((step) => /-role-policy\b/.test(flatText(step.attribute('command') ?? NOT_GIVEN)));
  const script = configuration.resources(SCRIPT_RESOURCE_TYPES).find(attachesPolicy);
  return script && `${code(script.address)} attaches a policy with a command`;
}

function completePermissions(
  role: AttachmentTarget,
  own: (reader: AttachmentReader) => readonly Policy[],
  configuration: Configuration,
  unattached: readonly UnattachedPolicy[] = [],
): Permissions {
  const reader = new AttachmentReader(configuration);
  const policies = [
    ...own(reader),
    ...reader.readAttachedTo(role),
    ...readResourcePolicies(role.declaredBy, configuration),
  ];
  return {
    policies,
    unattached,
    unread: policies.find(({ unread }) => unread)?.unread ?? explainUnseenAttachments(role.declaredBy, configuration),
    assumed:
      configuration.role !== 'root' ||
      policies.some(({ assumed }) => assumed) ||
      hasResourceOffByDefault([...POLICY_ATTACHMENT_TYPES.keys()], configuration),
  };
}

export const readRolePermissions = (role: ResourceInstance, configuration: Configuration): Permissions =>
  completePermissions(
    { identity: role.address, declaredBy: role, name: role.attribute('name') },
    (reader) => reader.readRoleBlock(role),
    configuration,
  );

/** `release` is the label of the inner module call that makes the role, in a module that installs several releases. */
export function readModuleRolePermissions(
  module: ModuleCall,
  { name, release }: { readonly name?: Value; readonly release?: string },
  configuration: Configuration,
): Permissions {
  const { call, subdirectory } = module;
  const role = findRoleInputs(module);
  const unpredictable = explainUnpredictableModule(module);
  if (!role || unpredictable) return unreadPermissions(unpredictable ?? "the module's policies are not in the catalog");
  const callInputs = readModuleInputs(module);
  const input = release && module.likely.at(-1)?.releases().get(release)?.input;
  const inputs = input ? readInputObject(module, input, callInputs.get(input), call.header) : callInputs;
  const addresses = release ? [`module.${release}.aws_iam_role.this`] : role.addresses;
  return completePermissions(
    { identity: release ? undefined : call.address, declaredBy: call, name },
    (reader) => [
      ...(addresses ? [readModuleOwnPolicy(module, { addresses, subdirectory, lookUp: lookUpInputs(module) })] : []),
      ...readGivenPolicies(module, role, inputs, reader),
    ],
    configuration,
    findUnattachedPolicies(module, role, inputs),
  );
}

export function readNodeRolePermissions(role: NodeRole, model: TerraformModel): Permissions {
  if (role.kind === 'given') {
    return model.identities.findRole(role.arn)?.permissions() ?? unreadPermissions('the role is not created here');
  }
  const module = model.moduleCalls.find(({ call }) => call.address === role.outputs.address);
  if (!module || role.hasInlinePolicy) return unreadPermissions("the role's own statements are not read");
  const { call } = module;
  const isKarpenter = module.subdirectory === 'modules/karpenter';
  const own = readModuleOwnPolicy(module, {
    addresses: ['aws_iam_role.node', 'aws_iam_role.this'],
    // The EKS module has its submodules make the groups' roles, and they attach the same policies.
    subdirectory: module.subdirectory || 'modules/eks-managed-node-group',
    lookUp: (input) => (input.endsWith('attach_cni_policy') ? role.attachesCniPolicy : UNREADABLE),
  });
  const { items, hidden, assumed } = role.policyArns;
  const arns: Value = { kind: 'list', items, open: hidden !== undefined, assumed };
  const identity = `${call.address}.${formatPath([...role.outputs.path, 'iam_role'])}`;
  return completePermissions(
    { identity: isKarpenter || role.outputs.path.length === 0 ? undefined : identity, declaredBy: call },
    (reader) => [own, ...reader.readArns(arns, { address: call.address, at: call.header })],
    model.configuration,
  );
}
