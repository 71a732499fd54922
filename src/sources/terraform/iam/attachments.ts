// The policies that resources attach to a role.
import { findManagedPolicyActions } from '../../../catalog/iam/facts.ts';
import { isOffByDefault, stripInstanceKeys } from '../../../model/declaration.ts';
import { unwrapInterpolation } from '../../../model/identity.ts';
import type { Policy } from '../../../model/permissions.ts';
import type { Configuration, Instance, ResourceInstance } from '../../../terraform/types.ts';
import { code } from '../../../text/prose.ts';
import { formatPath, possibleValues, textOf } from '../../../value/access.ts';
import { explainUnknown, listItems, NOT_GIVEN } from '../../../value/collections.ts';
import { flatText, isSameText, mayMatch } from '../../../value/matching.ts';
import type { Value } from '../../../value/value.ts';
import { readIgnoreChanges } from '../lifecycle.ts';
import { IAM_MODULE } from '../modules/packages.ts';
import { parseKnownModuleSource } from '../modules/source.ts';
import { knownStatement, type PolicyHolder, PolicyReader, unreadPolicy } from './permission-documents.ts';
import { toValueList, UNREADABLE } from './policy.ts';

/** The resources that give a role permissions, with the arguments that name the role and a managed policy. */
export const POLICY_ATTACHMENT_TYPES = new Map([
  ['aws_iam_role_policy_attachment', { role: 'role', policy: 'policy_arn' }],
  ['aws_iam_policy_attachment', { role: 'roles', policy: 'policy_arn' }],
  ['aws_iam_role_policy_attachments_exclusive', { role: 'role_name', policy: 'policy_arns' }],
  ['aws_iam_role_policy', { role: 'role', policy: 'policy' }],
]);

const MANAGED_POLICY_ARN = /:iam::aws:policy\/(?:[\w-]+\/)*([\w+=,.@-]+)$/;
const ROLE_ATTRIBUTE = /(?:^|_)(?:name|arn|id)$/;

/** A role, as far as an attachment can name it. */
export interface AttachmentTarget {
  /** As `identifyRole` gives it. Undefined when the module that makes it has no outputs for this role alone. */
  readonly identity?: string;
  /** The resource, or the module call that makes it. */
  readonly declaredBy: Instance;
  readonly name?: Value;
}

/**
 * The same text for a role's name and for its ARN, if the value refers to a role that the configuration creates.
 * Example: `module.karpenter.node_iam_role_name` and `module.karpenter.node_iam_role_arn`.
 */
export function identifyRole(value: Value, configuration: Configuration): string | undefined {
  const { reference } = unwrapInterpolation(value);
  const source = reference && configuration.instanceAt(reference.address);
  const attribute = formatPath(reference?.path ?? []);
  if (!source || !ROLE_ATTRIBUTE.test(attribute)) return undefined;
  if ('type' in source)
    return source.type === 'aws_iam_role' && source.mode === 'resource' ? source.address : undefined;
  // The IAM module has called a role's outputs `this_iam_role_arn`, `iam_role_arn` and `arn`. Version 19 of the EKS module has `irsa_arn`.
  const role = attribute.replace(ROLE_ATTRIBUTE, '').replace(/^(?:(?:this_)?iam_role|irsa)$/, '');
  return parseKnownModuleSource(source.source) && [source.address, role].filter(Boolean).join('.');
}

/** Undefined when the name may or may not be the role's. */
function namesRole(name: Value, role: AttachmentTarget, configuration: Configuration): boolean | undefined {
  const identity = identifyRole(name, configuration);
  const address = unwrapInterpolation(name).reference?.address;
  if (identity !== undefined && role.identity !== undefined) return identity === role.identity;
  if (address === role.declaredBy.address) return undefined;
  if (identity !== undefined) return false;
  if (!role.name) return undefined;
  return isSameText(name, role.name) || (mayMatch(name, role.name) && undefined);
}

const locateMember = (block: Instance, member: string): PolicyHolder => ({
  address: block.address,
  at: block.members.find(({ name }) => name === member)?.nameSpan ?? block.header,
});

function readManagedPolicy(name: string, holder: PolicyHolder, assumed: boolean | undefined): Policy {
  const actions = findManagedPolicyActions(name);
  if (!actions) return unreadPolicy(holder, `the policy ${code(name)} is not in the catalog`);
  return { ...holder, author: 'aws', name, statements: [knownStatement(actions, [UNREADABLE], holder.at)], assumed };
}

/** Follows ARNs and attachments to the text of one role's policies. */
export class AttachmentReader {
  readonly documents: PolicyReader;
  readonly #configuration: Configuration;

  constructor(configuration: Configuration) {
    this.#configuration = configuration;
    this.documents = new PolicyReader(configuration);
  }

  /** The policies of a role's own block. */
  readRoleBlock(role: ResourceInstance): Policy[] {
    const inline = role.blocks('inline_policy').flatMap((block) => {
      const policies = this.documents.read(block.attribute('policy') ?? { kind: 'null' }, {
        address: role.address,
        at: block.header,
      });
      return policies.map((policy) => ({ ...policy, isInline: true, mayNotApply: block.conditional }));
    });
    return [
      ...inline,
      ...this.readArns(role.attribute('managed_policy_arns'), locateMember(role, 'managed_policy_arns')),
    ];
  }

  /** The policies that other resources attach to the role, or may. */
  readAttachedTo(role: AttachmentTarget): Policy[] {
    return this.#configuration.resources([...POLICY_ATTACHMENT_TYPES.keys()]).flatMap((attachment) => {
      const members = POLICY_ATTACHMENT_TYPES.get(attachment.type);
      const names = toValueList(members && attachment.attribute(members.role));
      const matches = names.map((name) => namesRole(name, role, this.#configuration));
      if (!members || matches.every((match) => match === false)) return [];
      const isForRole = matches.includes(true);
      return this.readAttachment(attachment, members.policy).map((policy) => ({
        ...policy,
        mayNotApply: policy.mayNotApply || !isForRole,
        // What only a caller would switch on and fill in is not part of the role as it is written.
        ...(isOffByDefault(attachment) && { unread: undefined, assumed: true }),
      }));
    });
  }

  /** Takes a list or a map of policy ARNs. */
  readArns(arns: Value | undefined, holder: PolicyHolder): Policy[] {
    const { items, hidden, assumed } = listItems(arns);
    const rest: Policy = { ...holder, author: 'repository', statements: [], unread: hidden, assumed };
    return [...items.flatMap((arn) => this.#readArn(arn, holder)), ...(hidden || assumed ? [rest] : [])];
  }

  /** `member` is the argument that has the policy's text, its ARN, or a list of ARNs. */
  readAttachment(attachment: ResourceInstance, member: string): Policy[] {
    const holder = locateMember(attachment, member);
    if (member === 'policy') return this.readPolicyMember(attachment).map((policy) => ({ ...policy, isInline: true }));
    const given = attachment.attribute(member) ?? NOT_GIVEN;
    if (member === 'policy_arns') return this.readArns(given, holder);
    const isExclusive = attachment.type === 'aws_iam_policy_attachment';
    const exclusiveAttachment = isExclusive ? { address: attachment.address, at: attachment.header } : undefined;
    return possibleValues(given)
      .flatMap((arn) => this.#readArn(arn, holder))
      .map((policy) => ({ ...policy, exclusiveAttachment }));
  }

  /** The text in the `policy` argument of a resource or a module call. */
  readPolicyMember(block: Instance): Policy[] {
    const holder = locateMember(block, 'policy');
    if (readIgnoreChanges(block).covers('policy')) return [unreadPolicy(holder, 'Terraform ignores changes to it')];
    return this.documents.read(block.attribute('policy') ?? NOT_GIVEN, holder);
  }

  #readArn(given: Value, holder: PolicyHolder): Policy[] {
    const arn = unwrapInterpolation(given);
    if (arn.kind === 'null' || textOf(arn) === '') return [];
    const source = arn.reference && this.#configuration.instanceAt(arn.reference.address);
    const isLookup = source && 'type' in source && source.type === 'aws_iam_policy' && source.mode === 'data';
    const managedArn = (isLookup && source.attribute('arn')) || arn;
    const nameInArn = MANAGED_POLICY_ARN.exec(flatText(managedArn))?.[1];
    if (nameInArn !== undefined) return [{ ...readManagedPolicy(nameInArn, holder, arn.assumed), managedArn }];
    const name = isLookup ? textOf(source.attribute('name')) : undefined;
    if (name !== undefined) return [readManagedPolicy(name, holder, arn.assumed)];
    if (!source || !createsPolicy(source)) return [unreadPolicy(holder, explainUnknown(arn))];
    return this.readPolicyMember(source).map((policy) => ({
      ...policy,
      mayNotApply: policy.mayNotApply || arn.conditional,
    }));
  }
}

function createsPolicy(source: NonNullable<ReturnType<Configuration['instanceAt']>>): boolean {
  if ('type' in source) return source.type === 'aws_iam_policy' && source.mode === 'resource';
  const module = parseKnownModuleSource(source.source);
  return module?.package === IAM_MODULE && module.subdirectory === 'modules/iam-policy';
}

/** Whether the block refers to the resource, or to an output of the module call. */
export function dependsOn(block: Instance, { address }: Instance): boolean {
  const own = stripInstanceKeys(address);
  return block.dependencies().some((dependency) => dependency === own || dependency.startsWith(`${own}.`));
}
