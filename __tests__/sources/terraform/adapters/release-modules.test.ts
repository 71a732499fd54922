import { describe, expect, test } from '@jest/globals';
import { modelOf, onlyInstall, plain, UNKNOWNS } from '../../../support/model.ts';
import { registryModule } from '../../../support/modules.ts';

const CHART = `repository = "https://aws.github.io/eks-charts"
  chart = "aws-load-balancer-controller"
  chart_version = "1.5.5"
  set = [{ name = "clusterName", value = "shop", type = "string" }]`;

const roleIn = ({ values }) => plain(values.effective, ['serviceAccount', 'annotations', 'eks.amazonaws.com/role-arn']);

describe.each(['1.1.1', '1.3.0'])('eks-blueprints-addon %s', (version) => {
  const addon = (body: string) => registryModule('lb', 'aws-ia/eks-blueprints-addon/aws', version, `${CHART}\n${body}`);

  test('is named after its chart', () => {
    const install = onlyInstall(addon(''));
    expect(install).toMatchObject({ address: 'module.lb.helm_release.this[0]', chart: { version: { kind: 'exact' } } });
    expect([install.releaseName, install.namespace, install.options.wait].map((value) => plain(value))).toEqual([
      'aws-load-balancer-controller',
      'default',
      false,
    ]);
    expect(plain(install.values.effective)).toEqual({ clusterName: 'shop' });
  });

  test('hands its role to the chart', () => {
    const install = onlyInstall(
      addon(`namespace = "net"
        create_role = true
        set_irsa_names = ["serviceAccount.annotations.eks\\\\.amazonaws\\\\.com/role-arn"]
        oidc_providers = { this = { provider_arn = "arn:oidc", service_account = "lb" } }`),
    );
    expect(roleIn(install)).toBe('?');
    expect(install.createdRole.trusts).toMatchObject([
      { namespace: { value: 'net' }, serviceAccount: { value: 'lb' } },
    ]);
  });

  test.each(['create', 'create_release'])('installs nothing without %s', (flag) => {
    expect(modelOf(addon(`${flag} = false`)).installs).toEqual([]);
  });
});

describe.each(['0.7.0', '0.10.1'])('cloudposse/helm-release %s', (version) => {
  const release = (body: string) =>
    UNKNOWNS + registryModule('lb', 'cloudposse/helm-release/aws', version, `${CHART}\n${body}`);

  test('reads its inputs', () => {
    const install = onlyInstall(release('name = "lb"\nkubernetes_namespace = "net"'));
    expect(install).toMatchObject({ releaseName: { value: 'lb' }, namespace: { value: 'net' }, setForm: 'typed-list' });
    expect(roleIn(install)).toBeUndefined();
  });

  test('annotates the account when it makes a role', () => {
    expect(roleIn(onlyInstall(release('iam_role_enabled = true')))).toBe('?');
  });

  test.each([
    ['enabled = false', []],
    ['context = { enabled = false }', []],
    ['context = var.other', [true]],
    ['enabled = true\ncontext = var.other', [false]],
  ])('with %j', (body, conditional) => {
    expect(modelOf(release(body)).installs.map((install) => install.conditional)).toEqual(conditional);
  });
});
