import { expect, test } from '@jest/globals';
import { heredoc, release } from '../support/releases.ts';
import { scanFiles } from '../support/scan.ts';

const VARIABLES = 'variable "pin" {\n  default = "3.12.2"\n}\nvariable "class" {}\n';
const library = (version, body) => ({ 'modules/m/main.tf': VARIABLES + release('metrics-server', version, body) });
const wrapper = (dependency, values = '') => ({
  'main.tf': 'resource "helm_release" "a" {\n  name  = "a"\n  chart = "./chart"\n}\n',
  'chart/Chart.yaml': `apiVersion: v2\nname: wrapper\nversion: 1.0.0\ndependencies:\n  - { name: ${dependency}, version: 2.16.0, repository: "https://kedacore.github.io/charts" }\n`,
  'chart/values.yaml': values,
});
const stack = (values) => ({ 'main.tf': release('kube-prometheus-stack', '65.1.0', heredoc(values)) });

test.each([
  ["a library's version is a default", library('var.pin', ''), /without a caller.*its version$/],
  ["a library's value is a variable", library('3.12.2', heredoc('priorityClassName: a-${var.class}')), /its values$/],
  [
    'an override file does not parse',
    { ...stack('{}'), 'a_override.tf': 'resource {{' },
    /`a_override.tf` cannot be read/,
  ],
  ['a wrapper has an unknown subchart', wrapper('other'), /objects were not checked for the subchart `other`/],
  ['a wrapper has values for an unknown chart', wrapper('other', 'other:\n  bogus: 1\n'), /own `values.yaml`/],
  ['the catalog lacks a subchart', stack('prometheus-windows-exporter:\n  a: 1'), /lacks the subchart `prometheus-w/],
])('a release is checked in part when %s', async (_, files, reason) => {
  expect((await scanFiles(files)).addons).toMatchObject([
    { checked: 'partial', reason: expect.stringMatching(reason) },
  ]);
});

test.each([
  ['a library takes nothing from variables', library('3.12.2', heredoc('replicas: 2'))],
  ['a library has a caller', { ...library('var.pin', ''), 'main.tf': 'module "m" {\n  source = "./modules/m"\n}\n' }],
  ["a chart's only dependency is a library", wrapper('common')],
  ['an override file parses', { ...stack('{}'), 'override.tf': 'locals {}' }],
  ['a subchart is only switched off', stack('prometheus-windows-exporter:\n  enabled: false')],
])('a release is checked in full when %s', async (_, files) => {
  expect((await scanFiles(files)).addons).toMatchObject([{ checked: 'full' }]);
});
