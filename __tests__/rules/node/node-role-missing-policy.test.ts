import { addon, CLUSTER, nodeGroup } from '../../support/clusters.ts';
import { eks, NODE_ROLE, nodeClass } from '../../support/infrastructure.ts';
import { testRule } from '../../support/rule-tester.ts';

const [WORKER, REGISTRY, CNI] = [
  'AmazonEKSWorkerNodePolicy',
  'AmazonEC2ContainerRegistryReadOnly',
  'AmazonEKS_CNI_Policy',
];
const role = (...policies) => `${NODE_ROLE}resource "aws_iam_role_policy_attachment" "nodes" {
  for_each   = toset(${JSON.stringify(policies)})
  role       = aws_iam_role.nodes.name
  policy_arn = "arn:aws:iam::aws:policy/\${each.key}"
}
`;
const cluster = CLUSTER + nodeGroup('main', 'node_role_arn = aws_iam_role.nodes.arn');
const at = 'assume_role_policy';

testRule('node-role-missing-policy', {
  installs: 'none',
  valid: [
    { name: 'all three', files: cluster + role(WORKER, REGISTRY, CNI) },
    { name: 'an unknown policy', files: cluster + role(WORKER, 'NewerThanTheCatalog') },
    {
      name: 'a set of ARNs with an unknown partition',
      files:
        cluster +
        role(...[WORKER, REGISTRY, CNI].map((name) => `arn:\${var.partition}:iam::aws:policy/${name}`)).replace(
          /"arn:aws:iam.*/,
          'each.value',
        ),
    },
    { name: 'no policy in view', files: cluster + NODE_ROLE },
    {
      name: 'a role for the CNI',
      files: cluster + role(WORKER, REGISTRY) + addon('vpc-cni', '', 'service_account_role_arn = var.role'),
      installs: 'checked',
    },
    { name: 'another CNI', files: { 'main.tf': cluster + role(WORKER, REGISTRY), 'install.sh': 'cilium install' } },
  ],
  invalid: [
    {
      name: 'no registry policy',
      files: cluster + role(WORKER, CNI),
      findings: [{ at, severity: 'warning', message: /Registry/ }],
      fixed: null,
    },
    {
      name: "no CNI policy for Karpenter's nodes",
      files:
        eks('addons = { vpc-cni = {} }\neks_managed_node_groups = { a = {} }') +
        role(WORKER, REGISTRY) +
        nodeClass('role: shop-nodes'),
      findings: [{ at, message: /CNI_Policy/ }],
      fixed: null,
    },
    {
      name: "the module's switch",
      files: eks('eks_managed_node_groups = { a = { iam_role_attach_cni_policy = false } }', '20.37.2'),
      findings: [{ at: 'false' }],
      fixed: null,
    },
  ],
});
