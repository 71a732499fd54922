import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { sourceId } from '../../scripts/catalog/source.ts';
import { CHART_SOURCES } from '../../scripts/catalog/sources.ts';
import { openCatalog } from '../../src/catalog/catalog.ts';
import { fromPlain } from '../../src/value/access.ts';
import { NO_FILES } from '../support/charts.ts';

const EKS = 'https://aws.github.io/eks-charts';
const LBC = 'aws-load-balancer-controller';
const EFS = 'https://kubernetes-sigs.github.io/aws-efs-csi-driver';
const METRICS = 'https://kubernetes-sigs.github.io/metrics-server';
const KARPENTER = 'oci://public.ecr.aws/karpenter';
const BUCKET = 'https://kubernetes-charts.storage.googleapis.com';
const ARCHIVE = 'https://charts.helm.sh/stable';

const catalog = openCatalog({
  mirrors: { 'https://Charts.example.com/eks/': EKS, 'oci://registry.example.com/karpenter': KARPENTER },
});
const resolve = (repository, chart, version?) => catalog.resolve({ ...NO_FILES, repository, chart, version });
const summary = ({ version }) => [version.kind, ...version.releases.map((release) => release.version)].join(' ');

describe('which chart is meant', () => {
  test.each([
    [`${EKS}/`, LBC, '1.5.5'],
    ['HTTPS://AWS.github.io:443//eks-charts', LBC, '1.5.5'],
    ['http://aws.github.io/eks-charts', LBC, '1.5.5'],
    ['https://charts.example.com/eks', LBC, ' 1.5.5 '],
    [undefined, `${EKS}/${LBC}-1.5.5.tgz`, undefined],
    ['', `${KARPENTER}/karpenter`, '1.0.6'],
    [undefined, `${KARPENTER}/karpenter:1.0.6`, undefined],
    ['oci://public.ecr.aws', 'karpenter/karpenter', '1.0.6'],
    ['oci://registry.example.com/karpenter', 'karpenter', 'v1.0.6'],
    [undefined, 'https://charts.jetstack.io/charts/cert-manager-v1.14.4.tgz', '0.0.1'],
    [
      undefined,
      'https://github.com/vmware-tanzu/helm-charts/releases/download/velero-7.0.0/velero-7.0.0.tgz',
      undefined,
    ],
    ['https://grafana.github.io/helm-charts', 'grafana', '8.5.1'],
  ])('%s %s %s is known', (repository, chart, version) => {
    const resolution = resolve(repository, chart, version);
    expect(resolution).toMatchObject({ source: 'catalog', version: { kind: 'exact' } });
    expect([resolution.addressFault, resolution.unchecked]).toEqual([undefined, undefined]);
  });

  test.each([
    ['https://charts.bitnami.com/bitnami', 'cert-manager'],
    ['https://aws.github.io/EKS-charts', LBC],
    [`${EKS}.example.com`, LBC],
    [EKS, 'constructor'],
    [EKS, 'karpenter'],
    [undefined, `eks/${LBC}`],
    ['eks', LBC],
    [ARCHIVE, 'external-dns'],
    ['oci://registry.example.com/charts/app', 'app'],
    [undefined, `https://example.com/${LBC}-1.5.5.tgz`],
  ])('%s %s is not known by its name alone', (repository, chart) => {
    const resolution = resolve(repository, chart, '1.15.0');
    expect(resolution).toMatchObject({ source: 'none', unchecked: expect.any(String) });
    expect([resolution.chart, resolution.addressFault]).toEqual([undefined, undefined]);
  });

  test('credentials in a URL are never repeated', () => {
    expect(resolve('https://me:hunter2@example.com/x?key=hunter2', 'app').unchecked).not.toContain('hunter2');
  });
});

describe('versions', () => {
  test.each([
    [EKS, LBC, 'v1.5.5', 'exact 1.5.5'],
    [EKS, LBC, '~> 1.6', 'range 1.6.0 1.6.1 1.6.2'],
    [EKS, LBC, undefined, 'unpinned'],
    [EKS, LBC, '', 'unpinned'],
    [EKS, LBC, null, 'unknown'],
    [EKS, LBC, 'v2.5.4', 'app-version 1.5.5'],
    [EKS, LBC, '2.5.4', 'app-version 1.5.5'],
    [EKS, LBC, '2.99.0', 'absent'],
    [EKS, LBC, '~> 2.5', 'absent'],
    [EKS, LBC, '1.5.99', 'unlisted'],
    [EKS, LBC, '1.99.0', 'absent'],
    [EKS, LBC, '3.99.0', 'unlisted'],
    [EKS, LBC, '99.0.0', 'unlisted'],
    [EKS, LBC, '1.5.0-rc.9', 'unlisted'],
    [EKS, LBC, 'latest', 'unlisted'],
    [EKS, 'aws-for-fluent-bit', '2.21.5', 'app-version'],
    [EFS, 'aws-efs-csi-driver', '2.1.4', 'exact 2.1.4'],
    [KARPENTER, 'karpenter', 'v0.32.1', 'exact v0.32.1'],
    [KARPENTER, 'karpenter', '0.32.1', 'misspelt v0.32.1'],
    [KARPENTER, 'karpenter', 'v1.0.6', 'misspelt 1.0.6'],
    [KARPENTER, 'karpenter', '0.37', 'misspelt 0.37.8'],
    [KARPENTER, 'karpenter', '~0.32', 'misspelt v0.32.10'],
    [KARPENTER, 'karpenter', 'v0.16.3', 'exact 0.16.3'],
    [KARPENTER, 'karpenter', '0-5bdf9c3', 'unlisted'],
    [undefined, `${KARPENTER}/karpenter@sha256:abc`, undefined, 'unknown'],
    ['https://charts.karpenter.sh', 'karpenter', '>= 0.16.2', 'range 0.16.2 0.16.3'],
    ['oci://quay.io/jetstack/charts', 'cert-manager', '1.18.2', 'exact v1.18.2'],
    ['https://prometheus-community.github.io/helm-charts', 'prometheus', '10.4.0', 'unlisted'],
  ])('%s %s %s is %s', (repository, chart, version, expected) => {
    const resolution = resolve(repository, chart, version);
    expect(expected === 'app-version' ? resolution.version.kind : summary(resolution)).toBe(expected);
    expect(resolution.unchecked === undefined).toBe(resolution.version.releases.length > 0);
    expect(resolution.addressFault).toBeUndefined();
  });
});

describe('faulty addresses', () => {
  test.each([
    [BUCKET, 'metrics-server', '3.13.0', 'retired', METRICS, 'exact 3.13.0'],
    [`${BUCKET}/`, 'metrics-server', '2.11.4', 'retired', ARCHIVE, undefined],
    [BUCKET, 'metrics-server', undefined, 'retired', undefined, undefined],
    [BUCKET, 'metrics-server', '3.99.0', 'retired', undefined, undefined],
    [BUCKET, 'external-dns', '1.15.0', 'retired', undefined, undefined],
    [BUCKET, 'nginx-ingress', '1.41.3', 'retired', ARCHIVE, undefined],
    [ARCHIVE, 'metrics-server', '3.13.0', 'moved', METRICS, 'exact 3.13.0'],
    ['https://charts.karpenter.sh', 'karpenter', '1.0.6', 'moved', KARPENTER, 'exact 1.0.6'],
    ['https://charts.karpenter.sh', 'karpenter', '0.32.1', 'moved', KARPENTER, 'misspelt v0.32.1'],
    ['https://charts.karpenter.sh', 'karpenter', '99.0.0', 'moved', KARPENTER, 'unlisted'],
    [EKS, 'aws-node-termination-handler', '0.27.0', 'moved', 'oci://public.ecr.aws/aws-ec2/helm', 'exact 0.27.0'],
    ['public.ecr.aws/karpenter', 'karpenter', '1.0.6', 'missing-oci-scheme', KARPENTER, 'exact 1.0.6'],
    ['public.ecr.aws/karpenter/karpenter', 'karpenter', '1.0.6', 'missing-oci-scheme', KARPENTER, 'exact 1.0.6'],
    ['https://public.ecr.aws/karpenter', 'karpenter', '1.0.6', 'missing-oci-scheme', KARPENTER, 'exact 1.0.6'],
    ['ghcr.io/acme/charts', 'app', '1.0.0', 'missing-oci-scheme', 'oci://ghcr.io/acme/charts', undefined],
    [undefined, 'public.ecr.aws/karpenter/karpenter', '1.0.6', 'missing-oci-scheme', undefined, 'exact 1.0.6'],
    [`${KARPENTER}/karpenter`, 'karpenter', '1.0.6', 'repeated-chart-name', KARPENTER, 'exact 1.0.6'],
    [KARPENTER, 'karpenter/karpenter', '1.0.6', 'repeated-chart-name', undefined, 'exact 1.0.6'],
    [
      'https://raw.githubusercontent.com/kubernetes-sigs/secrets-store-csi-driver/master/charts',
      'secrets-store-csi-driver',
      '1.0.0',
      'retired',
      'https://kubernetes-sigs.github.io/secrets-store-csi-driver/charts',
      'exact 1.0.0',
    ],
  ])('%s %s %s is %s', (repository, chart, version, kind, working, meant) => {
    const resolution = resolve(repository, chart, version);
    expect(resolution.addressFault).toEqual({ kind, repository: working });
    expect(resolution.chart && summary(resolution)).toBe(meant);
  });
});

describe('the data', () => {
  const knowledgeOf = (...request: [string, string, string]) => resolve(...request).version.releases[0].knowledge();

  test('holds every chart of the source list, with its newest version analysed', () => {
    expect(catalog.chartIds().toSorted()).toEqual(CHART_SOURCES.map(sourceId).toSorted());
    const lacking = catalog.chartIds().filter((id) => !catalog.chartNamed(id).releases.at(-1).knowledge());
    expect(lacking).toEqual([]);
  });

  test('holds the charts in under 5 MB, compressed', () => {
    const paths = ['catalog/charts', 'catalog/manifests'].flatMap((folder) =>
      readdirSync(folder).map((file) => `${folder}/${file}`),
    );
    const sizes = paths.map((path) => gzipSync(readFileSync(path), { level: 1 }).length);
    expect(sizes.reduce((total, size) => total + size)).toBeLessThan(5_000_000);
  });

  test('tells two charts apart by what they read', () => {
    expect(knowledgeOf(EKS, LBC, '1.5.5').hasNoEffect(['controller', 'nodeSelector'])).toBe(true);
    expect(knowledgeOf(EFS, 'aws-efs-csi-driver', '3.0.0').hasNoEffect(['controller', 'nodeSelector'])).toBe(false);
  });

  test.each([[['tolerations']], [['node', 'tolerateAllTaints']], [['controller', 'env', 0, 'name']], [['invented']]])(
    'the releases of a run agree on %j',
    (path) => {
      const chart = catalog.chartNamed('aws-ebs-csi-driver');
      const runs = chart.groupReleasesByPath(path);
      const verdictsOf = (run) => new Set(run.map((release) => release.knowledge()?.hasNoEffect(path)));
      expect(runs.flat()).toEqual(chart.releases);
      expect(runs.length).toBeLessThan(chart.releases.length / 4);
      expect(runs.filter((run) => verdictsOf(run).size > 1)).toEqual([]);
    },
  );

  test('counts as read what templates added at packaging read', () => {
    const knowledge = knowledgeOf('https://charts.jetstack.io', 'cert-manager', 'v1.14.4');
    expect(knowledge.keys()).toContainEqual(expect.objectContaining({ path: ['installCRDs'], read: true }));
  });

  test('knows a managed add-on build by build', () => {
    const release = (name, version) => catalog.addon(name).releases.find((item) => item.version === version);
    expect(release('aws-ebs-csi-driver', 'v1.48.0-eksbuild.1').kubernetes.at(-1)).toBe('1.33');
    expect(release('aws-ebs-csi-driver', 'v1.48.0-eksbuild.2').kubernetes).toContain('1.34');
    const schema = release('vpc-cni', 'v1.19.2-eksbuild.1').schema();
    expect(schema.violations(fromPlain({ env: { ENABLE_PREFIX_DELEGATION: true, WARM_PREFIX_TARGET: '1' } }))).toEqual([
      { path: ['env', 'ENABLE_PREFIX_DELEGATION'], problem: 'type', expected: ['string'] },
    ]);
    expect(catalog.addon('__proto__')).toBeUndefined();
  });
});

test('the search for a key in a chart answers alike before and after many other keys', () => {
  const fresh = openCatalog({});
  const mayName = (key: string): boolean => fresh.chartMayNameKey('metrics-server', key);
  expect(['replicas', 'replica'].map(mayName)).toEqual([true, false]);
  expect(Array.from({ length: 50 }, (_, n) => `unheardOf${n}`).filter(mayName)).toEqual([]);
  expect(['nodeSelector', 'nodeSelect', 'a"b'].map(mayName)).toEqual([true, false, false]);
});
