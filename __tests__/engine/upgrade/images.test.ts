import { describe, expect, jest, test } from '@jest/globals';
import { cluster, manifest, nodeGroup, outline, planFiles } from '../../support/upgrade-plans.ts';

jest.setTimeout(60_000);

const planMain = (text: string, to: string) => planFiles({ 'main.tf': text }, to);
const reasons = ({ unchecked }): string => unchecked.map(({ reason }) => reason).join('\n');

const lookup = (minor: string, family = 'amazon-linux-2023/x86_64/standard') => `
data "aws_ssm_parameter" "image" {
  name = "/aws/service/eks/optimized-ami/${minor}/${family}/recommended/release_version"
}
`;
const RELEASE = '  release_version = nonsensitive(data.aws_ssm_parameter.image.value)';
const FOLLOWS = '  version = aws_eks_cluster.this.version\n';
const FROM_CLUSTER = '${aws_eks_cluster.this.version}';

describe('the lookup of an image release', () => {
  test.each([
    ['names a minor', lookup('1.31')],
    ["takes the cluster's", lookup(FROM_CLUSTER)],
  ])('moves with the control plane if it %s', async (_, source) => {
    const text = cluster() + source + nodeGroup(FOLLOWS + RELEASE);
    const plan = await planMain(text, '1.32');
    expect(plan.written).toEqual({ 'main.tf': text.replaceAll('1.31', '1.32') });
    expect(reasons(plan)).not.toContain('image release');
  });

  test.each([
    ['names a minor', lookup('1.31') + nodeGroup(`  version = "1.31"\n${RELEASE}`)],
    [
      "shares the group's text",
      `locals {\n  nodes = "1.31"\n}\n${lookup('${local.nodes}')}${nodeGroup(`  version = local.nodes\n${RELEASE}`)}`,
    ],
  ])('moves with a group that has a version of its own if it %s', async (_, nodes) => {
    const text = cluster('"1.32"') + nodes;
    expect((await planMain(text, '1.32')).written).toEqual({ 'main.tf': text.replaceAll('1.31', '1.32') });
  });

  test('is listed if no group is known to use it', async () => {
    const plan = await planMain(cluster() + lookup('1.31'), '1.32');
    expect(plan.written).toEqual({ 'main.tf': cluster('"1.32"') + lookup('1.31') });
    expect(reasons(plan)).toContain('It looks up an image for 1.31');
  });

  test('stops the control plane if it would find nothing, even when the version is a default', async () => {
    const text = `variable "v" {\n  default = "1.32"\n}\n${cluster('var.v')}${lookup('${var.v}', 'amazon-linux-2')}`;
    const plan = await planMain(text, '1.33');
    expect(plan.written).toEqual({});
    expect(outline(plan)[0]).toContain('EKS has no Amazon Linux 2 image for Kubernetes 1.33');
  });
});

describe('a group that is pinned to a release', () => {
  test('and has no version must catch up before the next minor', async () => {
    const plan = await planMain(cluster() + nodeGroup('  release_version = "1.31.7-20250620"'), '1.33');
    expect(outline(plan).slice(0, 3)).toEqual([
      '1.32 control-plane: Upgrade the control plane from 1.31 to 1.32',
      '1.32 nodes: Pin the node group `workers` to an image release for 1.32 (by hand)',
      '1.33 control-plane: Upgrade the control plane from 1.32 to 1.33',
    ]);
  });

  test('of Bottlerocket is listed', async () => {
    const plan = await planMain(cluster() + nodeGroup(`${FOLLOWS}  release_version = "1.20.0-fcf71a47"`), '1.32');
    expect(reasons(plan)).toContain('It is pinned to an image release');
  });
});

describe('a node class', () => {
  const planClass = (terms: string) =>
    planMain(
      cluster('"1.32"') +
        manifest(
          'class',
          `apiVersion: karpenter.k8s.aws/v1\nkind: EC2NodeClass\nmetadata: { name: web }\nspec:\n  amiSelectorTerms: [${terms}]`,
        ),
      '1.33',
    );
  const STEP = 'Give the node class `web` images for 1.33 (by hand)';
  const CONTROL_PLANE = '1.33 control-plane: Upgrade the control plane from 1.32 to 1.33';

  test.each([
    '{ alias: al2023@v20250212 }',
    `{ name: "amazon-eks-node-${FROM_CLUSTER}-*" }`,
    `{ name: "amazon-eks-node-al2023-x86_64-standard-${FROM_CLUSTER}-v20250212" }`,
  ])('stops the control plane if %s would find no image', async (terms) => {
    expect(outline(await planClass(terms))).toEqual([`1.33 prepare: ${STEP}`, CONTROL_PLANE]);
  });

  test('follows the control plane if it names the old minor', async () => {
    const plan = await planClass('{ name: "amazon-eks-node-al2023-x86_64-standard-1.32-*" }');
    expect(outline(plan)).toEqual([CONTROL_PLANE, `1.33 nodes: ${STEP}`]);
  });

  test.each([
    ['{ alias: al2023@latest }', false],
    [`{ name: "amazon-eks-node-${FROM_CLUSTER}-*", owner: self }`, false],
    ['{ alias: al2023@v20250519 }', true],
    ['{ alias: bottlerocket@v1.20.0 }', true],
    ['{ name: "web-1.32-*" }, { id: ami-0123 }', true],
  ])('with %s needs no step', async (terms, isListed) => {
    const plan = await planClass(terms);
    expect(outline(plan)).toEqual([CONTROL_PLANE]);
    expect(reasons(plan).includes('selects fixed images')).toBe(isListed);
  });
});
