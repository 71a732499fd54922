import { findPublishedPolicy } from '../../../src/catalog/iam/facts.ts';
import { allow, heredoc, inlinePolicy, karpenter, policyJson, ROOT, trustingRole } from '../../support/iam.ts';
import { annotated, cluster, controller } from '../../support/identity.ts';
import { testRule } from '../../support/rule-tester.ts';

const listActions = (addon: string, ...without: string[]) =>
  [...new Set(findPublishedPolicy(addon).statements.flatMap(({ actions }) => actions))].filter(
    (each) => !without.includes(each),
  );
const policy = (...statements: object[]) => inlinePolicy(heredoc(policyJson(...statements)));

const ATTRIBUTES = 'elasticloadbalancing:DescribeListenerAttributes';
const ADD_TAGS = 'elasticloadbalancing:AddTags';
const balancing = (...without: string[]) => allow(listActions('aws-load-balancer-controller', ...without));
const LAST = balancing().Action.at(-1);
const UNLINKED = ROOT + controller(annotated('var.role')) + trustingRole('ingress');
const NO_ROLE = ROOT + controller(annotated('var.role'));
const loose = (label: string, statement: object) =>
  `resource "aws_iam_policy" "${label}" {\n  policy = ${heredoc(policyJson(statement))}\n}\n`;
const LINKED = ROOT + controller(annotated()) + trustingRole('aws-load-balancer-controller');
const tagging = (isAbsent: string) =>
  allow([ADD_TAGS], '*', { Condition: { Null: { 'aws:RequestTag/elbv2.k8s.aws/cluster': isAbsent } } });

const AT_CREATION = {
  Effect: 'Allow',
  Action: [ADD_TAGS],
  Resource: ['targetgroup', 'loadbalancer/net', 'loadbalancer/app'].map(
    (type) => `arn:aws:elasticloadbalancing:*:*:${type}/*/*`,
  ),
  Condition: {
    StringEquals: { 'elasticloadbalancing:CreateAction': ['CreateTargetGroup', 'CreateLoadBalancer'] },
    Null: { 'aws:RequestTag/elbv2.k8s.aws/cluster': 'false' },
  },
};

const withNodeClass = (alias: string) => ({
  'infra/main.tf':
    cluster() +
    karpenter('1.6.3').replace('clusterName = "shop"', 'clusterName = "shop", clusterEndpoint = "https://shop"') +
    trustingRole('karpenter') +
    policy(allow(listActions('karpenter', 'eks:DescribeCluster'))),
  'gitops/app.yaml': `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: { name: nodes, namespace: argocd }
spec:
  source: { repoURL: "https://example.com/shop.git", path: nodes }
  destination: { server: "https://kubernetes.default.svc" }
`,
  'nodes/class.yaml': `apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: { name: main }
spec:
  amiSelectorTerms: [{ alias: ${alias}@latest }]
`,
});

testRule('iam-missing-permission', {
  valid: [
    { name: 'a whole copy on a role that nothing links', files: UNLINKED + policy(balancing()) },
    { name: 'a few of the same actions', files: UNLINKED + policy(allow(['elasticloadbalancing:CreateLoadBalancer'])) },
    {
      name: 'a monitor that reads what the autoscaler reads',
      installs: 'none',
      files:
        ROOT + loose('monitor', allow(listActions('cluster-autoscaler').filter((each) => each.includes(':Describe')))),
    },
    {
      name: 'a job that takes snapshots, and attaches no volume',
      installs: 'none',
      files:
        ROOT +
        trustingRole('backup') +
        policy(allow(listActions('aws-ebs-csi-driver').filter((each) => !/(?:tach|Modify)Volume/.test(each)))),
    },
    {
      name: 'tags that are allowed at creation',
      files: LINKED + policy(balancing(ADD_TAGS), tagging('true'), tagging('false')),
    },
    {
      name: 'a loose copy with what it lacks in a second policy',
      files: NO_ROLE + loose('main', balancing(ATTRIBUTES)) + loose('more', allow([ATTRIBUTES])),
    },
  ],
  invalid: [
    {
      name: 'an old copy whose role is out of view',
      files: NO_ROLE + loose('main', balancing(ATTRIBUTES)),
      findings: [{ severity: 'warning', message: /DescribeListenerAttributes/ }],
      fixed: null,
    },
    {
      name: 'an old copy on a role that nothing links',
      files: UNLINKED + policy(balancing(ATTRIBUTES)),
      findings: [{ severity: 'warning', message: /DescribeListenerAttributes.*much like the published/s }],
      fixed: [[`"${LAST}"`, `"${LAST}",\n        "${ATTRIBUTES}"`]],
    },
    {
      name: 'tags that are allowed only afterwards',
      files: LINKED + policy(balancing(ADD_TAGS), tagging('true')),
      findings: [{ severity: 'warning', message: /AddTags` on a resource that is being created/ }],
      fixed:
        LINKED +
        policy(balancing(ADD_TAGS), tagging('true'), AT_CREATION).replace(
          /\[\s+("[\w:]+AddTags")\s+\](?=,\s+"Resource": \[)/,
          '[$1]',
        ),
    },
    {
      name: 'a node class that GitOps applies',
      files: withNodeClass('al2023'),
      findings: [{ severity: 'warning', message: /Amazon Linux 2023/ }],
      fixed: null,
    },
    {
      name: 'one for another family, which needs less',
      files: withNodeClass('bottlerocket'),
      findings: [{ severity: 'notice' }],
      fixed: null,
    },
  ],
});
