import { code } from '../../text/prose.ts';
import type { Rule } from '../rule.ts';
import { listLaunchedRoles } from './launched-roles.ts';

export const nodeRoleNotAdmitted: Rule = {
  id: 'node-role-not-admitted',
  summary: 'The cluster does not admit the role of the nodes that Karpenter launches',
  *check(context) {
    for (const { launched, user } of listLaunchedRoles(context)) {
      const refusal = launched.findRefusal();
      if (!refusal) continue;
      const isWrongType = refusal.cause === 'wrong-type';
      const role = `The node role of ${code(launched.address)}`;
      yield {
        address: user.address,
        subject: launched.address,
        // Somebody may have made a missing entry by hand.
        certain: isWrongType && !user.conditional && !user.target().guessed,
        span: isWrongType ? refusal.at : user.at,
        title: isWrongType
          ? "The access entry of the nodes' role is not for nodes"
          : "Nothing admits the nodes' role to the cluster",
        detail: isWrongType
          ? `${role} has an entry of the type \`STANDARD\`, so instances will start and never register as nodes. Set the type to \`EC2_LINUX\`, and remove the entry's groups and policies.`
          : `${role} has no access entry and no \`aws-auth\` mapping, so instances will start and never register as nodes. Add an \`aws_eks_access_entry\` of the type \`EC2_LINUX\` for it, or map it to \`system:nodes\`.`,
        related: [
          { message: 'The role is created here', span: launched.at },
          ...(isWrongType ? [{ message: 'Nodes are launched with it here', span: user.at }] : []),
        ],
      };
    }
  },
};
