import { describe, expect, test } from '@jest/globals';
import { modelOf, onlyInstall, plain, UNKNOWNS } from '../../../support/model.ts';
import { eksModule } from '../../../support/modules.ts';

const COREDNS = `{
  dns = {
    name                 = "coredns"
    addon_version        = "v1.11.4-eksbuild.2"
    configuration_values = jsonencode({ replicaCount = 3 })
    before_compute       = true
    resolve_conflicts    = "NONE"
  }
}`;

describe('add-on entries', () => {
  test.each([
    ['18.31.2', 'cluster_addons', 'this', {}, 'NONE', undefined],
    ['19.21.0', 'cluster_addons', 'before_compute', { replicaCount: 3 }, 'NONE', undefined],
    ['~> 20.0', 'cluster_addons', 'before_compute', { replicaCount: 3 }, undefined, true],
    ['21.3.1', 'addons', 'before_compute', { replicaCount: 3 }, undefined, true],
    ['21.3.1', 'cluster_addons', 'before_compute', { replicaCount: 3 }, undefined, true],
    ['21.999.0', 'addons', 'before_compute', { replicaCount: 3 }, undefined, true],
  ])('%s, in %s, has only the keys that it reads', (version, input, resource, values, conflicts, preserve) => {
    const model = modelOf(eksModule(version, `${input} = ${COREDNS}`));
    const [install] = model.installs;
    expect(install).toMatchObject({ name: 'coredns', address: `module.eks.aws_eks_addon.${resource}["dns"]` });
    expect(plain(install.values.effective)).toEqual(values);
    expect([plain(install.resolveConflicts.legacy), plain(install.preserve)]).toEqual([conflicts, preserve]);
    expect(model.textAt(install.at)).toBe('dns');
    expect(model.textAt(install.site.span)).toMatch(/^\{\s+name/);
  });

  test.each([
    ['an unknown map', 'var.other', [[undefined, true]]],
    [
      'a merge with an unknown map',
      'merge(var.other, { coredns = {} })',
      [
        ['coredns', false],
        [undefined, true],
      ],
    ],
    ['an unknown condition', 'var.flag ? { coredns = {} } : {}', [['coredns', true]]],
    ['an empty default', 'var.none', [[undefined, true]]],
    ['null', 'null', []],
  ])('%s', (_, addons, expected) => {
    const { installs } = modelOf(
      `${UNKNOWNS}variable "none" { default = {} }${eksModule('21.3.1', `addons = ${addons}`)}`,
    );
    expect(installs.map(({ name, conditional }) => [name, conditional])).toEqual(expected);
  });

  test('an entry that is unknown is listed under its key', () => {
    const install = onlyInstall(UNKNOWNS + eksModule('21.3.1', 'addons = { coredns = var.other }'));
    expect(install.name).toBe('coredns');
    expect(install.values.gaps).not.toEqual([]);
  });

  test('there are none when the module creates nothing', () => {
    const model = modelOf(eksModule('21.3.1', 'create = false\naddons = { coredns = {} }'));
    expect([model.installs, model.clusters()]).toEqual([[], []]);
  });

  test('an entry has its Pod Identity associations', () => {
    const entry = 'pod_identity_association = [{ service_account = "ebs", role_arn = "arn:x" }]';
    const { podIdentities } = onlyInstall(eksModule('21.3.1', `addons = { aws-ebs-csi-driver = { ${entry} } }`));
    expect(podIdentities.items).toMatchObject([{ serviceAccount: { value: 'ebs' }, roleArn: { value: 'arn:x' } }]);
  });
});

test.each([
  ['18.31.2', 'cluster_name = "shop"\ncluster_version = "1.30"', false, true],
  ['20.37.2', 'cluster_name = "shop"\ncluster_version = "1.30"\nbootstrap_self_managed_addons = false', false, false],
  [
    '20.37.2',
    'cluster_name = "shop"\ncluster_version = "1.30"\ncluster_compute_config = { enabled = true }',
    true,
    false,
  ],
  ['~> 21.0', 'name = "shop"\nkubernetes_version = "1.30"', false, false],
  ['>= 19.0', 'cluster_name = "shop"\ncluster_version = "1.30"', false, true],
  [undefined, 'name = "shop"\nkubernetes_version = "1.30"\ncompute_config = { enabled = true }', true, false],
])('the cluster of version %s with %j', (version, body, autoMode, bootstraps) => {
  const [{ definition }] = modelOf(eksModule(version, body)).clusters();
  const facts = [definition.name, definition.version, definition.autoMode, definition.bootstrapsAddons];
  expect(facts.map((fact) => plain(fact))).toEqual(['shop', '1.30', autoMode, bootstraps]);
});
