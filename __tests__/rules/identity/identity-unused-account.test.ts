import { annotated, cluster, controller, installed, serviceAccount } from '../../support/identity.ts';
import { testRule } from '../../support/rule-tester.ts';

const beside = (name, account, more = '') =>
  cluster() + serviceAccount(name, annotated('var.role')) + controller(account, more);

testRule('identity-unused-account', {
  valid: [
    { name: 'the account that the release names', files: beside('alb', 'create = false\nname = "alb"') },
    { name: 'a name that is unknown', files: beside('alb', 'create = false\nname = var.name') },
    { name: "another workload's account", files: beside('alb-log-reader', 'create = true') },
    { name: 'a release with a role of its own', files: beside('alb', annotated('var.role')) },
    { name: 'an account without a role', files: cluster() + serviceAccount('alb') + controller('create = false') },
    {
      name: 'the name under a key that the chart ignores',
      files: beside('alb', '', 'rbac = { serviceAccount = { name = "alb" } }'),
    },
    {
      name: 'an account that an issuer can refer to',
      files:
        cluster() + serviceAccount('cert-manager-sa', annotated('var.role')) + installed('cert-manager', 'v1.18.2'),
    },
  ],
  invalid: [
    { name: 'no name', files: beside('alb', 'create = false'), at: 'false', message: /run as `kube-system:default`/ },
    { name: 'another name', files: beside('alb', 'create = false\nname = "lb"'), at: '"lb"' },
    {
      name: 'another namespace',
      files: beside('alb', 'create = false\nname = "alb"').replace('"kube-system"', '"ingress"'),
      at: '"kube-system"',
      message: /its own namespace/,
    },
    {
      name: 'such an account, where the chart is told to create none',
      files:
        cluster() +
        serviceAccount('cert-manager-sa', annotated('var.role')) +
        installed('cert-manager', 'v1.18.2', 'serviceAccount = { create = false }'),
      at: 'false',
    },
  ].map(({ name, files, ...finding }) => ({ name, files, findings: [finding], fixed: null })),
});
