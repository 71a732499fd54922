import { describe, expect, jest, test } from '@jest/globals';
import { scanFiles } from '../../support/scan.ts';
import {
  chart,
  cluster,
  managedAddon,
  manifest,
  nodeGroup,
  outline,
  planFiles,
  writeStages,
} from '../../support/upgrade-plans.ts';

jest.setTimeout(60_000);

const KARPENTER = 'oci://public.ecr.aws/karpenter';
const karpenter = (version: string, values = 'settings = { clusterName = "main" }') =>
  chart(KARPENTER, 'karpenter', version, `  values     = [yamlencode({ ${values} })]\n`);
const certManager = (version: string) => chart('https://charts.jetstack.io', 'cert-manager', version);
const autoscaler = (version: string, image = '') =>
  chart(
    'https://kubernetes.github.io/autoscaler',
    'cluster-autoscaler',
    version,
    `  values     = [yamlencode({ autoDiscovery = { clusterName = "main" }${image} })]\n`,
  );
const kubeProxy = (version = '"v1.31.0-eksbuild.2"') => managedAddon('kube-proxy', version);
const nodePool = (apiVersion: string) =>
  manifest('pool', `apiVersion: karpenter.sh/${apiVersion}\nkind: NodePool\nmetadata: { name: pool }`);

const planMain = (text: string, to: string) => planFiles({ 'main.tf': text }, to);

describe('the order of the stages', () => {
  const main = cluster() + nodeGroup('  version         = "1.31"') + kubeProxy() + karpenter('"1.1.2"');

  test('is prepare, control plane, nodes and follow, for each minor', async () => {
    const plan = await planMain(main, '1.33');
    expect(plan.stages.map(({ kubernetes, phase, next }) => [kubernetes, phase, next])).toEqual(
      ['1.32', '1.33'].flatMap((minor) =>
        ['prepare', 'control-plane', 'nodes', 'follow'].map((phase) => [
          minor,
          phase,
          minor === '1.32' && phase === 'prepare',
        ]),
      ),
    );
    expect(plan.written).toEqual({ 'main.tf': main.replace('1.1.2', '1.2.0') });
    expect(plan.parts.find(({ name }) => name === 'karpenter')?.minors).toEqual([
      { kubernetes: '1.32', status: 'change', version: '1.2.0' },
      { kubernetes: '1.33', status: 'change', version: '1.5.0' },
    ]);
  });

  test('is what writing one stage at a time does, and no stage brings an error', async () => {
    const states = await writeStages({ 'main.tf': main }, '1.32');
    expect(states).toHaveLength(4);
    for (const [index, files] of states.entries()) {
      const { findings } = await scanFiles(files, { base: states[index - 1] ?? { 'main.tf': main } });
      expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
    }
    expect(states[3]['main.tf']).not.toContain('1.31');
    expect((await planFiles(states[3], '1.32')).stages).toEqual([]);
  });

  test('has no stage for nodes that follow the cluster, and says that they roll', async () => {
    const plan = await planMain(cluster() + nodeGroup('  version = aws_eks_cluster.this.version'), '1.32');
    expect(outline(plan)).toEqual(['1.32 control-plane: Upgrade the control plane from 1.31 to 1.32']);
    expect(plan.stages[0].steps[0].why).toContain("`workers` follow the cluster's version, so they roll");
  });

  test('raises what a control plane that is already there has left behind', async () => {
    expect(outline(await planMain(cluster('"1.32"') + karpenter('"1.1.1"'), '1.32'))).toEqual([
      '1.32 follow: Raise the `karpenter` chart from 1.1.1 to 1.2.0',
    ]);
  });
});

describe("the cluster's version", () => {
  const variable = (body = '') => `variable "kubernetes" {\n${body}}\n${cluster('var.kubernetes')}`;

  test.each([
    ['a local', { 'main.tf': `locals {\n  kubernetes = "1.29"\n}\n${cluster('local.kubernetes')}` }, 'main.tf'],
    ['a default', { 'main.tf': variable('  default = "1.29"\n') }, 'main.tf'],
    ['a var file', { 'main.tf': variable(), 'terraform.tfvars': 'kubernetes = "1.29"\r\n' }, 'terraform.tfvars'],
    [
      'a JSON var file',
      { 'main.tf': variable(), 'a.auto.tfvars.json': '{ "kubernetes": "1.29" }' },
      'a.auto.tfvars.json',
    ],
    [
      'a module input',
      { 'eks/main.tf': variable(), 'main.tf': 'module "eks" {\n  source     = "./eks"\n  kubernetes = "1.29"\n}\n' },
      'main.tf',
    ],
    [
      "Terragrunt's inputs",
      {
        'eks/main.tf': variable(),
        'live/terragrunt.hcl': 'terraform {\n  source = "../eks"\n}\ninputs = {\n  kubernetes = "1.29"\n}\n',
      },
      'live/terragrunt.hcl',
    ],
  ])('is changed in %s', async (_, files, file) => {
    expect((await planFiles(files, '1.31')).written).toEqual({ [file]: files[file].replace('1.29', '1.30') });
  });

  test('gets quotes, without which 1.30 would be 1.3', async () => {
    expect((await planMain(cluster('1.29'), '1.30')).written).toEqual({ 'main.tf': cluster('"1.30"') });
  });

  test.each([
    ['its variable is a number', variable('  type    = number\n  default = 1.29\n'), 'would not give it that version'],
    [
      'a validation refuses the new one',
      variable('  default = "1.29"\n  validation {\n    condition = can(regex("^1\\\\.2", var.kubernetes))\n  }\n'),
      'Let the validation of `var.kubernetes` accept',
    ],
    [
      'Terraform ignores it',
      cluster('"1.29"', '  lifecycle {\n    ignore_changes = [version]\n  }\n'),
      'ignore_changes',
    ],
    ['the workspace picks it', cluster('{ dev = "1.29", prod = "1.28" }[terraform.workspace]'), 'for each workspace'],
    ['it is unknown', variable(), '`var.kubernetes` has no value in view'],
    [
      'nodes that follow it are pinned to an image release',
      cluster('"1.29"') + nodeGroup('  version = aws_eks_cluster.this.version\n  release_version = "1.29.3-20240531"'),
      'Pin the node group `workers` to an image release for 1.30',
    ],
    [
      "the cluster's name is made from it",
      variable('  default = "1.29"\n').replace('"main"', '"main-${replace(var.kubernetes, ".", "-")}"'),
      'would destroy it and create another',
    ],
    [
      'it is a default, and makes an add-on version that does not exist',
      variable('  default = "1.29"\n') + kubeProxy('"v${var.kubernetes}.1-eksbuild.2"'),
      'EKS does not offer `v1.30.1-eksbuild.2`',
    ],
    [
      'a map has no entry for the new one',
      variable('  default = "1.29"\n') + kubeProxy('{ "1.29" = "v1.29.0-eksbuild.1" }[var.kubernetes]'),
      'add the new entry first',
    ],
  ])('is left to a person if %s', async (_, text, expected) => {
    const plan = await planMain(text, '1.30');
    expect(plan.written).toEqual({});
    expect(JSON.stringify(plan.stages[0].steps)).toContain(expected);
  });

  test.each([
    ['1.30', 'already runs 1.31, so 1.30 would be a downgrade'],
    ['1.99', 'is newer than the catalog'],
    ['latest', '`latest` is not a version to upgrade to'],
    ['1.3', 'write it in quotes'],
  ])('cannot go to %s', async (to, message) => {
    await expect(planMain(cluster(), to)).rejects.toThrow(message);
  });

  test('is not asked of a module that nothing calls', async () => {
    const plan = await planFiles({ 'modules/eks/main.tf': variable() }, '1.33');
    expect(plan.stages).toEqual([]);
    expect(plan.unchecked[0].reason).toContain('leaves its version to its callers');
  });

  test('must be somewhere', async () => {
    await expect(planMain(certManager('"v1.16.1"'), '1.33')).rejects.toThrow('There is no cluster to upgrade');
  });
});

describe('a managed add-on', () => {
  test('goes to the oldest version that EKS offers on both sides', async () => {
    const plan = await planMain(cluster('"1.28"') + managedAddon('coredns', '"v1.9.3-eksbuild.2"'), '1.29');
    expect(outline(plan)[0]).toMatch(
      /^1.29 prepare: Raise the `coredns` add-on from `v1.9.3-eksbuild.2` to `v1\.\S+`$/,
    );
    const { findings } = await scanFiles(plan.written);
    expect(findings.filter(({ rule }) => rule === 'addon-version')).toEqual([]);
  });

  test('takes one minor at a time if EKS insists on that', async () => {
    const plan = await planMain(cluster('"1.29"') + managedAddon('vpc-cni', '"v1.13.4-eksbuild.1"'), '1.30');
    expect(outline(plan).map((step) => /to `(v1\.\d+)/.exec(step)?.[1])).toEqual([
      'v1.14',
      'v1.15',
      'v1.16',
      undefined,
    ]);
  });

  test("is listed if it works, but is older than EKS's default", async () => {
    const plan = await planMain(cluster() + managedAddon('coredns', '"v1.11.1-eksbuild.4"'), '1.32');
    expect(outline(plan)).toHaveLength(1);
    expect(plan.unchecked).toContainEqual({
      address: 'aws_eks_addon.coredns',
      reason: expect.stringMatching(/a new cluster gets `v1\.11\.[2-9]/),
    });
  });

  test('is left alone if its version may be newer than the catalog', async () => {
    const plan = await planMain(cluster() + managedAddon('coredns', '"v1.99.0-eksbuild.1"'), '1.32');
    expect(outline(plan)).toHaveLength(1);
    expect(plan.unchecked).toContainEqual({
      address: 'aws_eks_addon.coredns',
      reason: 'Its version is not in the catalog.',
    });
  });
});

describe('a chart', () => {
  test('stops at each minor if its project asks for that, in the style of the source', async () => {
    const text = `${cluster('"1.32"') + certManager('"v${local.release}"')}\nlocals {\n  release = "1.15.1"\n}\n`;
    const plan = await planMain(text, '1.33');
    expect(outline(plan).slice(0, 2)).toEqual([
      expect.stringMatching(/from v1.15.1 to v1.16.\d+$/),
      expect.stringMatching(/from v1.16.\d+ to v1.17.\d+$/),
    ]);
    expect(plan.written['main.tf']).toMatch(/"v\$\{local.release\}"[^]*release = "1.16.\d+"/);
  });

  test('waits for a person at a stop that needs one, and the plan goes on behind it', async () => {
    const plan = await planMain(cluster('"1.30"') + karpenter('"0.37.7"') + nodePool('v1beta1'), '1.32');
    expect(plan.written).toEqual({});
    expect(outline(plan).slice(0, 3)).toEqual([
      '1.31 prepare: Raise the `karpenter` chart from 0.37.7 to 1.0.14 (by hand)',
      '1.31 control-plane: Upgrade the control plane from 1.30 to 1.31',
      expect.stringMatching(/^1.32 prepare: Move .*NodePool.* to `karpenter.sh\/v1` \(by hand\)$/),
    ]);
    expect(plan.stages[0].steps[0].why).toContain('v1 migration guide');
  });

  test('leaves a stop once the objects in view have left its API version', async () => {
    const before = cluster() + karpenter('"1.0.6"');
    expect((await planMain(before, '1.32')).written).toEqual({});
    expect((await planMain(before + nodePool('v1'), '1.32')).written['main.tf']).toContain('"1.2.0"');
  });

  test("passes through Karpenter's patch that migrates the stored objects", async () => {
    const plan = await planMain(cluster() + karpenter('"1.0.5"') + nodePool('v1'), '1.32');
    expect(outline(plan).slice(0, 2)).toEqual([
      '1.32 prepare: Raise the `karpenter` chart from 1.0.5 to 1.0.14',
      '1.32 prepare: Raise the `karpenter` chart from 1.0.14 to 1.2.0',
    ]);
  });

  test('leaves a new major version of the program to a person', async () => {
    const plan = await planMain(
      cluster() + chart('https://argoproj.github.io/argo-helm', 'argo-cd', '"7.9.1"'),
      '1.32',
    );
    expect(plan.written).toEqual({});
    expect(plan.stages[0].steps[0].why).toContain('a new major version of the program');
  });

  test('with a range waits for a person if the range ends too early', async () => {
    expect(outline(await planMain(cluster() + karpenter('"~1.1.0"'), '1.32'))[0]).toBe(
      '1.32 prepare: Let the range of the `karpenter` chart reach 1.2.0 (by hand)',
    );
    expect(outline(await planMain(cluster() + karpenter('"^1.1.0"'), '1.32'))).toHaveLength(1);
  });

  test('is listed and not raised if Terraform ignores its version', async () => {
    const ignored = chart(KARPENTER, 'karpenter', '"1.1.2"', '  lifecycle {\n    ignore_changes = [version]\n  }\n');
    const plan = await planMain(cluster() + ignored, '1.32');
    expect(outline(plan)).toHaveLength(1);
    expect(plan.unchecked.at(-1).reason).toContain('`ignore_changes`');
  });

  test('names the others that share its text, and is not raised if its name does', async () => {
    const shared = `${cluster('"1.32"') + certManager('local.v')}\nlocals {\n  v = "v1.16.1"\n}\n`;
    const plan = await planMain(shared + chart('https://charts.example.com', 'issuers', 'local.v'), '1.33');
    expect(plan.stages[0].steps[0].why).toContain('also changes the version of `issuers`');
    const named = shared.replace('name       = "cert-manager"', 'name       = "certs-${local.v}"');
    expect((await planMain(named, '1.33')).written).toEqual({});
  });

  test('takes the release of its CRDs and its image tag along', async () => {
    const values = 'settings = { clusterName = "main" }, controller = { image = { tag = "1.1.2" } }';
    const text = cluster() + karpenter('"1.1.2"', values) + chart(KARPENTER, 'karpenter-crd', '"1.1.2"');
    expect((await planMain(text, '1.32')).written).toEqual({ 'main.tf': text.replaceAll('1.1.2', '1.2.0') });
  });

  test('brings the values that the new version has renamed', async () => {
    const values = 'settings = { aws = { clusterName = "main" } }';
    const text = cluster('"1.28"') + karpenter('"v0.32.10"', values) + nodePool('v1beta1');
    const plan = await planMain(text, '1.29');
    expect(plan.written['main.tf']).toContain('settings = { clusterName = "main" }');
    expect(plan.stages[0].steps[0].fix?.effect).toContain('The new version also needs this');
  });

  test('is not written if it would bring a fault that has no fix', async () => {
    const values = 'settings = { clusterName = "main", assumeRoleARN = "arn:aws:iam::1:role/a" }';
    const plan = await planMain(cluster('"1.30"') + karpenter('"0.37.7"', values), '1.31');
    expect(plan.written).toEqual({});
    expect(outline(plan)[0]).toMatch(/Resolve what the change would cause: `settings.assumeRoleARN`.*\(by hand\)$/);
  });

  test('that runs on one minor follows the control plane, with the chart that its image needs', async () => {
    const plan = await planMain(cluster('"1.32"') + autoscaler('"9.45.0"', ', image = { tag = "v1.32.0" }'), '1.33');
    expect(outline(plan)).toEqual([
      '1.33 control-plane: Upgrade the control plane from 1.32 to 1.33',
      '1.33 follow: Raise the `cluster-autoscaler` chart from 9.45.0 to 9.46.3',
      expect.stringMatching(/^1.33 follow: Raise the image of `cluster-autoscaler` to 1.33.\d+$/),
    ]);
    expect(outline(await planMain(cluster('"1.32"') + autoscaler('"9.45.0"'), '1.33'))[1]).toBe(
      '1.33 follow: Raise the `cluster-autoscaler` chart from 9.45.0 to 9.47.0',
    );
  });

  test("gets a version of its own where it has a module's default", async () => {
    const blueprints = `
module "addons" {
  source  = "aws-ia/eks-blueprints-addons/aws"
  version = "1.22.0"

  cluster_name        = aws_eks_cluster.this.name
  enable_cert_manager = true
}
`;
    const plan = await planMain(cluster() + blueprints, '1.32');
    expect(plan.written['main.tf']).toMatch(/cert_manager = \{\s+chart_version = "v1.15.\d+"/);
  });
});

describe('an object or an image family that the next minor lacks', () => {
  test('is converted first if that is safe', async () => {
    const yaml = (version: string) =>
      `apiVersion: policy/${version}\nkind: PodDisruptionBudget\nmetadata: { name: web }\nspec:\n  minAvailable: 1\n  selector: { matchLabels: { app: web } }\n`;
    const files = { 'main.tf': cluster('"1.24"'), 'apps/pdb.yaml': yaml('v1beta1'), ...fluxRoot('apps') };
    const plan = await planFiles(files, '1.25');
    expect(plan.written).toEqual({ 'apps/pdb.yaml': yaml('v1') });
  });

  test('is a step for a person, which blocks the stages behind it', async () => {
    const text = cluster('"1.32"') + nodeGroup('  ami_type = "AL2_x86_64"\n  version = aws_eks_cluster.this.version');
    const plan = await planMain(text, '1.33');
    expect(outline(plan)).toEqual([
      '1.33 prepare: Move the node group `workers` off Amazon Linux 2 (by hand)',
      '1.33 control-plane: Upgrade the control plane from 1.32 to 1.33',
    ]);
    expect(plan.written).toEqual({});
  });
});

const fluxRoot = (path: string, name = 'main') => ({
  [`clusters/${name}/apps.yaml`]: `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: { name: apps, namespace: flux-system }
spec:
  interval: 10m
  prune: true
  path: ./${path}
  sourceRef: { kind: GitRepository, name: flux-system }
`,
});

const helmRelease = (version: string) => `apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: { name: jetstack, namespace: flux-system }
spec: { interval: 1h, url: 'https://charts.jetstack.io' }
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: { name: cert-manager, namespace: flux-system }
spec:
  interval: 1h
  chart:
    spec:
      chart: cert-manager
      version: ${version} # pinned
      sourceRef: { kind: HelmRepository, name: jetstack }
`;

describe('several clusters', () => {
  const call = (inputs: string) => `module "eks" {\n  source = "../eks"\n${inputs}}\n`;
  const environments = (module: string, dev: string, prod: string) => ({
    'eks/main.tf': `variable "kubernetes" {}\n${cluster('var.kubernetes')}${module}`,
    'dev/main.tf': call(`  kubernetes = "${dev}"\n`),
    'prod/main.tf': call(`  kubernetes = "${prod}"\n`),
  });

  test('each get the releases of their own environment from a GitOps tree', async () => {
    const files = {
      'infra/staging/main.tf': cluster('"1.32"'),
      'infra/production/main.tf': cluster('"1.31"'),
      'apps/staging/cert-manager.yaml': helmRelease('v1.16.1'),
      'apps/production/cert-manager.yaml': helmRelease('v1.16.1'),
      ...fluxRoot('apps/staging', 'staging'),
      ...fluxRoot('apps/production', 'production'),
    };
    expect((await planFiles(files, '1.33')).written).toEqual({
      'infra/production/main.tf': cluster('"1.32"'),
      'apps/staging/cert-manager.yaml': expect.stringMatching(/version: v1.17.\d+ # pinned/),
    });
  });

  test('get the add-ons of the nearest root, but not those for another platform', async () => {
    const files = {
      'live/a/eks/main.tf': cluster('"1.32"'),
      'live/a/addons/main.tf': certManager('"v1.16.1"'),
      'live/a/azure/main.tf': certManager('"v1.16.1"'),
      'live/b/eks/main.tf': cluster('"1.33"'),
      'shared/main.tf': certManager('"v1.16.1"'),
    };
    const plan = await planFiles(files, '1.33');
    expect(Object.keys(plan.written)).toEqual(['live/a/addons/main.tf']);
    expect(JSON.stringify(plan.unchecked)).toMatch(
      /`live\/a\/addons` names no cluster.*`shared` may be on this cluster/,
    );
  });

  describe('that an add-on may be on', () => {
    const files = (version: string) => ({
      'live/a/main.tf': cluster(),
      'live/b/main.tf': cluster(),
      'shared/main.tf': karpenter(version),
    });

    test('wait for it if it would stop working', async () => {
      const plan = await planFiles(files('"1.1.1"'), '1.32');
      expect(plan.written).toEqual({});
      expect(outline(plan)[0]).toBe('1.32 prepare: Raise `karpenter` in `shared`, or name its cluster (by hand)');
    });

    test('are told if it would be unsupported', async () => {
      const plan = await planFiles(files('"1.1.2"'), '1.32');
      expect(plan.stages[0].steps[0].why).toContain('not supported on 1.32: `karpenter` in `shared`');
    });

    test('get it planned if they share their version', async () => {
      const shared = { 'eks/main.tf': cluster(), 'a/main.tf': call(''), 'b/main.tf': call('') };
      const plan = await planFiles({ ...shared, 'shared/main.tf': karpenter('"1.1.2"') }, '1.32');
      expect(plan.written).toEqual({ 'shared/main.tf': karpenter('"1.2.0"') });
    });
  });

  test('share a bump that suits them all', async () => {
    const plan = await planFiles(environments(certManager('"v1.16.1"'), '1.32', '1.30'), '1.33', { paths: ['dev'] });
    expect(Object.keys(plan.written)).toEqual(['eks/main.tf']);
  });

  test('are told how to split one that does not', async () => {
    const plan = await planFiles(environments(certManager('"v1.16.1"'), '1.32', '1.28'), '1.33', { paths: ['dev'] });
    expect(plan.written).toEqual({});
    expect(plan.stages[0].steps[0].why).toMatch(/`prod` \(on 1.28\).*Split it/);
  });

  describe('that a variable chooses between', () => {
    const choice = (prod: string, dev: string) => `var.env == "prod" ? "${prod}" : "${dev}"`;
    const main = `variable "env" {\n  default = "dev"\n}\n${cluster(choice('1.30', '1.31'))}`;

    test('hold back a shared version that does not suit the other', async () => {
      const plan = await planMain(main + kubeProxy('"v1.30.0-eksbuild.3"'), '1.31');
      expect(plan.written).toEqual({});
      expect(plan.stages[0].steps[0].why).toContain('puts the cluster on 1.30');
    });

    test('do not hold back a version that is chosen too', async () => {
      const plan = await planMain(main + kubeProxy(choice('v1.30.0-eksbuild.3', 'v1.30.0-eksbuild.3')), '1.31');
      expect(plan.written['main.tf']).toMatch(/\? "v1.30.0-eksbuild.3" : "v1.31./);
    });

    test('are not supposed from the values that a validation allows', async () => {
      const variable = `variable "v" {\n  default = "1.31"\n  validation {\n    condition = contains(["1.30", "1.31"], var.v)\n  }\n}\n`;
      const plan = await planMain(variable + cluster('var.v') + kubeProxy('"v1.30.0-eksbuild.3"'), '1.31');
      expect(plan.written['main.tf']).toContain('"v1.31.');
    });
  });

  describe('with one text for their version', () => {
    const files = {
      'eks/main.tf': cluster('"1.32"'),
      'dev/main.tf': call(''),
      'prod/main.tf': call('') + certManager('"v1.16.1"'),
    };

    test('move together, once all are prepared', async () => {
      const states = await writeStages(files, '1.33');
      expect(states.map((state) => state['eks/main.tf'])).toEqual([cluster('"1.32"'), cluster('"1.33"')]);
    });

    test('do not move if one is outside the paths', async () => {
      const plan = await planFiles(files, '1.33', { paths: ['dev'] });
      expect(plan.written).toEqual({});
      expect(plan.stages[0].steps[0].why).toContain('Split it');
    });
  });
});

test('a chart version that does not exist is listed with that reason', async () => {
  const text = `${cluster()}
resource "helm_release" "controller" {
  name       = "controller"
  repository = "https://aws.github.io/eks-charts"
  chart      = "aws-load-balancer-controller"
  version    = "v2.7.2"
}
`;
  const { unchecked } = await planFiles({ 'main.tf': text }, '1.32');
  expect(unchecked.map(({ reason }) => reason)).toContain('It was not checked, because its chart has no such version.');
});
