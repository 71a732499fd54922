import { expect, test } from '@jest/globals';
import { toPlain } from '../../src/value/access.ts';
import { loadProject } from '../../src/terraform/project.ts';
import { requestFor, scanFiles } from '../support/scan.ts';

const merging = (documents, more = '') => `variable "hidden" {}
data "utils_deep_merge_yaml" "values" {
  input = [${documents.join(', ')}]
  ${more}
}
`;

function merge(documents, more?) {
  const text = `${merging(documents, more)}resource "a" "b" {\n  c = yamldecode(data.utils_deep_merge_yaml.values.output)\n}\n`;
  const [configuration] = loadProject(requestFor({ 'main.tf': text }).snapshot).configurations;
  return toPlain(configuration.resources(['a'])[0].attribute('c'));
}

test('maps merge, and a later scalar or list replaces an earlier one', () => {
  expect(merge(['"a: {b: 1, c: [1]}"', 'yamlencode({ a = { c = [2], d = 3 } })'])).toEqual({
    a: { b: 1, c: [2], d: 3 },
  });
});

test.each([
  ['a document is unknown', ['"a: 1"', 'var.hidden']],
  ['a document does not parse', ['"a: ["']],
  ['lists are appended', ['"a: [1]"', '"a: [2]"'], 'append_list = true'],
  ['null meets a value', ['"a: 1"', '"a: null"']],
  ['an unknown value meets a map', ['"a: {b: 1}"', 'yamlencode({ a = var.hidden })']],
])('the result is not known if %s', (_, documents, more = '') => {
  expect(merge(documents, more)).toBeUndefined();
});

test('a finding lands where the key was typed', async () => {
  const release = `resource "helm_release" "this" {
    name       = "metrics-server"
    repository = "https://kubernetes-sigs.github.io/metrics-server/"
    chart      = "metrics-server"
    version    = "3.12.2"
    values     = [data.utils_deep_merge_yaml.values.output]
  }`;
  const files = { 'main.tf': merging(['"args: []"', 'file("a.yaml")']) + release, 'a.yaml': 'replicaCount: 2\n' };
  expect((await scanFiles(files)).findings).toMatchObject([{ rule: 'helm-ignored-value', span: { file: 'a.yaml' } }]);
});
