import {
  annotated,
  association,
  cluster,
  controller,
  jsonRole,
  OPAQUE_MODULE,
  serviceAccount,
  webIdentity,
} from '../support/identity.ts';
import { testRule } from '../support/rule-tester.ts';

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
  ],
  invalid: [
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
  ],
});
