import { eks, karpenterModule, NODE_ROLE } from '../../support/infrastructure.ts';
import { testRule } from '../../support/rule-tester.ts';

const ARN = 'aws_iam_role.nodes.arn';
const karpenter = (body) => NODE_ROLE + eks() + karpenterModule(body);
const group = (settings, more = '') =>
  NODE_ROLE + eks(`eks_managed_node_groups = {\nmain = { ${settings} }\n}\n${more}`, '20.37.0');
const silent = (name, files) => ({ name, files, installs: 'none' });
const reported = (name, files, at, message) => ({
  ...silent(name, files),
  findings: [{ at, severity: 'warning', message }],
  fixed: null,
});

testRule('module-input', {
  valid: [
    silent('a role with its switch', karpenter(`create_node_iam_role = false\nnode_iam_role_arn = ${ARN}`)),
    silent('a role that may be null', karpenter('node_iam_role_arn = var.arn')),
    silent(
      'a switch that is typed elsewhere',
      `locals { create = true }\n${karpenter(`create_node_iam_role = local.create\nnode_iam_role_arn = ${ARN}`)}`,
    ),
    silent(
      "a switch in the groups' defaults",
      group(`iam_role_arn = ${ARN}`, 'eks_managed_node_group_defaults = { create_iam_role = false }'),
    ),
    silent('unknown defaults', group(`iam_role_arn = ${ARN}`, 'eks_managed_node_group_defaults = var.defaults')),
    silent('no policies', group('create_iam_role = false, iam_role_additional_policies = {}')),
  ],
  invalid: [
    reported('a role without its switch', karpenter(`node_iam_role_arn = ${ARN}`), 'node_iam_role_arn', /of its own/),
    reported(
      "a node group's role",
      group('iam_role_arn = "arn:aws:iam::111122223333:role/nodes"'),
      '"arn:aws:iam::111122223333:role/nodes"',
      /`eks_managed_node_groups.main.iam_role_arn`/,
    ),
    reported(
      'policies for an existing role',
      karpenter('create_node_iam_role = false\nnode_iam_role_additional_policies = { ssm = var.policy }'),
      'node_iam_role_additional_policies',
      /attaches no policy/,
    ),
  ],
});
