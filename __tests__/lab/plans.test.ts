// Scans with plans that Terraform and OpenTofu made.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, describe, expect, test } from '@jest/globals';
import { formatJsonReport } from '../../src/report/json.ts';
import { valueAt } from '../../src/value/access.ts';
import { git, repositoryWith } from '../support/cli.ts';
import { planFile } from '../support/plans.ts';
import { scanFiles } from '../support/scan.ts';
import { workspace } from './support/workspace.ts';

type Files = Record<string, string>;

// It stands for the chart repository and for AWS. Helm provider 2 plans a release even if it cannot get the chart.
const server = createServer((_, response) => response.writeHead(404).end()).listen(0, '127.0.0.1');
await once(server, 'listening');
afterAll(() => void server.close());
const URL = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const scanWith = (files: Files, plan: object) =>
  scanFiles(files, { plans: [plan], config: { mirrors: { [URL]: 'https://kubernetes-sigs.github.io' } } });

async function planOf(files: Files, options: Parameters<typeof workspace>[1], ...args: string[]) {
  const root = await workspace(files, options);
  await root.run('plan', '-out=plan', ...args);
  return planFile(await root.run('show', '-json', 'plan'));
}

const summarise = ({ findings, snapshot }) =>
  findings.map(({ rule, span }) => `${rule} ${snapshot.textOf(span.file).slice(span.start, span.end)}`);

const STATE = JSON.stringify({
  version: 4,
  serial: 1,
  lineage: 'test',
  outputs: { version: { type: 'string', value: '3.12.2' }, values: { type: 'string', value: 'replicaz: 2' } },
  resources: [],
});

const METRICS: Files = {
  'shared.tfstate': STATE,
  'main.tf': `variable "names" { type = set(string) }
variable "size" { default = 1 }
variable "key" {
  sensitive = true
}
data "terraform_remote_state" "shared" {
  backend = "local"
  config  = { path = "shared.tfstate" }
}
module "metrics" {
  source        = "./metrics"
  for_each      = var.names
  chart_version = data.terraform_remote_state.shared.outputs.version
  values        = data.terraform_remote_state.shared.outputs.values
  size          = var.size
  key           = var.key
}
`,
  'metrics/main.tf': `variable "chart_version" {}
variable "values" {}
variable "size" {}
variable "key" {}
resource "helm_release" "this" {
  name       = "metrics"
  repository = "${URL}/metrics-server"
  chart      = "metrics-server"
  version    = var.chart_version
  timeout    = 600
  values     = [var.values, yamlencode({ (var.key) = 1 })]
  set {
    name  = "replicas"
    value = var.size
  }
  set {
    name  = terraform.workspace
    value = "x"
  }
  lifecycle {
    prevent_destroy = true
  }
}
`,
};

describe.each(['terraform', 'tofu'] as const)('a plan from %s', (tool) => {
  test('fills variables, data sources and arguments, hides secrets, and is refused once it is stale', async () => {
    const files = METRICS;
    const plan = await planOf(files, { major: 2, tool }, '-var=names=["a"]', '-var=size=2', '-var=key=hunter2hunter2');
    const result = await scanWith(files, plan);
    expect(result.skipped).toEqual([]);
    expect(result.addons).toMatchObject([{ address: 'module.metrics["a"].helm_release.this', version: '3.12.2' }]);
    const titles = result.findings.map(({ title }) => title).join();
    expect(titles).toContain('`replicaz`');
    expect(titles).toContain('`default`');
    expect(result.findings.filter(({ fix }) => fix)).toEqual([]);
    expect(formatJsonReport(result)).not.toContain('hunter2');

    for (const [from, to, name] of [
      ['600', '300', 'timeout'],
      ['"replicas"', '"args"', 'set.name'],
    ]) {
      const edited = { ...files, 'metrics/main.tf': files['metrics/main.tf'].replace(from, to) };
      expect((await scanWith(edited, plan)).skipped).toMatchObject([
        { reason: expect.stringContaining(`\`module.metrics.helm_release.this.${name}\` is not the source's`) },
      ]);
    }
  });
});

test("a plan gives the outputs of a module that was not read, and fits provider 3's syntax", async () => {
  const module = repositoryWith({
    'main.tf': `output "prefix" { value = "k" }
output "size" { value = lower("SMALL") }
output "key" { value = lower("REPLICAZ") }`,
  });
  git(module, 'tag', 'v1');
  const files = {
    'chart/Chart.yaml': 'apiVersion: v2\nname: app\nversion: 1.0.0\n',
    'chart/values.yaml': 'replicas: 1\n',
    'chart/templates/a.yaml':
      'kind: ConfigMap\napiVersion: v1\nmetadata: {name: "{{ .Release.Name }}"}\ndata: {a: "{{ .Values.replicas }}"}\n',
    'main.tf': `variable "ratio" {
  type    = number
  default = "1.0"
}
module "shared" { source = "git::file://${module}?ref=v1" }
output "size" { value = module.shared.size }
resource "terraform_data" "constants" {
  input = { list = [1.50, -1, null, "é"], empty = {} }
}
resource "helm_release" "a" {
  name   = "a"
  chart  = "./chart"
  values = [yamlencode({ "\${module.shared.prefix}-\${module.shared.size}" = 1 })]
  set    = [{ name = "replicas", value = 2 }]
}
resource "helm_release" "b" {
  name  = "b"
  chart = "./chart"
  set   = [{ name = module.shared.key, value = 2 }]
}
`,
  };
  const { skipped, findings } = await scanFiles(files, { plans: [await planOf(files, { major: 3 })] });
  expect(skipped).toEqual([]);
  expect(findings.map(({ title }) => title)).toEqual([
    expect.stringContaining('`k-small`'),
    expect.stringContaining('`replicaz`'),
  ]);
});

test('a trust policy is still checked when the plan knows the ARNs', async () => {
  const files = {
    'main.tf': `provider "aws" {
  region                      = "eu-west-1"
  access_key                  = "test"
  secret_key                  = "test"
  skip_credentials_validation = true
  skip_requesting_account_id  = true
  skip_metadata_api_check     = true
  endpoints {
    iam = "${URL}"
    sts = "${URL}"
  }
}
variable "account" {}
data "aws_iam_policy_document" "trust" {
  statement {
    actions = ["sts:AssumeRoleWithWebIdentity"]
    principals {
      type        = "Federated"
      identifiers = ["arn:aws:iam::111122223333:oidc-provider/oidc.eks.eu-west-1.amazonaws.com/id/A"]
    }
    condition {
      test     = "StringEquals"
      variable = "oidc.eks.eu-west-1.amazonaws.com/id/A:sub"
      values   = ["system:serviceaccount:kube-system:other"]
    }
  }
}
resource "aws_iam_role" "dns" {
  name_prefix        = "dns"
  assume_role_policy = data.aws_iam_policy_document.trust.json
}
resource "helm_release" "dns" {
  name       = "dns"
  namespace  = "kube-system"
  repository = "${URL}/external-dns"
  chart      = "external-dns"
  version    = "1.15.0"
  values = [<<-YAML
    serviceAccount:
      name: \${var.account}
      annotations:
        eks.amazonaws.com/role-arn: \${aws_iam_role.dns.arn}
    YAML
  ]
}
`,
    'terraform.tfstate': JSON.stringify({
      ...JSON.parse(STATE),
      outputs: {},
      resources: [
        {
          mode: 'managed',
          type: 'aws_iam_role',
          name: 'dns',
          provider: 'provider["registry.terraform.io/hashicorp/aws"]',
          instances: [
            {
              schema_version: 0,
              attributes: {
                id: 'dns1',
                name: 'dns1',
                name_prefix: 'dns',
                path: '/',
                arn: 'arn:aws:iam::111122223333:role/dns1',
              },
            },
          ],
        },
      ],
    }),
  };
  const plan = await planOf(files, { major: 2, aws: true }, '-refresh=false', '-var=account=external-dns');
  expect('plan' in plan && valueAt(plan.plan.instance('aws_iam_role.dns'), ['arn'])).toMatchObject({ kind: 'string' });
  const result = await scanWith(files, plan);
  expect(result.skipped).toEqual([]);
  expect(summarise(result)).toContain('irsa-trust-mismatch "system:serviceaccount:kube-system:other"');
});
