import { chart } from '../../support/infrastructure.ts';
import { testRule } from '../../support/rule-tester.ts';

const dns = (values, version = '8.7.2') =>
  chart('external-dns', 'https://charts.bitnami.com/bitnami', version, `{ ${values} }`);
const ARCHIVE = 'image = { repository = "bitnamilegacy/external-dns" }';
const error = (at) => ({ findings: [{ at, severity: 'error' as const }], fixed: null });

testRule('helm-image-withdrawn', {
  valid: [
    { name: 'the archive', files: dns(ARCHIVE) },
    { name: 'a mirror', files: dns('global = { imageRegistry = "mirror.example.com" }') },
    { name: 'an unknown registry', files: dns('image = { registry = var.registry }') },
    { name: 'the tag latest', files: dns('image = { tag = "latest" }') },
  ],
  invalid: [{ name: "the chart's default", files: dns(''), ...error('resource "helm_release" "this"') }],
});

testRule('helm-rejected-value', {
  valid: [
    {
      name: 'the check switched off',
      files: dns(`${ARCHIVE}, global = { security = { allowInsecureImages = true } }`),
    },
    { name: 'an unknown switch', files: dns(`${ARCHIVE}, global = var.global`) },
    { name: 'a chart from before the check', files: dns(ARCHIVE, '8.3.0') },
    { name: 'a chart that accepts the archive', files: dns(ARCHIVE, '9.0.3') },
    { name: 'its own image', files: dns('image = { registry = "docker.io", repository = "bitnami/${var.name}" }') },
  ],
  invalid: [
    { name: 'the archive', files: dns(ARCHIVE), ...error('"bitnamilegacy/external-dns"') },
    {
      name: 'a mirror',
      files: dns('image = { registry = "public.ecr.aws" }', '9.0.3'),
      ...error('"public.ecr.aws"'),
    },
  ],
});
