import { expect, test } from '@jest/globals';
import { modelOf, plain } from '../../../support/model.ts';

const cluster = (body = '') => `resource "aws_eks_cluster" "main" {\n name = "shop"\n version = "1.33"\n${body}\n}\n`;
const group = (body: string) => `
resource "aws_iam_role" "nodes" {}
resource "aws_eks_node_group" "web" {
  cluster_name  = aws_eks_cluster.main.name
  node_role_arn = aws_iam_role.nodes.arn
  ${body}
}
`;
const computeOf = (text: string) => modelOf(text).clusters()[0].compute();

test.each([
  ['', false, true],
  ['bootstrap_self_managed_addons = false\ncompute_config {\n enabled = true\n}', true, false],
])('a cluster with %j', (body, autoMode, bootstraps) => {
  const [{ definition }] = modelOf(cluster(body)).clusters();
  const facts = [definition.version, definition.autoMode, definition.bootstrapsAddons];
  expect(facts.map((fact) => plain(fact))).toEqual(['1.33', autoMode, bootstraps]);
});

test('a node group', () => {
  const body = 'node_group_name = "web"\nlabels = { a = "b" }\ntaint {\n key = "k"\n effect = "PREFER_NO_SCHEDULE"\n}';
  const { nodeGroups, isFullyKnown: closed } = computeOf(cluster() + group(body));
  expect(nodeGroups).toMatchObject([
    {
      name: { value: 'web' },
      nameIsPrefix: { value: false },
      taints: { items: [{ key: { value: 'k' }, effect: 'PreferNoSchedule' }] },
      role: { kind: 'given', arn: { reference: { address: 'aws_iam_role.nodes' } } },
      architecture: 'amd64',
      os: 'linux',
    },
  ]);
  expect([plain(nodeGroups[0].labels), closed]).toEqual([{ a: 'b' }, true]);
});

const TEMPLATE = 'launch_template {\n id = aws_launch_template.nodes.id\n}';

test.each([
  ['ami_type = "AL2023_x86_64_STANDARD"', '', false, false],
  ['ami_type = "AL2_x86_64"', '', true, false],
  ['', '', undefined, false],
  [TEMPLATE, 'metadata_options {\n http_put_response_hop_limit = 1\n http_tokens = "required"\n}', false, false],
  [TEMPLATE, 'metadata_options {\n http_put_response_hop_limit = 2\n}\nuser_data = "eA=="', true, true],
  ['launch_template {\n id = "lt-1"\n}', '', undefined, true],
])('a node group with %j and a template with %j', (body, template, reachable, open) => {
  const text = `${cluster()}${group(body)}resource "aws_launch_template" "nodes" {\n${template}\n}`;
  const [{ metadata, labels }] = computeOf(text).nodeGroups;
  expect([metadata.reachable, labels.open]).toEqual([reachable, open]);
});

test('a Fargate profile', () => {
  const profile = `resource "aws_eks_fargate_profile" "apps" {
    cluster_name = "shop"
    dynamic "selector" {
      for_each = ["a", "b"]
      content { namespace = selector.value }
    }
  }`;
  const [{ selectors }] = computeOf(cluster() + profile).fargateProfiles;
  expect(selectors.items.map(({ namespace }) => plain(namespace))).toEqual(['a', 'b']);
});
