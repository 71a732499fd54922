// Applies the CoreDNS fixes to a real API server, and compares the live objects before and after.
import { describe, expect, test } from '@jest/globals';
import {
  annotations,
  block,
  call,
  CLUSTER,
  computeType,
  configMap,
  deployment,
  file,
  importing,
  KEEPS_LABELS,
  manifest,
  metadata,
  WHOLE_POD,
} from '../support/coredns.ts';
import { scanFiles } from '../support/scan.ts';
import { changes } from './support/changes.ts';
import { useCluster } from './support/cluster.ts';
import { COREFILE, IMAGE, installCoreDns, liveCoreDns } from './support/eks-coredns.ts';
import { fixed, workspace } from './support/workspace.ts';

const cluster = useCluster();

const POD = 'Deployment/coredns.spec.template.spec';
const COMPUTE_TYPE = 'Deployment/coredns.spec.template.metadata.annotations.eks.amazonaws.com/compute-type';
const TO_FARGATE = { [COMPUTE_TYPE]: ['ec2', 'fargate'] };
const MANIFEST_ID = '"apiVersion=apps/v1,kind=Deployment,namespace=kube-system,name=coredns"';

// No pod ever runs here.
const NO_WAIT = 'wait_for_rollout = false';
const RECIPE = { 'main.tf': file(deployment({ type: 'kubernetes_deployment', annotations: computeType('null') })) };

/** Applies the files, requires an empty second plan, and returns what changed in the cluster. */
async function effectOf(root, files) {
  const before = await liveCoreDns(cluster);
  await root.write(files);
  await root.apply();
  const after = await liveCoreDns(cluster);
  expect(await root.plan()).toEqual([]);
  return changes(before, after);
}

async function fresh(options, podAnnotations?) {
  await installCoreDns(cluster, podAnnotations);
  return workspace({}, { cluster, ...options });
}

describe.each([
  { tool: 'terraform', major: 2 },
  { tool: 'terraform', major: 3 },
  { tool: 'tofu', major: 3 },
])('$tool with provider $major', (options) => {
  test('a partial Deployment changes only the compute type, and a revert with its fix leaves it running', async () => {
    const root = await fresh(options);
    const adopted = await fixed(RECIPE);
    expect(await effectOf(root, adopted)).toEqual(TO_FARGATE);
    expect(await effectOf(root, await fixed(RECIPE, { base: adopted }))).toEqual({
      'Deployment/coredns.spec.template.metadata.annotations': [
        { 'eks.amazonaws.com/compute-type': 'fargate' },
        undefined,
      ],
    });
  });

  test('the other objects keep what EKS set, and outlive the deletion of their module', async () => {
    const role = 'annotations = { "eks.amazonaws.com/role-arn" = "arn:aws:iam::111122223333:role/dns" }';
    const objects = file(
      configMap(),
      block(
        'resource "kubernetes_service_account_v1" "dns"',
        metadata('coredns', `labels = { team = "core" }\n${role}`),
      ),
      block(
        'resource "kubernetes_service_v1" "dns"',
        metadata('kube-dns', 'annotations = { team = "core" }'),
        block('spec', block('port', 'port = 53')),
      ),
    );
    const root = await fresh(options);
    const adopted = await fixed({
      'main.tf': file(block('variable "on"', 'default = true'), call('dns', './dns', 'count = var.on ? 1 : 0')),
      'dns/main.tf': objects,
    });
    expect(adopted['imports.tf']).toContain('for_each');
    expect(await effectOf(root, adopted)).toEqual({
      'ConfigMap/coredns.data.Corefile': [COREFILE, '.:53 {}'],
      'Service/kube-dns.metadata.annotations.team': [undefined, 'core'],
      'ServiceAccount/coredns.metadata.labels.team': [undefined, 'core'],
      'ServiceAccount/coredns.metadata.annotations': [
        undefined,
        { 'eks.amazonaws.com/role-arn': 'arn:aws:iam::111122223333:role/dns' },
      ],
    });

    const deleted = { 'main.tf': file(block('variable "on"', 'default = true')), 'imports.tf': adopted['imports.tf'] };
    expect(await effectOf(root, await fixed(deleted, { base: adopted }))).toEqual({});
  });
});

describe.each([{ major: 2 }, { major: 3 }])('provider $major', (options) => {
  test('a complete Deployment changes what it declares, and writes out some defaults', async () => {
    const files = await fixed({ 'main.tf': file(deployment({ first: NO_WAIT, pod: WHOLE_POD })) });
    expect(await effectOf(await fresh(options, {}), files)).toEqual({
      [`${POD}.containers.0.image`]: [IMAGE, 'registry.invalid/eks/coredns:v1.12.9'],
      [`${POD}.automountServiceAccountToken`]: [undefined, true],
      [`${POD}.enableServiceLinks`]: [undefined, true],
      [`${POD}.shareProcessNamespace`]: [undefined, false],
      [`${POD}.containers.0.volumeMounts.0.mountPropagation`]: [undefined, 'None'],
      [`${POD}.volumes.0.configMap.optional`]: [undefined, false],
    });
  });

  test('a manifest that is in state gives way to an annotation', async () => {
    const files = { 'main.tf': file(manifest(), importing('kubernetes_manifest.patch', MANIFEST_ID)) };
    const root = await fresh(options);
    await root.write({ 'main.tf': file(manifest()) });
    await root.run('import', 'kubernetes_manifest.patch', JSON.parse(MANIFEST_ID));
    expect(await effectOf(root, await fixed(files))).toEqual(TO_FARGATE);
  });

  test('an ineffective annotation is corrected, and leaves the other annotations', async () => {
    const files = await fixed({ 'main.tf': file(annotations({ force: '', body: computeType('null') })) });
    const root = await fresh(options, { 'eks.amazonaws.com/compute-type': 'ec2', team: 'core' });
    expect(await effectOf(root, files)).toEqual(TO_FARGATE);
  });
});

test('a manifest that never validated works on a cluster with no annotation', async () => {
  const files = await fixed({ 'main.tf': file(manifest({ last: 'server_side_apply {}' })) });
  expect(await effectOf(await fresh({ major: 3 }, {}), files)).toEqual({
    'Deployment/coredns.spec.template.metadata.annotations': [
      undefined,
      { 'eks.amazonaws.com/compute-type': 'fargate' },
    ],
  });
});

test.each(['terraform', 'tofu'])('the gated form that we show works in %s, shut and then open', async (tool) => {
  const { findings } = await scanFiles({ 'main.tf': file(CLUSTER, configMap()) });
  const gated = file(
    findings[0].example.text,
    configMap({ first: 'count = var.adopt_coredns ? 1 : 0', last: KEEPS_LABELS }),
  );
  const root = await fresh({ tool, major: 3 });
  await root.write({ 'main.tf': gated, 'terraform.tfvars': 'adopt_coredns = false\n' });
  expect(await root.plan()).toEqual([]);
  expect(await effectOf(root, { 'main.tf': gated, 'terraform.tfvars': 'adopt_coredns = true\n' })).toEqual({
    'ConfigMap/coredns.data.Corefile': [COREFILE, '.:53 {}'],
  });
});

test('an import alone, which we never offer, strips a partial Deployment', async () => {
  const files = { 'main.tf': file(deployment({ first: NO_WAIT }), importing('kubernetes_deployment_v1.dns')) };
  expect(await effectOf(await fresh({ major: 3 }), files)).toMatchObject({
    [`${POD}.volumes`]: [expect.any(Array), undefined],
    [`${POD}.containers.0.livenessProbe`]: [expect.any(Object), undefined],
  });
});

test('the import of the managed add-on is valid', async () => {
  const addon = block('resource "aws_eks_addon" "dns"', 'cluster_name = var.cluster\naddon_name   = "coredns"');
  const files = await fixed({ 'main.tf': file('variable "cluster" {}', addon) }, { importCoreDns: true });
  const root = await workspace(files, { major: 3 });
  expect(await root.run('validate')).toContain('The configuration is valid');
});
