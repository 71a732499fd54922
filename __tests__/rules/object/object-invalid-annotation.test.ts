import { heredoc, release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const ALB = 'alb.ingress.kubernetes.io/';
const NLB = 'service.beta.kubernetes.io/aws-load-balancer-';

const ingress = (annotation, enabled = true) =>
  release(
    'argo-cd',
    '7.8.2',
    heredoc(`server:\n  ingress:\n    enabled: ${enabled}\n    annotations:\n      ${ALB}${annotation}`),
  );
const service = (...annotations) =>
  release(
    'ingress-nginx',
    '4.11.3',
    heredoc(`controller:\n  service:\n    annotations:${annotations.map((each) => `\n      ${NLB}${each}`).join('')}`),
  );
const warns = (name, files, at) => ({ name, files, findings: [{ at, severity: 'warning' }], fixed: null });

testRule('object-invalid-annotation', {
  valid: [
    { name: 'listeners', files: ingress(`listen-ports: '[{"HTTP": 80}, {"HTTPS":443}]'`) },
    { name: 'an action', files: ingress(`actions.redirect: '{"Type": "redirect"}'`) },
    { name: 'a template', files: ingress('scheme: "{{ .Values.scheme }}"') },
    ...['$(SCHEME)', '$scheme', '#{scheme}#', '%SCHEME%', 'PLACEHOLDER'].map((text) => ({
      name: `the placeholder ${text}`,
      files: ingress(`scheme: "${text}"`),
    })),
    { name: 'an unknown value', files: `variable "scheme" {}\n${ingress('scheme: ${var.scheme}')}` },
    { name: 'an Ingress that is off', files: ingress('scheme: public', false) },
    { name: "an annotation of Kubernetes' own controller", files: service('connection-idle-timeout: "60"') },
    { name: 'a wrong name beside the right one', files: service('target-type: ip', 'nlb-target-type: ip') },
  ],
  invalid: [
    warns('a choice', ingress('target-type: IP'), 'IP'),
    warns('broken JSON', ingress('listen-ports: 443x'), '443x'),
    warns('a boolean for a port', ingress('ssl-redirect: yes please'), 'yes please'),
    warns('a misspelt name', ingress('certficate-arn: arn'), `${ALB}certficate-arn`),
    warns("an Ingress's name on a Service", service('target-type: ip'), `${NLB}target-type`),
    warns(
      'an object that Terraform declares',
      `resource "kubernetes_ingress_v1" "web" {\n  metadata {\n    name = "web"\n    annotations = { "${ALB}scheme" = "public" }\n  }\n}\n`,
      '"public"',
    ),
  ],
});
