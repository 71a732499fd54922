import { association, cluster, karpenterModule } from '../../support/identity.ts';
import { testRule } from '../../support/rule-tester.ts';

const second = (options) => association(options).replace('"this"', '"second"');
const beside = (other) => `variable "on" {}\n${cluster()}${association()}${other}`;
const HEADER = 'resource "aws_eks_pod_identity_association" "second"';
const OFF = 'variable "on" {\n  default = false\n}\n';
const WHEN_ON = 'count = var.on ? 1 : 0';

testRule('duplicate-association', {
  valid: [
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
