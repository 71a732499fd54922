import { expect, test } from '@jest/globals';
import { allowsAtLeast, constraintToRange, possibleMajors } from '../../src/terraform/versions.ts';
import { load } from '../support/terraform.ts';

test.each([
  ['2.17.0', '2.17.0'],
  ['= v2.1', '2.1.0'],
  ['~> 2.17', '>=2.17.0 <3.0.0'],
  ['~>2.17.1', '>=2.17.1 <2.18.0'],
  ['~> 2', '>=2.0.0'],
  ['> 2, <= 3', '>2.0.0 <=3.0.0'],
  ['>= 2.0, != 2.5.0', '>=2.0.0 <2.5.0 || >=2.0.0 >2.5.0'],
  ['3.0.0-pre1', '3.0.0-pre1'],
  ['^2.0', undefined],
  ['', undefined],
])('the constraint %j', (text, range) => {
  expect(constraintToRange(text)).toBe(range);
});

const requires = (entry: string): string => `terraform {\n required_providers {\n ${entry}\n }\n}\n`;
const lock = (version: string): string => `provider "registry.terraform.io/hashicorp/helm" { version = "${version}" }`;

test.each([
  ['nothing', {}, [2, 3]],
  ['a constraint', { 'a.tf': requires('helm = { version = "~> 2" }') }, [2]],
  ['the old notation', { 'a.tf': requires('helm = ">= 3.0"') }, [3]],
  ['another local name', { 'a.tf': requires('h = { source = "hashicorp/helm", version = "< 3" }') }, [2]],
  ['a provider block', { 'a.tf': 'provider "helm" { version = "2.9.0" }' }, [2]],
  ['an override', { 'a.tf': requires('helm = "2.9.0"'), 'override.tf': requires('helm = "3.0.0"') }, [3]],
  ['two blocks', { 'a.tf': requires('helm = "~> 2.0"'), 'b.tf': requires('helm = ">= 2.5"') }, [2]],
  ['a lock file', { 'a.tf': requires('helm = ">= 2"'), '.terraform.lock.hcl': lock('2.17.0') }, [2]],
  ['a stale lock file', { 'a.tf': requires('helm = ">= 3"'), '.terraform.lock.hcl': lock('2.17.0') }, [3]],
  ['a called module', { 'a.tf': 'module "m" { source = "./m" }', 'm/a.tf': requires('helm = "< 3, != 2.5"') }, [2]],
])('the majors of a provider, from %s', (_, files, majors) => {
  const { configuration } = load({ 'main.tf': '', ...files });
  expect(possibleMajors(configuration.providerVersion('helm'), [2, 3])).toEqual(majors);
});

test.each([
  ['>= 1.5', 'always'],
  ['~> 1.6.2', 'always'],
  ['1.5.0', 'always'],
  ['>= 1.0', 'sometimes'],
  ['>= 1.0, != 1.2.0', 'sometimes'],
  ['~> 1.4.0', 'never'],
  ['< 1.5', 'never'],
])('Terraform %s is 1.5 or later: %s', (constraint, verdict) => {
  const { configuration } = load(`terraform { required_version = "${constraint}" }`);
  expect(allowsAtLeast(configuration.terraformVersion(), '1.5')).toBe(verdict);
});
