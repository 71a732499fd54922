import type { Problem } from '../../findings/finding.ts';
import type { NodeRole } from '../../model/cluster.ts';
import { isCertainlyOff, isOffByDefault, type Declaration } from '../../model/declaration.ts';
import type { Infrastructure } from '../../model/infrastructure.ts';
import type { Model } from '../../model/model.ts';
import { listStatements, mayAllow } from '../../model/permissions.ts';
import { code, formatList } from '../../text/prose.ts';
import { groupBy } from '../../util/group.ts';
import type { Rule, RuleContext } from '../rule.ts';
import { listLaunchedRoles } from './launched-roles.ts';

interface NodeNeed {
  readonly policy: string;
  /** Any one of them shows that the role has the policy, or a stand-in for it. */
  readonly actions: readonly string[];
  readonly consequence: string;
}

/** Source: "Amazon EKS node IAM role" in the Amazon EKS User Guide. */
const WORKER: NodeNeed = {
  policy: 'AmazonEKSWorkerNodePolicy',
  actions: ['ec2:DescribeInstances'],
  consequence: 'they cannot look themselves up in EC2',
};
const REGISTRY: NodeNeed = {
  policy: 'AmazonEC2ContainerRegistryPullOnly',
  actions: ['ecr:GetAuthorizationToken'],
  consequence: "they cannot pull the images of EKS's add-ons",
};
const CNI: NodeNeed = {
  policy: 'AmazonEKS_CNI_Policy',
  actions: ['ec2:AssignPrivateIpAddresses', 'ec2:AssignIpv6Addresses'],
  consequence: '`aws-node`, which has no role of its own, cannot give pods addresses',
};

interface NodeRoleUse {
  readonly role: NodeRole;
  readonly user: Declaration;
  readonly infrastructure?: Infrastructure;
}

export const nodeRoleMissingPolicy: Rule = {
  id: 'node-role-missing-policy',
  summary: "The nodes' role lacks the worker, registry or CNI policy",
  *check(context) {
    const problems = listUses(context).flatMap((use) => checkRole(use, context.model));
    for (const [first] of groupBy(problems, ({ address }) => address).values()) yield first;
  },
};

function listUses(context: RuleContext): NodeRoleUse[] {
  const { model, otherUnits } = context;
  const ofGroups = model.clusters().flatMap((cluster) =>
    cluster
      .compute()
      .nodeGroups.filter((group) => !isOffByDefault(group))
      .map((user) => ({ role: user.role, user, infrastructure: model.infrastructure?.(cluster, otherUnits) })),
  );
  const launched = listLaunchedRoles(context).flatMap(({ launched: { role }, user, infrastructure }) =>
    role ? { role, user, infrastructure } : [],
  );
  return [...ofGroups, ...launched];
}

function listLacking(role: NodeRole, model: Model): NodeNeed[] {
  if (role.kind === 'created' && !isCertainlyOff(role.attachesCniPolicy)) return [];
  const permissions = model.identities.nodePermissions(role);
  const statements = listStatements(permissions);
  // A role with no policy at all more likely gets them from somewhere out of view.
  if (permissions.unread !== undefined || permissions.assumed || statements.length === 0) return [];
  // A module always attaches the other two.
  const needs = role.kind === 'created' ? [CNI] : [WORKER, REGISTRY, CNI];
  return needs.filter(({ actions }) => !actions.some((action) => mayAllow(statements, action)));
}

function checkRole({ role, user, infrastructure }: NodeRoleUse, model: Model): Problem[] {
  const lacking = listLacking(role, model).filter(
    (need) => need !== CNI || infrastructure?.mayDoWithoutCniPolicy() === false,
  );
  if (lacking.length === 0) return [];
  const own = role.kind === 'given' ? model.identities.findRole(role.arn) : undefined;
  const policies = lacking.map(({ policy }) => policy);
  return [
    {
      address: own?.address ?? user.address,
      subject: 'policies',
      items: policies,
      // Another root, or somebody by hand, may attach more.
      certain: false,
      span: own?.at ?? (role.kind === 'created' ? role.attachesCniPolicy.origin : undefined) ?? user.at,
      title: `The nodes' role lacks ${formatList(policies.map(code))}`,
      detail: `Nothing else allows the same, so the nodes will not become ready: ${lacking.map(({ consequence }) => consequence).join('; ')}. Attach what is missing to the role.`,
      related: [{ message: 'These nodes have the role', span: user.at }],
    },
  ];
}
