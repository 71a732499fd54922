import { attachment, trustingRole } from '../../support/iam.ts';
import { testRule } from '../../support/rule-tester.ts';

const MANAGED = '"arn:aws:iam::aws:policy/service-role/AmazonEBSCSIDriverPolicy"';
const exclusive = (arn: string) => `
resource "aws_iam_policy_attachment" "this" {
  roles      = [aws_iam_role.this.name]
  policy_arn = ${arn}
}
`;
const NODE_GROUP = `
resource "aws_eks_cluster" "this" {
  name = "shop"
}

resource "aws_eks_node_group" "this" {
  cluster_name  = aws_eks_cluster.this.name
  node_role_arn = aws_iam_role.this.arn
}
`;
const OTHER_ROLE = '\nresource "aws_iam_role" "this" {\n  assume_role_policy = jsonencode({ Statement = [] })\n}\n';
const findings = [{ at: 'resource "aws_iam_policy_attachment" "this"', severity: 'warning' as const }];

testRule('iam-exclusive-attachment', {
  installs: 'none',
  valid: [
    { name: 'an attachment to one role', files: trustingRole('reports') + attachment(MANAGED) },
    {
      name: "the configuration's own policy",
      files: `${trustingRole('reports')}\nresource "aws_iam_policy" "own" {}\n${exclusive('aws_iam_policy.own.arn')}`,
    },
    { name: 'a role that is not for the cluster', files: OTHER_ROLE + exclusive(MANAGED) },
  ],
  invalid: [
    { name: "a service account's role", files: trustingRole('reports') + exclusive(MANAGED), findings, fixed: null },
    { name: "a node's role", files: OTHER_ROLE + NODE_GROUP + exclusive(MANAGED), findings, fixed: null },
  ],
});
