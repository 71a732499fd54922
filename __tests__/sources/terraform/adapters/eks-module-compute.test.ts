import { describe, expect, test } from '@jest/globals';
import { modelOf, plain, UNKNOWNS } from '../../../support/model.ts';
import { eksModule, registryModule } from '../../../support/modules.ts';

const computeOf = (text: string) =>
  modelOf(UNKNOWNS + text)
    .clusters()[0]
    .compute();
const groupOf = (version: string, settings: string, more = '') =>
  computeOf(eksModule(version, `eks_managed_node_groups = { web = {\n${settings}\n} }\n${more}`)).nodeGroups[0];

const submodule = (name: string, version: string, body: string) =>
  registryModule(
    'extra',
    `terraform-aws-modules/eks/aws//modules/${name}`,
    version,
    `cluster_name = module.eks.cluster_name\n${body}`,
  );

describe.each(['18.31.2', '19.21.0', '20.37.2', '21.3.1'])('version %s', (version) => {
  test('a managed node group', () => {
    const taints = 'taints = { a = { key = "gpu", value = "yes", effect = "NO_SCHEDULE" } }';
    const group = groupOf(version, `labels = { role = "web" }\nami_type = "AL2_ARM_64"\n${taints}`);
    expect(group).toMatchObject({
      address: 'module.eks.module.eks_managed_node_group["web"]',
      name: { value: 'web' },
      nameIsPrefix: { value: true },
      architecture: 'arm64',
      taints: { hidden: undefined, items: [{ key: { value: 'gpu' }, value: { value: 'yes' }, effect: 'NoSchedule' }] },
      role: { kind: 'created', outputs: { address: 'module.eks', path: ['eks_managed_node_groups', 'web'] } },
    });
    expect(plain(group.labels)).toEqual({ role: 'web' });
  });

  test('a Fargate profile and a self-managed group', () => {
    const {
      fargateProfiles,
      nodeGroups,
      isFullyKnown: closed,
    } = computeOf(
      eksModule(
        version,
        `fargate_profiles = { system = { selectors = [{ namespace = "kube-*", labels = { app = "dns" } }] } }
         self_managed_node_groups = { own = { bootstrap_extra_args = "--kubelet-extra-args x" }, off = { create = false } }`,
      ),
    );
    const [selector] = fargateProfiles[0].selectors.items;
    expect([plain(selector.namespace), plain(selector.labels), closed]).toEqual(['kube-*', { app: 'dns' }, true]);
    expect(nodeGroups).toMatchObject([
      { kind: 'self-managed', labels: { open: true }, taints: { hidden: expect.any(String) } },
    ]);
  });

  test.each([
    ['eks-managed-node-group', 'name = "a"', 'nodeGroups'],
    ['self-managed-node-group', 'name = "a"', 'nodeGroups'],
    ['fargate-profile', 'name = "a"\nselectors = [{ namespace = "x" }]', 'fargateProfiles'],
  ])('the %s submodule joins its cluster', (name, body, list) => {
    const compute = computeOf(eksModule(version) + submodule(name, version, body));
    expect(compute).toMatchObject({ isFullyKnown: true, [list]: [{ address: 'module.extra', name: { value: 'a' } }] });
  });
});

test.each([
  ['20.37.2', '', 2, true],
  ['21.3.1', '', 1, false],
  ['21.3.1', 'metadata_options = { http_put_response_hop_limit = 2 }', 2, true],
  ['21.3.1', 'metadata_options = { http_tokens = "optional" }', 1, true],
  ['20.37.2', 'metadata_options = { http_tokens = "required" }', undefined, undefined],
  ['20.37.2', 'metadata_options = { http_endpoint = "disabled" }', undefined, false],
  ['21.3.1', 'metadata_options = var.other', '?', undefined],
  ['21.3.1', 'use_custom_launch_template = false', 1, false],
  ['20.37.2', 'use_custom_launch_template = false', undefined, undefined],
  ['21.3.1', 'create_launch_template = false\nlaunch_template_id = "lt-1"', undefined, undefined],
])('instance metadata in %s with %j', (version, settings, hopLimit, reachable) => {
  const { metadata } = groupOf(version, settings);
  expect([plain(metadata.hopLimit), metadata.reachable]).toEqual([hopLimit, reachable]);
});

test('before 21, an entry falls back on the defaults, setting by setting', () => {
  const defaults = `eks_managed_node_group_defaults = {
    use_name_prefix = false
    labels          = { tier = "base" }
    taints          = [{ key = "a", effect = "NO_EXECUTE" }]
    iam_role_additional_policies = { ebs = "arn:ebs" }
  }`;
  const group = groupOf('20.37.2', 'labels = { role = "web" }', defaults);
  expect([plain(group.nameIsPrefix), plain(group.labels)]).toEqual([false, { role: 'web' }]);
  expect(group.taints.items).toMatchObject([{ effect: 'NoExecute' }]);
  expect(group.role.policyArns.items).toMatchObject([{ value: 'arn:ebs' }]);
});

test('a group may be given its role', () => {
  const { role } = groupOf('21.3.1', 'create_iam_role = false\niam_role_arn = "arn:nodes"');
  expect(role).toMatchObject({ kind: 'given', arn: { value: 'arn:nodes' } });
});

describe('the karpenter submodule', () => {
  test.each([
    ['19.21.0', '', 'irsa_arn', undefined, ['karpenter:karpenter']],
    ['20.37.2', '', 'iam_role_arn', undefined, undefined],
    ['20.37.2', 'enable_irsa = true', 'iam_role_arn', undefined, ['karpenter:karpenter']],
    ['~> 20.0', 'create_pod_identity_association = true', 'iam_role_arn', 'kube-system', undefined],
    ['21.3.1', 'namespace = "scaling"', 'iam_role_arn', 'scaling', undefined],
    ['21.3.1', 'create_iam_role = false', undefined, undefined, undefined],
  ])('%s with %j', (version, body, output, namespace, accounts) => {
    const model = modelOf(eksModule(version) + submodule('karpenter', version, body));
    const [support] = model.karpenterSupport();
    expect(support.cluster).toBe(model.clusters()[0]);
    expect(support.controllerRoleArn?.reference.path[0]).toBe(output);
    expect([plain(support.association?.namespace), plain(support.irsa?.accounts)]).toEqual([namespace, accounts]);
    expect(support.nodeRole.kind).toBe('created');
  });

  test('its association is conditional when the major is open', () => {
    const [support] = modelOf(eksModule('21.3.1') + submodule('karpenter', '>= 20.30', '')).karpenterSupport();
    expect(support.association.conditional).toBe(true);
  });
});
