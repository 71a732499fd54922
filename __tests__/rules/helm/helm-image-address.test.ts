import { heredoc, release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const VARIABLES = 'variable "id" {}\nvariable "area" {}\n';
const from = (host) => VARIABLES + release('metrics-server', '3.12.2', heredoc(`image:\n  repository: ${host}/app`));
const grafana = (image) => release('grafana', '8.5.1', heredoc(`image: { ${image} }`));

testRule('helm-image-address', {
  valid: [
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
