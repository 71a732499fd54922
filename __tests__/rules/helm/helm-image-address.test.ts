import { heredoc, release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const VARIABLES = 'variable "id" {}\nvariable "area" {}\n';
const from = (host) => VARIABLES + release('metrics-server', '3.12.2', heredoc(`image:\n  repository: ${host}/app`));
const grafana = (image) => release('grafana', '8.5.1', heredoc(`image: { ${image} }`));

testRule('helm-image-address', {
  valid: [
    {
      name: 'a chart whose repository is the whole address',
      files: release('ingress-nginx', '4.10.1', heredoc('controller:\n  image:\n    repository: quay.io/shop/nginx')),
    },
    {
      name: 'two items of one unknown map',
      files: from('${lookup(var.id, "a")}.dkr.ecr.${lookup(var.id, "b")}.amazonaws.com'),
    },
    { name: "a domain's suffix", files: from('.dkr.ecr.amazonaws.com') },
    {
      name: 'one output of two module calls',
      files: {
        'main.tf':
          from('${module.id.text}.dkr.ecr.${module.area.text}.amazonaws.com') +
          ['id', 'area'].map((name) => `module "${name}" {\n  source = "./lower"\n  text = var.${name}\n}\n`).join(''),
        'lower/main.tf': 'variable "text" {}\noutput "text" {\n  value = lower(var.text)\n}\n',
      },
    },
    ...[
      '111122223333.dkr.ecr.us-gov-west-1.amazonaws.com',
      '${var.id}.dkr.ecr.${var.area}.amazonaws.com',
      'ACCOUNT.dkr.ecr.REGION.amazonaws.com',
      'registry.k8s.io',
    ].map((host) => ({ name: host, files: from(host) })),
    { name: 'an empty registry', files: grafana('registry: "", repository: quay.io/shop/grafana') },
    { name: 'a mirror', files: grafana('registry: mirror.example.com, repository: docker.io/grafana/grafana') },
  ],
  invalid: [
    ...[
      '111122223333.dkr.ecr.amazonaws.com',
      '11112222333.dkr.ecr.eu-west-1.amazonaws.com',
      '111122223333.dkr.ecr.eu-west-1a.amazonaws.com',
      '${var.id}.dkr.ecr.${var.id}.amazonaws.com',
    ].map((host) => ({
      name: host,
      files: from(host),
      findings: [{ severity: 'error', message: /ECR host/ }],
      fixed: null,
    })),
    {
      name: "a host after the chart's default registry",
      files: grafana('repository: quay.io/shop/grafana'),
      findings: [{ at: 'quay.io/shop/grafana', severity: 'warning' }],
      fixed: null,
    },
  ],
});
