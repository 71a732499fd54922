import { addonResource } from '../../support/managed-addons.ts';
import { eksModule, registryModule } from '../../support/modules.ts';
import { requiring } from '../../support/provider-syntax.ts';
import { testRule } from '../../support/rule-tester.ts';

const on = (constraint, settings) =>
  `${requiring('aws', constraint)}provider "aws" {}\nvariable "mode" {}\n${addonResource('vpc-cni', settings)}`;
const OLD = { resolve_conflicts: '"OVERWRITE"' };
const split = (value) => [
  [`resolve_conflicts = ${value}`, `resolve_conflicts_on_create = ${value}\n  resolve_conflicts_on_update = ${value}`],
];
const blueprints = (mode) =>
  registryModule(
    'this',
    'aws-ia/eks-blueprints-addons/aws',
    '1.21.0',
    `  eks_addons = { vpc-cni = { resolve_conflicts = "${mode}" } }`,
  );
const removed = (name, files, severity, fixed) => ({
  name,
  files,
  findings: [{ at: 'resolve_conflicts', severity }],
  fixed,
});

testRule('addon-resolve-conflicts', {
  valid: [
    { name: 'no setting', files: on('~> 6.0', {}) },
    { name: 'PRESERVE on update', files: on('~> 6.0', { resolve_conflicts_on_update: '"PRESERVE"' }) },
    { name: 'the old argument on provider 4', files: on('~> 4.67', OLD) },
    { name: "the blueprints module's own key", files: requiring('aws', '~> 6.0') + blueprints('OVERWRITE') },
  ],
  invalid: [
    removed('provider 6', on('~> 6.0', OLD), 'error', split('"OVERWRITE"')),
    removed('an expression', on('~> 6.0', { resolve_conflicts: 'var.mode' }), 'error', split('var.mode')),
    removed('provider 5', on('~> 5.0', OLD), 'notice', split('"OVERWRITE"')),
    removed(
      'a module that caps the provider',
      on('>= 5.0', OLD) + eksModule('20.37.2', ''),
      'notice',
      split('"OVERWRITE"'),
    ),
    removed('no fix while provider 4 is allowed', on('>= 4.0', OLD), 'warning', null),
    removed('PRESERVE, which is only for updates', on('~> 6.0', { resolve_conflicts: '"PRESERVE"' }), 'error', [
      ['resolve_conflicts', 'resolve_conflicts_on_update'],
    ]),
    {
      name: 'PRESERVE on creation',
      files: on('~> 6.0', { resolve_conflicts_on_create: '"PRESERVE"' }),
      findings: [{ at: '"PRESERVE"', severity: 'error' }],
      fixed: [['PRESERVE', 'NONE']],
    },
    {
      name: "lower case in a module's entry",
      files: eksModule('21.8.0', '  addons = { coredns = { resolve_conflicts_on_update = "overwrite" } }'),
      findings: [{ at: '"overwrite"' }],
      fixed: [['overwrite', 'OVERWRITE']],
    },
    {
      name: 'no fix where one key serves both',
      files: blueprints('PRESERVE'),
      findings: [{ at: '"PRESERVE"', message: /both/ }],
      fixed: null,
    },
  ],
});
