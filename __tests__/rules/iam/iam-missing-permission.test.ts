import {
  allow,
  annotation,
  attachment,
  ebsDriver,
  heredoc,
  inlinePolicy,
  karpenter,
  policyJson,
  ROOT,
  trustingRole,
} from '../../support/iam.ts';
import { installed } from '../../support/identity.ts';
import { registryModule } from '../../support/modules.ts';
import { testRule } from '../../support/rule-tester.ts';

const ZONES = 'ec2:DescribeAvailabilityZones';
const READS = ['ec2:DescribeInstances', 'ec2:DescribeSnapshots', 'ec2:DescribeTags', 'ec2:DescribeVolume*'];
const WRITES = ['ec2:*Volume*', 'ec2:*Snapshot*', 'ec2:*Tags'];
const VOLUMES = 'arn:aws:ec2:*:*:volume/*';
const LACKS_ZONES = policyJson(allow(READS), allow(WRITES, VOLUMES));

const ROLE = trustingRole('ebs-csi-controller-sa');
const NEW_DRIVER = ebsDriver('2.54.0') + ROLE;
const LACKING = NEW_DRIVER + inlinePolicy(heredoc(LACKS_ZONES));
const ADDED_TO_JSON: [string, string][] = [['"ec2:DescribeVolume*"', `"ec2:DescribeVolume*",\n        "${ZONES}"`]];

const list = (items: string[]) => `[${items.map((item) => `"${item}"`).join(', ')}]`;
const statement = (actions: string[], resource = '*', more = '') => `
  statement {
    actions   = ${list(actions)}
    resources = ["${resource}"]${more}
  }
`;
const document = (body: string, label = 'this') => `\ndata "aws_iam_policy_document" "${label}" {${body}}\n`;
const DOCUMENT = document(statement(READS) + statement(WRITES, VOLUMES));
const FROM_DOCUMENT = inlinePolicy('data.aws_iam_policy_document.this.json');
const DOCUMENT_HEADER = 'data "aws_iam_policy_document" "this"';
const ZONES_POLICY = `jsonencode({ Statement = [{ Effect = "Allow", Action = "${ZONES}", Resource = "*" }] })`;
const managedPolicy = (policy: string) => `\nresource "aws_iam_policy" "this" {\n  policy = ${policy}\n}\n`;

const RESTORES = ebsDriver('2.54.0', 'volumeSnapshotClasses = [{ name = "ebs", deletionPolicy = "Delete" }]') + ROLE;

const karpenterModule = (version: string, label = 'karpenter', body = '') =>
  registryModule(
    label,
    'terraform-aws-modules/eks/aws//modules/karpenter',
    version,
    `  cluster_name = "shop"\n${body}`,
  );
const KARPENTER = karpenter('1.8.1', 'module.karpenter.iam_role_arn');
const nodeClass = (role: string) => `
resource "kubectl_manifest" "class" {
  yaml_body = yamlencode({
    apiVersion = "karpenter.k8s.aws/v1"
    kind       = "EC2NodeClass"
    metadata   = { name = "windows" }
    spec       = { role = ${role} }
  })
}
`;

const loadBalancer = (version: string, arn?: string) =>
  ROOT +
  installed(
    'aws-load-balancer-controller',
    version,
    `clusterName = "shop"\nserviceAccount = { name = "aws-load-balancer-controller", ${annotation(arn)} }`,
  );
const LOAD_BALANCER_ROLE = trustingRole('aws-load-balancer-controller');
const policyUrl = (ref: string) =>
  `"https://raw.githubusercontent.com/kubernetes-sigs/aws-load-balancer-controller/${ref}/docs/install/iam_policy.json"`;
const downloaded = (ref: string) =>
  `\ndata "http" "policy" {\n  url = ${policyUrl(ref)}\n}\n${inlinePolicy('data.http.policy.response_body')}`;
const irsaModule = (version: string) =>
  registryModule(
    'role',
    'terraform-aws-modules/iam/aws//modules/iam-role-for-service-accounts-eks',
    version,
    '  attach_load_balancer_controller_policy = true',
  );
const blueprints = (version: string, chart: string) =>
  ROOT +
  registryModule(
    'addons',
    'aws-ia/eks-blueprints-addons/aws',
    version,
    `  enable_aws_load_balancer_controller = true\n  aws_load_balancer_controller        = { chart_version = "${chart}" }`,
  );
const secretsModule = (more = '') =>
  registryModule(
    'role',
    'terraform-aws-modules/eks-pod-identity/aws',
    '2.0.0',
    `  attach_external_secrets_policy = true
  associations = { main = { cluster_name = "shop", namespace = "secrets", service_account = "external-secrets" } }
  ${more}`,
  );

testRule('iam-missing-permission', {
  valid: [
    { name: 'a wildcard in another case', files: NEW_DRIVER + inlinePolicy(heredoc(policyJson(allow(['EC2:*'])))) },
    {
      name: 'NotAction',
      files: NEW_DRIVER + inlinePolicy(heredoc(policyJson({ Effect: 'Allow', NotAction: 'iam:*', Resource: '*' }))),
    },
    {
      name: "AWS's policy",
      files: NEW_DRIVER + attachment('"arn:aws:iam::aws:policy/service-role/AmazonEBSCSIDriverPolicy"'),
    },
    {
      name: "AWS's policy, looked up by name",
      files: `${LACKING}\ndata "aws_iam_policy" "read" {\n  name = "ReadOnlyAccess"\n}\n${attachment('data.aws_iam_policy.read.arn')}`,
    },
    { name: 'a managed policy newer than our data', files: LACKING + attachment('"arn:aws:iam::aws:policy/Unheard"') },
    { name: 'a policy that is out of view', files: `${LACKING}\nvariable "arn" {}\n${attachment('var.arn')}` },
    { name: "a second policy, by the role's name", files: LACKING + inlinePolicy(ZONES_POLICY, 'more', '"shop-this"') },
    {
      name: 'a policy for a role that may be this one',
      files: `${LACKING}\nvariable "role" {}\n${inlinePolicy(ZONES_POLICY, 'more', 'var.role')}`,
    },
    {
      name: "a policy in the role's own block",
      files:
        ebsDriver('2.54.0') +
        trustingRole('ebs-csi-controller-sa', `  inline_policy {\n    policy = ${ZONES_POLICY}\n  }`) +
        inlinePolicy(heredoc(LACKS_ZONES)),
    },
    {
      name: 'a source document',
      files:
        NEW_DRIVER +
        document(`\n  source_policy_documents = [${ZONES_POLICY}]${statement(READS)}${statement(WRITES, VOLUMES)}`) +
        FROM_DOCUMENT,
    },
    {
      name: 'an unread module that is given the role',
      files: LACKING + registryModule('more', 'acme/policies/aws', '1.0.0', '  role = aws_iam_role.this.name'),
    },
    {
      name: 'a role that only assumes another',
      files: NEW_DRIVER + inlinePolicy(heredoc(policyJson(allow(['sts:AssumeRole'])))),
    },
    {
      name: 'with no install in view, what only some versions need',
      files: ROOT + ROLE + inlinePolicy(heredoc(LACKS_ZONES)),
      installs: 'none',
    },
    {
      name: "a trust policy that was copied from another add-on's role",
      files: ROOT + trustingRole('aws-node') + inlinePolicy(heredoc(LACKS_ZONES)),
      installs: 'none',
    },
    {
      name: 'a role for some other account',
      files: ROOT + trustingRole('reports') + inlinePolicy(heredoc(policyJson(allow(READS)))),
      installs: 'none',
    },
    {
      name: "the policy at the controller's tag",
      files: loadBalancer('1.13.4') + LOAD_BALANCER_ROLE + downloaded('v2.13.4'),
    },
    { name: 'the policy on a branch', files: loadBalancer('1.13.4') + LOAD_BALANCER_ROLE + downloaded('main') },
    {
      name: "the IAM module's policy",
      files: loadBalancer('1.13.4', 'module.role.iam_role_arn') + irsaModule('5.54.0'),
    },
    { name: "the blueprints module's policy", files: blueprints('1.21.0', '1.13.4') },
    {
      name: "the EKS module's policy",
      files: KARPENTER + karpenterModule('21.3.1') + nodeClass('module.karpenter.node_iam_role_name'),
    },
    { name: 'a module that may be newer than our data', files: KARPENTER + karpenterModule('>= 20.0') },
    {
      name: "an old module's policy for a node role that it is given",
      files:
        karpenter('0.37.0', 'module.karpenter.iam_role_arn') +
        karpenterModule(
          '20.37.2',
          'karpenter',
          '  create_node_iam_role = false\n  node_iam_role_arn = "arn:aws:iam::111122223333:role/node"',
        ),
    },
    {
      name: "an addition to a module's role",
      files:
        KARPENTER +
        karpenterModule('20.37.2') +
        inlinePolicy(
          heredoc(policyJson(allow(['iam:ListInstanceProfiles']))),
          'this',
          'module.karpenter.iam_role_name',
        ),
    },
    {
      name: 'a module with its ARNs',
      files: secretsModule('external_secrets_secrets_manager_arns = ["*"]'),
      installs: 'none',
    },
  ],
  invalid: [
    ...[
      'resource "aws_iam_group_policy_attachment" "people" {\n  group = "developers"\n  policy_arn = aws_iam_policy.this.arn\n}\n',
      attachment('aws_iam_policy.this.arn', '"auditors"', 'outside'),
    ].map((holder, index) => ({
      name: `a policy that is shared with ${index === 0 ? 'a group' : 'a role from elsewhere'}`,
      files: NEW_DRIVER + managedPolicy(heredoc(LACKS_ZONES)) + attachment('aws_iam_policy.this.arn') + holder,
      findings: [{ at: 'policy' }],
      fixed: null,
    })),
    {
      name: 'a heredoc',
      files: LACKING,
      findings: [
        {
          at: 'policy',
          severity: 'error',
          message: /1\.54\.0 does not allow `ec2:DescribeAvailabilityZones`/,
          effect: /widens/,
        },
      ],
      fixed: ADDED_TO_JSON,
    },
    {
      name: 'a JSON file',
      files: {
        'main.tf':
          NEW_DRIVER + managedPolicy('file("${path.module}/ebs.json")') + attachment('aws_iam_policy.this.arn'),
        'ebs.json': LACKS_ZONES,
      },
      findings: [{ at: 'policy', severity: 'error' }],
      fixed: { 'ebs.json': ADDED_TO_JSON },
    },
    {
      name: 'a template file',
      files: {
        'main.tf': NEW_DRIVER + inlinePolicy('templatefile("${path.module}/ebs.json.tpl", { partition = "aws" })'),
        'ebs.json.tpl': LACKS_ZONES.replace('arn:aws', 'arn:${partition}'),
      },
      findings: [{ at: 'policy', severity: 'error' }],
      fixed: { 'ebs.json.tpl': ADDED_TO_JSON },
    },
    {
      name: 'a policy document',
      files: NEW_DRIVER + DOCUMENT + FROM_DOCUMENT,
      findings: [{ at: DOCUMENT_HEADER, severity: 'error' }],
      fixed: [['"ec2:DescribeVolume*"', `"ec2:DescribeVolume*", "${ZONES}"`]],
    },
    {
      name: 'a statement that an override replaces',
      files:
        NEW_DRIVER +
        document(statement(['ec2:*'], '*', '\n    sid = "Read"'), 'base') +
        document(
          `\n  source_policy_documents = [data.aws_iam_policy_document.base.json]${statement(READS, '*', '\n    sid       = "Read"')}${statement(WRITES, VOLUMES)}`,
        ) +
        FROM_DOCUMENT,
      findings: [{ at: DOCUMENT_HEADER }],
      fixed: [['"ec2:DescribeVolume*"', `"ec2:DescribeVolume*", "${ZONES}"`]],
    },
    {
      name: 'a new block, for a resource that is not covered',
      files: RESTORES + document(statement([ZONES, ...READS]) + statement(WRITES, VOLUMES)) + FROM_DOCUMENT,
      findings: [{ at: DOCUMENT_HEADER, severity: 'warning', message: /restores a snapshot/ }],
      fixed: [
        [
          statement(WRITES, VOLUMES),
          statement(WRITES, VOLUMES) + statement(['ec2:CreateVolume'], 'arn:aws:ec2:*:*:snapshot/*'),
        ],
      ],
    },
    {
      name: "a new object in jsonencode, in the policy's partition",
      files:
        RESTORES +
        inlinePolicy(`jsonencode({
    "Statement" : [
      { "Effect" : "Allow", "Action" : "ec2:Describe*", "Resource" : "*" },
      { "Effect" : "Allow", "Action" : ${list(WRITES)}, "Resource" : "arn:aws-cn:ec2:*:*:volume/*" },
    ]
  })`),
      findings: [{ at: 'policy' }],
      fixed: [
        [
          'volume/*" },\n',
          `volume/*" },
      {
        "Effect" : "Allow"
        "Action" : ["ec2:CreateVolume"]
        "Resource" : "arn:aws-cn:ec2:*:*:snapshot/*"
      },\n`,
        ],
      ],
    },
    {
      name: "a new statement keeps the project's conditions",
      files:
        ROOT +
        trustingRole('efs-csi-controller-sa') +
        document(statement(['elasticfilesystem:Describe*', 'elasticfilesystem:*AccessPoint'])) +
        FROM_DOCUMENT,
      findings: [{ at: DOCUMENT_HEADER, severity: 'warning', message: /TagResource[^]*install is not in view/ }],
      fixed: [
        [
          '["*"]\n  }\n',
          `["*"]
  }

  statement {
    actions   = ["elasticfilesystem:TagResource"]
    resources = ["*"]

    condition {
      test     = "StringLike"
      variable = "aws:ResourceTag/efs.csi.aws.com/cluster"
      values   = ["true"]
    }
  }
`,
        ],
      ],
    },
    {
      name: 'a policy that another role shares',
      files:
        NEW_DRIVER +
        trustingRole('reports', '', 'other') +
        managedPolicy(heredoc(LACKS_ZONES)) +
        attachment('aws_iam_policy.this.arn') +
        attachment('aws_iam_policy.this.arn', 'aws_iam_role.other.name', 'other'),
      findings: [{ at: 'policy' }],
      fixed: null,
    },
    {
      name: "another role's policy does not count",
      files:
        LACKING + trustingRole('reports', '', 'other') + inlinePolicy(ZONES_POLICY, 'more', 'aws_iam_role.other.id'),
      findings: [{ at: 'policy', severity: 'error' }],
      fixed: ADDED_TO_JSON,
    },
    {
      name: 'an unread module that only waits for the role',
      files: LACKING + registryModule('app', 'acme/app/aws', '1.0.0', '  depends_on = [aws_iam_role.this]'),
      findings: [{ at: 'policy', severity: 'error' }],
      fixed: ADDED_TO_JSON,
    },
    {
      name: 'policies that a caller may add',
      files: `${LACKING}
variable "arns" {
  default = {}
}

resource "aws_iam_role_policy_attachment" "more" {
  for_each   = var.arns
  role       = aws_iam_role.this.name
  policy_arn = each.value
}
`,
      findings: [{ at: 'policy', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'a version that does not call it',
      files: LACKING.replace('2.54.0', '2.45.1'),
      findings: [{ at: 'policy', severity: 'notice', message: /lacks 1 action/ }],
      fixed: null,
    },
    {
      name: 'a version bump gets the blame',
      files: LACKING,
      base: LACKING.replace('2.54.0', '2.45.1'),
      findings: [{ at: '"2.54.0"', severity: 'error', message: /Version 1\.45\.0 needed less/ }],
      fixed: ADDED_TO_JSON,
    },
    {
      name: 'a role without a policy',
      files: NEW_DRIVER,
      findings: [{ at: 'assume_role_policy', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'the policy at an older tag',
      files: loadBalancer('1.13.4') + LOAD_BALANCER_ROLE + downloaded('v2.7.2'),
      findings: [{ at: policyUrl('v2.7.2'), severity: 'error', message: /Download the policy of version 2\.13\.4/ }],
      fixed: null,
    },
    {
      name: 'an old IAM module',
      files: loadBalancer('1.11.0', 'module.role.iam_role_arn') + irsaModule('5.44.0'),
      findings: [{ at: 'module "role"', severity: 'error', message: /from version 5\.46\.0/ }],
      fixed: null,
    },
    {
      name: 'a role of version 3 of the IAM module',
      files:
        ebsDriver('2.54.0', '', 'module.role.this_iam_role_arn') +
        managedPolicy(heredoc(LACKS_ZONES)) +
        registryModule(
          'role',
          'terraform-aws-modules/iam/aws//modules/iam-assumable-role-with-oidc',
          '3.13.0',
          '  create_role      = true\n  role_policy_arns = [aws_iam_policy.this.arn]',
        ),
      findings: [{ at: 'policy', severity: 'error' }],
      fixed: ADDED_TO_JSON,
    },
    {
      name: 'an old blueprints module',
      files: blueprints('1.16.0', '1.11.0'),
      findings: [{ at: 'aws_load_balancer_controller', message: /from version 1\.17\.0/ }],
      fixed: null,
    },
    {
      name: "an old EKS module, whose node role's policies do not count",
      files:
        KARPENTER +
        karpenterModule('20.37.2') +
        attachment('"arn:aws:iam::aws:policy/ReadOnlyAccess"', 'module.karpenter.node_iam_role_name'),
      findings: [
        { at: 'module "karpenter"', severity: 'error', message: /ListInstanceProfiles[^]*from version 21\.2\.0/ },
      ],
      fixed: null,
    },
    {
      name: 'a module without its ARNs',
      files: secretsModule(),
      findings: [{ at: 'module "role"', severity: 'warning', message: /once you set `external_secrets_\w+_arns`/ }],
      fixed: null,
    },
    {
      name: 'a second node role',
      files:
        KARPENTER +
        karpenterModule('21.3.1') +
        karpenterModule('21.3.1', 'windows', '  create_iam_role = false') +
        nodeClass('module.windows.node_iam_role_name'),
      findings: [{ at: 'resource "kubectl_manifest" "class"', severity: 'warning', message: /iam:PassRole/ }],
      fixed: null,
    },
  ],
});
