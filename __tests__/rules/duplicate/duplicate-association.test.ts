import { association, cluster, karpenterModule } from '../../support/identity.ts';
import { testRule } from '../../support/rule-tester.ts';

const second = (options) => association(options).replace('"this"', '"second"');
const beside = (other) => `variable "on" {}\n${cluster()}${association()}${other}`;
const HEADER = 'resource "aws_eks_pod_identity_association" "second"';
const OFF = 'variable "on" {\n  default = false\n}\n';
const WHEN_ON = 'count = var.on ? 1 : 0';
const forCluster = (label, name, more = '') => `resource "aws_eks_pod_identity_association" "${label}" {
  cluster_name    = ${name}
  namespace       = "web"
  service_account = "app"
  role_arn        = "arn:aws:iam::111122223333:role/app"
  ${more}
}
`;

testRule('duplicate-association', {
  valid: [
    {
      name: 'instances whose clusters have computed names',
      installs: 'none',
      files: `variable "id" {}\n${forCluster('a', 'lower("${var.id}-${each.key}")', 'for_each = toset(["blue", "green"])')}`,
    },
    {
      name: 'clusters that are items of an unknown map',
      installs: 'none',
      files: `variable "names" {}\n${forCluster('a', 'lookup(var.names, "a")')}${forCluster('b', 'lookup(var.names, "b")')}`,
    },
    {
      name: 'clusters of one name in two regions',
      installs: 'none',
      files: forCluster('a', '"shop"') + forCluster('b', '"shop"', 'region = "eu-west-1"'),
    },
    {
      name: 'alternatives that are both off by default',
      installs: 'none',
      files: `variable "mode" {\n  default = "none"\n}\n${['helm', 'addon'].map((mode) => forCluster(mode, '"shop"', `count = var.mode == "${mode}" ? 1 : 0`)).join('')}`,
    },
    {
      name: 'alternatives under one default',
      files: `${OFF}${cluster()}${association({ more: WHEN_ON })}${second({ more: 'count = var.on ? 0 : 1' })}`,
    },
    { name: 'another namespace', files: beside(second({ namespace: '"other"' })) },
    { name: 'one that may not exist', files: beside(second({ more: 'count = var.on ? 1 : 0' })) },
  ],
  invalid: [
    {
      name: 'two that one default switches off',
      files: `${OFF}${cluster()}resource "aws_iam_role" "this" {}\n${association({ more: WHEN_ON })}${second({ more: WHEN_ON })}`,
      findings: [{ at: HEADER, severity: 'warning' }],
      fixed: null,
    },
    { name: 'two resources', files: beside(second()), findings: [{ at: HEADER, severity: 'error' }], fixed: null },
    {
      name: "beside a module's default",
      files: cluster() + karpenterModule('21.8.0') + second({ account: '"karpenter"' }),
      findings: [{ at: HEADER, message: /by default/ }],
      fixed: null,
    },
  ],
});
