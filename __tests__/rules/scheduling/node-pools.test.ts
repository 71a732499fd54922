import { expect, test } from '@jest/globals';
import { cluster, installed } from '../../support/identity.ts';
import { testRule } from '../../support/rule-tester.ts';
import { scanFiles } from '../../support/scan.ts';

const manifest = (label, apiVersion, kind, spec, more = '') => `resource "kubernetes_manifest" "${label}" {
  ${more}
  manifest = { apiVersion = "${apiVersion}", kind = "${kind}", metadata = { name = "${label}" }, spec = ${spec} }
}
`;
const nodeClass = (spec = '{}', version = 'v1') =>
  manifest('nodes', `karpenter.k8s.aws/${version}`, 'EC2NodeClass', spec);
const pool = (node = '', label = 'apps', more = '') =>
  manifest(
    label,
    'karpenter.sh/v1',
    'NodePool',
    `{ template = { metadata = { labels = { role = "system" } }, spec = { nodeClassRef = { name = "nodes" }, ${node} } } }`,
    more,
  );
const TAINTED_GROUP = `eks_managed_node_groups = {
  main = { taints = { one = { key = "critical", effect = "NO_SCHEDULE" } } }
}`;
const karpenter = (pools = pool() + nodeClass(), body = TAINTED_GROUP) =>
  `variable "x" {}\n${cluster({ body })}${pools}`;
const autoMode = (pools) => cluster({ body: `compute_config = { enabled = true, node_pools = [${pools}] }` });
const selecting = (selector = '') => installed('metrics-server', '3.12.2', `nodeSelector = { ${selector} }`);
const TYPO = selecting('role = "sytem"');
const TAINT = '[{ key = "gpu", effect = "NoSchedule" }]';
const HEADER = 'resource "helm_release" "this"';
const warning = (at, message) => ({ findings: [{ at, message, severity: 'warning' as const }], fixed: null });

testRule('scheduling-no-matching-node', {
  valid: [
    { name: "a pool's label", files: karpenter() + selecting('role = "system"') },
    {
      name: "a pool's name and a label of Karpenter's",
      files: karpenter() + selecting('"karpenter.sh/nodepool" = "apps", "karpenter.sh/capacity-type" = "spot"'),
    },
    {
      name: 'a requirement that takes any value',
      files:
        karpenter(pool('requirements = [{ key = "team", operator = "Exists" }]') + nodeClass()) +
        selecting('team = "a"'),
    },
    {
      name: 'unknown requirements',
      files: karpenter(pool('requirements = var.x') + nodeClass()) + selecting('team = "a"'),
    },
    {
      name: 'labels in user data',
      files: karpenter(pool() + nodeClass('{ userData = "--node-labels=team=a" }')) + selecting('team = "a"'),
    },
    { name: 'no pool in view', files: karpenter(nodeClass()) + TYPO },
    {
      name: 'an unread manifest',
      files: `${karpenter() + TYPO}resource "kubectl_manifest" "more" { yaml_body = var.x }\n`,
    },
    {
      name: 'a pool that is off by default',
      files: `variable "n" { default = 0 }\n${karpenter()}${pool('', 'more', 'count = var.n').replace('"system"', '"sytem"')}${TYPO}`,
    },
    { name: 'a GitOps controller', files: karpenter() + TYPO + installed('argo-cd', '7.7.0', '', 'argo') },
    {
      name: 'a pool in another file',
      files: { 'main.tf': karpenter() + TYPO, 'k8s/pool.yaml': 'apiVersion: karpenter.sh/v1\nkind: NodePool\n' },
    },
    {
      name: "Auto Mode's built-in pool",
      files: autoMode('"system"') + selecting('"karpenter.sh/nodepool" = "system"'),
    },
  ],
  invalid: [
    {
      name: 'a slip for a label of a pool',
      files: karpenter() + TYPO,
      ...warning('"sytem"', /group or pool.*mean `system`/),
      fixed: [['"sytem"', '"system"']],
    },
    {
      name: 'a pool that does not exist',
      files: karpenter() + selecting('"karpenter.sh/nodepool" = "web"'),
      ...warning('"web"', /have `apps`/),
    },
    {
      name: "a Provisioner's requirement",
      files:
        karpenter(
          manifest(
            'old',
            'karpenter.sh/v1alpha5',
            'Provisioner',
            '{ requirements = [{ key = "team", operator = "In", values = ["web"] }] }',
          ),
        ) + selecting('team = "data"'),
      ...warning('"data"', /have `web`/),
    },
    {
      name: 'a built-in pool that is off',
      files: autoMode('"general-purpose"') + selecting('"karpenter.sh/nodepool" = "system"'),
      ...warning('"system"', /general-purpose/),
    },
    {
      name: 'Karpenter on its own nodes',
      files:
        karpenter() +
        installed('karpenter', '1.6.3', 'settings = { clusterName = "shop" }\nnodeSelector = { role = "system" }'),
      ...warning('role', /launches itself/),
    },
  ],
});

testRule('scheduling-taint-not-tolerated', {
  valid: [
    { name: 'an untainted pool', files: karpenter() + selecting() },
    { name: 'a start-up taint', files: karpenter(pool(`startupTaints = ${TAINT}`) + nodeClass()) + selecting() },
    { name: 'both built-in pools', files: autoMode('"system", "general-purpose"') + selecting() },
  ],
  invalid: [
    {
      name: 'every pool is tainted',
      files: karpenter(pool(`taints = ${TAINT}`) + nodeClass()) + selecting(),
      ...warning(HEADER, /gpu:NoSchedule/),
    },
    {
      name: 'only the system pool',
      files: autoMode('"system"') + selecting(),
      ...warning(HEADER, /CriticalAddonsOnly/),
    },
  ],
});

const ebs = installed(
  'aws-ebs-csi-driver',
  '2.45.1',
  'controller = { nodeSelector = { "karpenter.sh/nodepool" = "apps" } }',
);

testRule('identity-no-credentials', {
  valid: [
    {
      name: 'two hops',
      files: karpenter(pool() + nodeClass('{ metadataOptions = { httpPutResponseHopLimit = 2 } }')) + ebs,
    },
    { name: 'the default of v1beta1', files: karpenter(pool() + nodeClass('{}', 'v1beta1')) + ebs },
    { name: 'a node class out of view', files: karpenter(pool()) + ebs },
  ],
  invalid: [{ name: 'the default of v1', files: karpenter() + ebs, ...warning(HEADER, /metadata service/) }],
});

testRule('fargate-not-selected', {
  valid: [{ name: 'Auto Mode alone', files: autoMode('"general-purpose"') + selecting() }],
  invalid: [],
});

test('an install is checked in full only if its pods were compared with every pool', async () => {
  const status = async (files) => (await scanFiles({ 'main.tf': files })).addons.find(({ kind }) => kind === 'helm');
  expect(await status(karpenter() + TYPO)).toMatchObject({ checked: 'full' });
  expect(await status(karpenter(nodeClass()) + TYPO)).toMatchObject({
    checked: 'partial',
    reason: expect.stringContaining('no node pool is declared'),
  });
});
