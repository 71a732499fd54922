import { expect, test } from '@jest/globals';
import { modelOf } from '../../../support/model.ts';
import { eksModule, registryModule } from '../../../support/modules.ts';

const REPOSITORY = 'terraform-aws-modules/terraform-aws-eks';
const onlyCall = (text: string) => modelOf(text).moduleCalls[0];

test.each([
  ['terraform-aws-modules/eks/aws', '20.8.5', ''],
  ['registry.terraform.io/terraform-aws-modules/eks/aws//modules/karpenter', '= 20.8.5', 'modules/karpenter'],
  ['registry.opentofu.org/Terraform-AWS-Modules/eks/aws//modules/karpenter/', 'v20.8.5', 'modules/karpenter'],
  [`github.com/${REPOSITORY}?ref=v20.8.5`, undefined, ''],
  [`github.com/${REPOSITORY}/modules/karpenter?ref=v20.8.5`, undefined, 'modules/karpenter'],
  [`git::https://github.com/${REPOSITORY}.git//modules/karpenter?depth=1&ref=v20.8.5`, undefined, 'modules/karpenter'],
  [`git::ssh://git@github.com/${REPOSITORY}.git?ref=tags/v20.8.5`, undefined, ''],
  [`git@github.com:${REPOSITORY}.git//?ref=v20.8.5`, undefined, ''],
])('%s', (source, version, subdirectory) => {
  expect(onlyCall(registryModule('m', source, version))).toMatchObject({
    package: 'terraform-aws-modules/eks/aws',
    subdirectory,
    versions: ['20.8.5'],
    mayBeNewer: false,
    major: 20,
  });
});

test.each([
  'acme/eks/aws',
  'app.terraform.io/terraform-aws-modules/eks/aws',
  'github.com/acme/terraform-aws-eks?ref=v20.8.5',
  `git::https://git.example/github.com/${REPOSITORY}.git`,
])('%s is not the public module', (source) => {
  expect(modelOf(registryModule('m', source, undefined)).moduleCalls).toEqual([]);
});

test.each([
  ['~> 19.0', '', 19, false],
  ['~> 21.0', 'cluster_name = "a"', 21, true],
  ['>= 20.0', '', undefined, true],
  ['>= 20.0', 'cluster_name = "a"', 20, true],
  ['>= 20.0', 'name = "a"', 21, true],
  ['>= 20.0', 'mistyped = "a"', 21, true],
  ['22.1.0', '', 22, true],
  ['17.24.0', '', 17, false],
])('version %s with %j', (version, body, major, mayBeNewer) => {
  expect(onlyCall(eksModule(version, body))).toMatchObject({ major, mayBeNewer });
});

test('a commit may be any version', () => {
  const module = onlyCall(registryModule('m', `github.com/${REPOSITORY}?ref=0a1b2c3`, undefined, 'name = "a"'));
  expect(module).toMatchObject({ versions: module.knownVersions, mayBeNewer: true, major: 21 });
});

test('the facts tell versions apart', () => {
  const module = onlyCall(eksModule('21.3.1'));
  const [old, current] = [module.factsAt('20.37.2'), module.factsAt('21.3.1')];
  expect([old.hasInput('cluster_name'), current.hasInput('cluster_name')]).toEqual([true, false]);
  expect(current.outputs()).toContain('cluster_name');
  expect(current.keysAt('addons.*')).toContain('addon_version');
  expect([current.keysAt('tags'), current.hasInput('constructor')]).toEqual([undefined, false]);
});

test('a subdirectory can be missing from a version', () => {
  const module = onlyCall(
    registryModule('m', 'terraform-aws-modules/iam/aws//modules/iam-role-for-service-accounts-eks', '~> 6.0'),
  );
  expect([module.likely, module.factsAt('6.0.0'), module.factsAt('5.60.0').version]).toEqual([[], undefined, '5.60.0']);
});
