import { inKubeSystem } from '../../support/clusters.ts';
import {
  annotated,
  association,
  cluster,
  controller,
  installed,
  jsonRole,
  OPAQUE_MODULE,
  serviceAccount,
  webIdentity,
} from '../../support/identity.ts';
import { setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const ARN = 'arn:aws:iam::111122223333:role/dns';
const IN_SET = String.raw`eks\\.amazonaws\\.com/role-arn`;
const ON_PODS = 'podAnnotations = { "eks.amazonaws.com/role-arn" = var.role }';
const NAME = 'aws-load-balancer-controller';
const uncreated = (arn?) =>
  cluster() + jsonRole(webIdentity('')) + controller(`create = false\nname = "${NAME}"\n${annotated(arn)}`);

testRule('irsa-annotation-ignored', {
  valid: [
    { name: 'an account that the chart creates', files: cluster() + controller(annotated()) },
    { name: 'no annotation', files: cluster() + controller(`create = false\nname = "${NAME}"`) + serviceAccount(NAME) },
    { name: 'an account that is annotated too', files: uncreated() + serviceAccount(NAME, annotated()) },
    {
      name: 'annotations that are unknown',
      files: uncreated() + serviceAccount(NAME, 'annotations = var.annotations'),
    },
    { name: 'a role and an account from elsewhere', files: uncreated('"arn:aws:iam::111122223333:role/lb"') },
    { name: 'an association', files: uncreated() + association() },
    { name: 'a module that may create it', files: uncreated() + OPAQUE_MODULE },
    {
      name: 'a patch',
      files: `${uncreated()}resource "kubernetes_annotations" "role" {\n  kind = "ServiceAccount"\n}\n`,
    },
    {
      name: 'a script',
      files: `${uncreated()}resource "terraform_data" "account" {
  provisioner "local-exec" {\n    command = "eksctl create iamserviceaccount --name lb"\n  }\n}\n`,
    },
    { name: 'on the pods as well as on the account', files: cluster() + controller(annotated(), ON_PODS) },
    { name: 'on the pods, beside an association', files: cluster() + association() + controller('', ON_PODS) },
    {
      name: "another agent's annotation on the pods",
      files: cluster() + controller('', 'podAnnotations = { "iam.amazonaws.com/role" = var.role }'),
    },
    { name: 'under a key that the chart ignores', files: cluster() + controller('', `pod = { ${annotated()} }`) },
    {
      name: 'on another account that the values add',
      files:
        cluster() +
        installed('velero', '8.1.0', `extraObjects = [{ kind = "ServiceAccount", metadata = { ${annotated()} } }]`),
    },
    {
      name: "the namespace's default account, which Terraform adopts",
      files: `${uncreated().replace(`name = "${NAME}"`, '')}resource "kubernetes_default_service_account_v1" "this" {}\n`,
    },
  ],
  invalid: [
    {
      name: 'a mistyped key on a declared account',
      files: serviceAccount(NAME, `annotations = { "eks.amazonaws.com/role_arn" = "${ARN}" }`),
      findings: [{ at: '"eks.amazonaws.com/role_arn"', severity: 'error' }],
      fixed: null,
    },
    {
      name: 'an account that Terraform creates bare',
      files: uncreated() + serviceAccount(NAME),
      findings: [{ at: 'aws_iam_role.this.arn', severity: 'error', message: /Move the annotation there/ }],
      fixed: null,
    },
    {
      name: 'an account that nothing here creates',
      files: uncreated(),
      findings: [{ at: 'aws_iam_role.this.arn', severity: 'warning', message: /nothing else here creates/ }],
      fixed: null,
    },
    {
      name: 'a mistyped key',
      files: cluster() + controller('annotations = { "eks.amazonaws.com/role_arn" = var.role }'),
      findings: [{ at: 'var.role', severity: 'error' }],
      fixed: [['role_arn', 'role-arn']],
    },
    {
      name: 'on the pods',
      files: cluster() + inKubeSystem('external-dns', '1.19.0', setBlocks({ [`podAnnotations.${IN_SET}`]: ARN })),
      findings: [{ at: `"${ARN}"`, severity: 'error', effect: /in place of their node's/ }],
      fixed: [['podAnnotations', 'serviceAccount.annotations']],
    },
  ],
});
