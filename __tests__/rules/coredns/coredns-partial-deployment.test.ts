import { expect, test } from '@jest/globals';
import {
  annotations,
  block,
  call,
  CLUSTER,
  computeType,
  CONTAINER,
  deployment,
  fargateProfile,
  file,
  importing,
  lifecycle,
  READ_ONLY,
  requiring,
  VOLUME,
  WHOLE_CONTAINER,
  WHOLE_POD,
} from '../../support/coredns.ts';
import { testRule } from '../../support/rule-tester.ts';
import { scanFiles } from '../../support/scan.ts';

const ADDRESS = 'kubernetes_deployment_v1.dns';
const at = 'resource "kubernetes_deployment_v1" "dns"';
const IMPORT = file(importing(ADDRESS));
const toFargate = { annotations: computeType('null') };
const frozen = (options = {}) => deployment({ ...options, last: READ_ONLY });
const ignoring = (...paths) => lifecycle(`ignore_changes = [${paths.join(', ')}]`);
const POD = 'spec[0].template[0].spec[0]';

const kubectl = (spec) => `resource "kubectl_manifest" "dns" {
  yaml_body = <<-YAML
    apiVersion: apps/v1
    kind: Deployment
    metadata: { name: coredns, namespace: kube-system }
    spec: ${spec}
  YAML
}
`;

testRule('coredns-partial-deployment', {
  installs: 'none',
  valid: [
    { name: 'a complete one', files: file(deployment({ pod: WHOLE_POD })) },
    { name: 'one that is never written', files: file(frozen()) },
    { name: 'one whose spec is ignored', files: file(deployment({ last: ignoring('spec') })) },
    {
      name: 'one that ignores its containers and volumes',
      files: file(deployment({ last: ignoring(`${POD}.container`, '"spec.0.template.0.spec.0.volume"') })),
    },
    {
      name: 'another Deployment with the label coredns',
      files: file(deployment({ label: 'coredns' }).replace('name      = "coredns"', 'name      = "resolver"')),
    },
    { name: 'a coredns in another namespace', files: file(deployment().replace('"kube-system"', '"edge"')) },
    { name: 'one that is switched off', files: file(deployment({ first: 'count = 0' })) },
    {
      name: 'volumes that cannot be evaluated',
      files: file(
        deployment({ pod: `${WHOLE_CONTAINER}\n${block('dynamic "volume"', 'for_each = var.volumes', 'content {}')}` }),
      ),
    },
    { name: 'a kubectl_manifest whose spec is unknown', files: kubectl('${var.spec}') },
  ],
  invalid: [
    {
      name: 'the usual recipe',
      files: file(deployment(toFargate)),
      findings: [
        {
          at,
          severity: 'error',
          message: /Do not just add an import/,
          effect: /no longer applied: `image`.*1\.5 or later/,
        },
      ],
      fixed: { 'main.tf': file(frozen(toFargate), annotations()), 'imports.tf': IMPORT },
    },
    {
      name: 'one that has its import, and that the base had',
      files: file(deployment({ type: 'kubernetes_deployment' }), importing('kubernetes_deployment.dns')),
      base: file(deployment({ type: 'kubernetes_deployment' })),
      findings: [{ at: 'resource "kubernetes_deployment" "dns"', severity: 'error', message: /DNS goes down/ }],
      fixed: file(frozen({ type: 'kubernetes_deployment' }), importing('kubernetes_deployment.dns')),
    },
    {
      name: 'one that lacks only the volume',
      files: file(deployment({ pod: WHOLE_POD.replace(`\n\n${VOLUME}`, '') })),
      findings: [{ at, message: /take away the Corefile volume, and/ }],
      fixed: { 'main.tf': file(frozen({ pod: WHOLE_POD.replace(`\n\n${VOLUME}`, '') })), 'imports.tf': IMPORT },
    },
    {
      name: 'ignoring the whole pod, which turns its token off',
      files: file(deployment({ last: ignoring('spec[0].template[0].spec') }), importing(ADDRESS)),
      findings: [{ at, message: /the service account token/ }],
      fixed: file(
        deployment({ last: lifecycle('ignore_changes  = all', 'prevent_destroy = true') }),
        importing(ADDRESS),
      ),
    },
    {
      name: 'a list of ignored fields, whose comments stay',
      files: file(deployment({ last: lifecycle('ignore_changes = [', `  ${POD}.dns_policy, # EKS sets it`, ']') })),
      findings: [{ at }],
      fixed: {
        'main.tf': file(
          deployment({ last: lifecycle('# EKS sets it', 'ignore_changes  = all', 'prevent_destroy = true') }),
        ),
        'imports.tf': IMPORT,
      },
    },
    {
      name: 'a lifecycle block on one line',
      files: file(deployment({ last: 'lifecycle { ignore_changes = [metadata] }' })),
      findings: [{ at }],
      fixed: {
        'main.tf': file(deployment({ last: lifecycle('ignore_changes  = all', 'prevent_destroy = true') })),
        'imports.tf': IMPORT,
      },
    },
    {
      name: 'count, provider and depends_on are carried over, under a free name',
      files: file(
        deployment({
          ...toFargate,
          first: 'count    = 1\nprovider = kubernetes.eu',
          last: 'depends_on = [module.net]',
        }),
        block('resource "kubernetes_annotations" "coredns_compute_type"', 'kind = "Service"'),
      ),
      findings: [{ at }],
      fixed: {
        'main.tf': file(
          deployment({
            ...toFargate,
            first: 'count    = 1\nprovider = kubernetes.eu',
            last: `depends_on = [module.net]\n\n${READ_ONLY}`,
          }),
          annotations({
            label: 'coredns_compute_type_2',
            first: 'count       = 1\nprovider    = kubernetes.eu',
            last: 'depends_on = [module.net]',
          }).replace('}\n\n  depends_on', '}\n  depends_on'),
          block('resource "kubernetes_annotations" "coredns_compute_type"', 'kind = "Service"'),
        ),
        'imports.tf': file(importing(`${ADDRESS}[0]`)),
      },
    },
    {
      name: 'after the Fargate profile, in a root that creates the cluster',
      files: {
        'eks.tf': file(CLUSTER, fargateProfile('system', 'kube-system'), fargateProfile('apps', 'shop')),
        'main.tf': file(deployment(toFargate)),
      },
      findings: [{ at, message: /fails the plan of a new environment/ }],
      fixed: {
        'main.tf': file(
          frozen(toFargate),
          annotations({ last: 'depends_on = [aws_eks_fargate_profile.system]' }).replace(
            '}\n\n  depends_on',
            '}\n  depends_on',
          ),
        ),
        'imports.tf': IMPORT,
      },
    },
    {
      name: 'a compute type from a variable',
      files: file('variable "compute" {}', deployment({ annotations: computeType('var.compute') })),
      findings: [{ at }],
      fixed: {
        'main.tf': file(
          'variable "compute" {}',
          frozen({ annotations: computeType('var.compute') }),
          annotations({ body: computeType('var.compute', 'template_annotations') }),
        ),
        'imports.tf': IMPORT,
      },
    },
    {
      name: 'a compute type that another resource sets already',
      files: file(deployment(toFargate), annotations({ label: 'own' })),
      findings: [{ at }],
      fixed: { 'main.tf': file(frozen(toFargate), annotations({ label: 'own' })), 'imports.tf': IMPORT },
    },
    {
      name: 'a module of two roots',
      files: {
        'modules/dns/main.tf': file(deployment(toFargate)),
        'prod/main.tf': file(call('dns', '../modules/dns')),
        'stage/main.tf': file(call('core', '../modules/dns')),
      },
      findings: [{ at }],
      fixed: {
        'modules/dns/main.tf': file(frozen(toFargate), annotations()),
        'prod/imports.tf': file(importing(`module.dns.${ADDRESS}`)),
        'stage/imports.tf': file(importing(`module.core.${ADDRESS}`)),
      },
    },
    {
      name: 'a library with no caller gets no import',
      files: { 'modules/dns/main.tf': file(deployment()) },
      findings: [{ at, severity: 'error' }],
      fixed: { 'modules/dns/main.tf': file(frozen()) },
    },
    {
      name: 'nor does Terraform 1.4',
      files: file(requiring('~> 1.4.0'), deployment()),
      findings: [{ at }],
      fixed: file(requiring('~> 1.4.0'), frozen()),
    },
    {
      name: 'a block that declares other Deployments too',
      files: file(
        deployment({ first: 'for_each = toset(["coredns", "web"])' }).replace(
          'name      = "coredns"',
          'name      = each.key',
        ),
      ),
      findings: [{ at }],
      fixed: null,
    },
    {
      name: 'annotations that cannot be evaluated',
      files: file(deployment({ annotations: 'annotations = var.annotations', pod: CONTAINER })),
      findings: [{ at }],
      fixed: null,
    },
    {
      name: 'a kubectl_manifest',
      files: kubectl('{ replicas: 3 }'),
      findings: [{ at: 'resource "kubectl_manifest" "dns"', severity: 'error', message: /kubernetes_annotations/ }],
      fixed: null,
    },
  ],
});

test.each([
  ['a root', { 'main.tf': file(deployment()) }],
  ['a library', { 'modules/dns/main.tf': file(deployment()) }],
  [
    'a root that ignores the rule',
    { 'main.tf': file(`# eks-addon-doctor-ignore: coredns-partial-deployment\n${deployment()}`) },
  ],
])('no fix in %s imports a partial Deployment without making it read-only', async (_, files) => {
  const { findings } = await scanFiles(files);
  const texts = findings.map(({ fix }) => fix?.edits.map(({ text }) => text).join('') ?? '');
  expect(texts.filter((text) => text.includes('import {') && !/ignore_changes += all/.test(text))).toEqual([]);
});
