// What the rules about Helm values have in common: risky keys, ignore comments, harmless keys, hints and other charts.
import { describe, expect, test } from '@jest/globals';
import { didYouMean } from '../../src/text/did-you-mean.ts';
import type { Finding } from '../../src/findings/finding.ts';
import { withoutIgnoredEdits } from '../../src/engine/ignored-text.ts';
import { applyEdits } from '../../src/text/edits.ts';
import { heredoc, release, setBlocks } from '../support/releases.ts';
import { requestFor, scanFiles } from '../support/scan.ts';

const LBC = 'aws-load-balancer-controller';
const VALUE_RULES = /^(?:helm-(?:ignored|misspelt|rejected-key|upgrade|set|kubernetes)|addon-conf|unused-ignore)/;

const ignore = (rule = 'helm-ignored-value') => `# eks-addon-doctor-ignore: ${rule}`;
const yaml = (chart: string, version: string, text: string) => release(chart, version, heredoc(text));
const sets = (chart: string, version: string, entries: object) => release(chart, version, setBlocks(entries));
const addon = (name: string, text: string) =>
  `resource "aws_eks_addon" "this" {\n  cluster_name = "shop"\n  addon_name = "${name}"\n  configuration_values = <<-YAML\n${text}\nYAML\n}\n`;

async function findingsIn(text: string, base?: string): Promise<Finding[]> {
  const { findings } = await scanFiles({ 'main.tf': text }, { base: base && { 'main.tf': base } });
  return findings.filter(({ rule }) => VALUE_RULES.test(rule));
}

async function onlyFinding(text: string, base?: string): Promise<Finding> {
  const findings = await findingsIn(text, base);
  expect(findings.map(({ title }) => title)).toHaveLength(1);
  return findings[0];
}

describe('a key that carries state or exposes something', () => {
  const SCHEME = 'controller.service.annotations.service.beta.kubernetes.io/aws-load-balancer-scheme';
  test.each([
    ['an owner id', yaml('external-dns', '1.15.0', 'txtownerid: shop'), /abandon the records/],
    ['a policy that deletes', sets('external-dns', '1.15.0', { Policy: 'sync' }), /delete DNS records/],
    ['a flag in a list', yaml('external-dns', '1.15.0', 'extraargs: [--txt-prefix=a]'), /abandon the records/],
    ['a variable', yaml('external-dns', '1.15.0', 'Env: [{ name: EXTERNAL_DNS_TXT_OWNER_ID, value: a }]'), /abandon/],
    [
      'a policy in a variable',
      yaml('external-dns', '1.15.0', 'Env: [{ name: EXTERNAL_DNS_POLICY, value: sync }]'),
      /delete/,
    ],
    ['fewer sources', yaml('external-dns', '1.15.0', 'Sources: [service]'), /deletes the records/],
    [
      'a service switched off',
      sets('ingress-nginx', '4.11.3', { 'controller.service.Enabled': false }),
      /delete the service/,
    ],
    ['snippets', sets('ingress-nginx', '4.11.3', { allowSnippetAnnotations: true }), /secrets/],
    ['a name', sets('metrics-server', '3.12.2', { fullNameOverride: 'a' }), /renames/],
    ['a key in a moved section', yaml('metrics-server', '3.12.2', 'servce:\n  port: 1\n  type: NodePort'), /expose/],
    ['an ingress', yaml('grafana', '8.6.4', 'ingres:\n  enabled: true'), /publish/],
    ["a subchart's storage", sets('kube-prometheus-stack', '66.2.1', { 'grafana.persistance.enabled': true }), /data/],
    ['the host network', sets(LBC, '1.11.0', { 'controller.hostNetwork': true }), /node's network/],
    ['a password', sets('grafana', '8.6.4', { adminpassword: 'a' }), /credentials/],
    ['a rejected key', sets('cert-manager', 'v1.16.2', { 'webhook.servicetype': 'NodePort' }), /expose/],
    ['an annotation split at its dots', sets('ingress-nginx', '4.11.3', { [SCHEME]: 'internet-facing' }), /expose/],
    ['a whole configuration file', yaml('tempo', '1.18.0', 'Config: |\n  server: {}\n  storage: {}'), /own text/],
    ["a setting of the network's agent", yaml('cilium', '1.17.4', 'Maglev:\n  tableSize: 1000'), /node's network/],
    ["a node agent's selector", yaml('aws-for-fluent-bit', '0.1.34', 'nodeselector:\n  pool: a'), /DaemonSet/],
    [
      "the selector of a subchart's node agent",
      yaml('kube-prometheus-stack', '77.0.0', 'prometheus-node-exportr:\n  nodeSelector: { pool: a }'),
      /`prometheus-node-exporter.nodeSelector` takes a DaemonSet off/,
    ],
    [
      "tolerations that replace a node agent's own",
      yaml('aws-efs-csi-driver', '3.1.5', 'node:\n  Tolerations: [{ key: a, operator: Exists }]'),
      /DaemonSet/,
    ],
    ["a managed add-on's key", addon('external-dns', 'txtOwnerID: shop'), /abandon the records/],
  ])('gets advice and no fix: %s', async (_, text, risk) => {
    const { fix, noFix } = await onlyFinding(text);
    expect(fix).toBeUndefined();
    expect(noFix).toMatch(risk);
    expect(noFix).toMatch(/If that is what you want, (?:move|rename|write) /);
  });

  test.each([
    ['a policy that deletes nothing', sets('external-dns', '1.15.0', { Policy: 'create-only' })],
    ["a label of the user's own", yaml('metrics-server', '3.12.2', 'nodeselector:\n  ingress: a\n  storage: b')],
    ['more tolerations for a node agent', yaml('aws-for-fluent-bit', '0.1.34', 'Tolerations: [{ operator: Exists }]')],
    [
      "a controller's selector beside a node agent",
      yaml('aws-efs-csi-driver', '3.1.5', 'controller:\n  nodeselector: { pool: a }'),
    ],
    [
      'text that replaces nothing',
      yaml('aws-for-fluent-bit', '0.1.34', 'additionalfilters: |\n  [FILTER]\n    Name grep'),
    ],
    ["a setting of Cilium's operator", yaml('cilium', '1.17.4', 'operator:\n  Replicas: 1')],
    ['a resource limit', yaml('metrics-server', '3.12.2', 'Resources:\n  limits:\n    ephemeral-storage: 1Gi')],
  ])('is not confused with %s', async (_, text) => {
    expect((await onlyFinding(text)).fix).toBeDefined();
  });
});

describe('a set name that is both misplaced and split at its dots', () => {
  test('has one fix that moves and escapes it', async () => {
    const text = sets(LBC, '1.11.0', { clusterName: 'a', 'controller.nodeSelector.example.com/pool': 'b' });
    const findings = await findingsIn(text);
    expect(findings.map(({ rule }) => rule)).toEqual(['helm-ignored-value', 'helm-set-syntax']);
    for (const { fix } of findings) {
      expect(applyEdits(text, fix?.edits ?? [])).toContain('"nodeSelector.example\\\\.com/pool"');
    }
  });

  test('has none when it is unclear where the key belongs', async () => {
    const findings = await findingsIn(sets('aws-efs-csi-driver', '3.1.5', { 'nodeSelector.example.com/pool': 'b' }));
    expect(findings.map(({ fix }) => fix)).toEqual([undefined, undefined]);
    expect(findings[1]?.noFix).toMatch(/would change nothing/);
  });

  test('escaping the commas of an ignored key does not claim that the chart gets it', async () => {
    const findings = await findingsIn(sets(LBC, '1.11.0', { 'madeUp.annotations.teams': 'a,b' }));
    expect(findings.find(({ rule }) => rule === 'helm-set-syntax')?.fix?.effect).toMatch(/has no use for/);
  });
});

describe('an ignore comment', () => {
  const section = (...lines: string[]) => yaml('metrics-server', '3.12.2', ['controller:', ...lines].join('\n  '));
  const [REPLICAS, PRIORITY] = ['replicas: 4', 'priorityClassName: high'];

  test.each([
    ['first', section(ignore(), REPLICAS, PRIORITY)],
    ['last', section(PRIORITY, `${REPLICAS} ${ignore()}`)],
  ])('on the %s key of a group protects that key and no other', async (_, text) => {
    const { title, fix, fingerprint } = await onlyFinding(text);
    expect(title).toBe('`controller.priorityClassName` has no effect');
    expect(fingerprint).toBe((await onlyFinding(section(REPLICAS, PRIORITY))).fingerprint);
    const fixed = applyEdits(text, fix?.edits ?? []);
    expect(fixed).toMatch(/^ {4}priorityClassName/m);
    expect(fixed).toMatch(/^ {6}replicas: 4/m);
  });

  test('does not make the other keys new when a change adds it', async () => {
    expect(await findingsIn(section(ignore(), REPLICAS, PRIORITY), section(REPLICAS, PRIORITY))).toEqual([]);
  });

  test('above the parent, or on each key, covers them all', async () => {
    expect(await findingsIn(section(REPLICAS, PRIORITY).replace('controller:', `controller: ${ignore()}`))).toEqual([]);
    expect(await findingsIn(section(ignore(), REPLICAS, ignore(), PRIORITY))).toEqual([]);
  });

  test('inside a section keeps the section from being moved', async () => {
    const { fix, noFix } = await onlyFinding(section('nodeSelector:', '  pool: a', `  zone: b ${ignore()}`));
    expect(fix).toBeUndefined();
    expect(noFix).toMatch(/ignore comment/);
  });

  test('on a key that an upgrade breaks leaves the others reported', async () => {
    const settings = `settings:\n  aws:\n    clusterName: a\n    clusterEndpoint: b ${ignore('helm-upgrade-breaks-value')}`;
    const { title } = await onlyFinding(yaml('karpenter', '1.6.3', settings), yaml('karpenter', 'v0.31.0', settings));
    expect(title).toBe('`settings.aws.clusterName` stops working with this version');
  });

  test('stops any fix of its rule from editing the text, but not from aligning it', () => {
    const text = `a = 1\nb = 2 ${ignore('some-rule')}\n`;
    const { snapshot } = requestFor({ 'main.tf': text });
    const keepsFix = (rule: string, start: number, replacement: string) => {
      const edits = [{ file: 'main.tf', start, end: start + 1, text: replacement }];
      return withoutIgnoredEdits([{ rule, fix: { edits } } as unknown as Finding], snapshot)[0]?.fix !== undefined;
    };
    expect(keepsFix('some-rule', text.indexOf('2'), '3')).toBe(false);
    expect(keepsFix('some-rule', text.indexOf('1'), '3')).toBe(true);
    expect(keepsFix('some-rule', text.indexOf(' = 2'), '   ')).toBe(true);
    expect(keepsFix('other-rule', text.indexOf('2'), '3')).toBe(true);
  });
});

describe('the severity of an ignored key', () => {
  const autoscaler = (enabled: boolean) =>
    sets('cluster-autoscaler', '9.43.2', { 'autoDiscovery.clusterName': 'a', 'autoDiscovery.enabled': enabled });
  const byDefault = `variable "size" {\n  default = 2\n}\n${sets(LBC, '1.11.0', { replicas: '${var.size}' })}`;
  test.each([
    ['notice', "the right key's default", sets(LBC, '1.11.0', { replicas: 2 })],
    ['error', 'another value', sets(LBC, '1.11.0', { replicas: 3 })],
    ['warning', "that default, through a variable's default", byDefault],
    ['error', 'that default, with the right key set otherwise', sets(LBC, '1.11.0', { replicas: 2, replicaCount: 5 })],
    ['notice', 'an empty string', yaml(LBC, '1.11.0', 'madeUp: ""')],
    ['notice', 'switching off what was removed', sets('karpenter', '1.6.3', { 'webhook.enabled': false })],
    ['error', 'switching on what was removed', sets('karpenter', '1.6.3', { 'webhook.enabled': true })],
    ['error', 'switching off what never had that name', sets('argo-cd', '7.7.0', { 'sso.enabled': false })],
    ['notice', 'switching on what has no switch', autoscaler(true)],
    ['error', 'switching off what has no switch', autoscaler(false)],
    ['notice', 'roles that are always made', sets('karpenter', '1.6.3', { 'rbac.create': true })],
    ['error', 'refusing roles that are always made', sets('karpenter', '1.6.3', { 'rbac.create': false })],
  ])('is %s for %s', async (severity, _, text) => {
    expect((await onlyFinding(text)).severity).toBe(severity);
  });
});

describe('a hint', () => {
  const stack = (text: string) => yaml('kube-prometheus-stack', '66.2.1', text);
  const claim = 'storage: { volumeClaimTemplate: { spec: { resources: { requests: { storage: 5Gi } } } } }';
  test.each([
    [stack(`prometheus:\n  prometheusSpec:\n    ${claim}`), 'mean `prometheus.prometheusSpec.storageSpec`.'],
    [stack('defaultRules:\n  rules:\n    kubeScheduler: false'), '`defaultRules.rules.kubeSchedulerAlerting` and'],
    [sets('argo-cd', '7.7.0', { 'applicationController.replicas': 2 }), 'mean `controller`.'],
    [sets('argo-cd', '6.7.3', { 'server.insecure': true }), 'mean `configs.params.server\\.insecure`.'],
    [sets(LBC, '1.11.0', { serviceAccountName: 'a' }), 'mean `serviceAccount.name`.'],
    [sets('external-dns', '1.15.0', { 'aws.zoneType': 'public' }), 'Pass `--aws-zone-type` in `extraArgs`'],
    [sets('cluster-autoscaler', '9.43.2', { scanInterval: '5s' }), 'Pass `--scan-interval` in `extraArgs`'],
    [sets('external-dns', '1.15.0', { 'aws.zoneColour': 'red' }), 'Remove it'],
    [yaml(LBC, '1.11.0', 'sidecar:\n  resources:\n    limits: { cpu: 1m }'), 'Remove it'],
  ])('names what is likely, and is no fix: %#', async (text, advice) => {
    const { detail, fix } = await onlyFinding(text);
    expect(detail).toContain(advice);
    expect(fix).toBeUndefined();
  });

  test('at a name is given only when the name is close', () => {
    expect(didYouMean('chart', 'loki', ['cni', 'keda'])).toBe('Unknown chart `loki`.');
    expect(didYouMean('chart', 'kead', ['cni', 'keda'])).toBe('Unknown chart `kead`. Did you mean `keda`?');
  });
});

describe('values written for another chart', () => {
  const KEYS = ['clusterName: a', 'vpcId: b', 'enableShield: false', 'enableWaf: false', 'defaultTargetType: ip'];
  const misdirected = (keys: string[]) => yaml('metrics-server', '3.12.2', keys.join('\n'));

  test('are one finding, which names that chart and the fingerprints of its parts', async () => {
    const { title, detail, severity, related, formerFingerprints } = await onlyFinding(misdirected(KEYS));
    expect([title, severity]).toEqual(['These values look written for another chart', 'error']);
    expect(detail).toContain(`They fit the chart \`${LBC}\``);
    expect(related).toHaveLength(4);
    const separate = await findingsIn(misdirected(KEYS.slice(0, 2)));
    expect(separate).toHaveLength(2);
    expect(formerFingerprints).toEqual(expect.arrayContaining(separate.map(({ fingerprint }) => fingerprint)));
  });

  test('name no chart when none of the catalog takes them', async () => {
    const { detail } = await onlyFinding(
      misdirected(['alpha', 'beta', 'gamma', 'delta', 'omega'].map((k) => `${k}: 1`)),
    );
    expect(detail).toContain('Check that `repository` and `chart`');
  });

  test('keep their ignore comments', async () => {
    const ignoring = (count: number) => misdirected(KEYS.map((key, at) => (at < count ? `${key} ${ignore()}` : key)));
    expect((await onlyFinding(ignoring(2))).formerFingerprints).toHaveLength(3);
    expect(await findingsIn(ignoring(KEYS.length))).toEqual([]);
  });

  test('are new only as far as the base lacks their keys', async () => {
    expect(await findingsIn(`# A comment.\n${misdirected(KEYS)}`, misdirected(KEYS))).toEqual([]);
    const { title } = await onlyFinding(misdirected(KEYS.slice(0, 3)), misdirected(KEYS.slice(0, 2)));
    expect(title).toBe('`enableShield` has no effect');
  });
});

describe('the wording of an ignored key', () => {
  test.each([
    ['nodeExporter', 'prometheus-node-exporter'],
    ['kubeStateMetrics', 'kube-state-metrics'],
  ])('points from the switch in %s to the subchart', async (section, subchart) => {
    const { detail } = await onlyFinding(sets('kube-prometheus-stack', '77.0.0', { [`${section}.hostPID`]: true }));
    expect(detail).toContain(`whose values stand below \`${subchart}\``);
  });

  test('suggests no lookalike of another shape when the name is right further down', async () => {
    const { detail } = await onlyFinding(yaml('grafana', '8.6.4', 'sidecar:\n  resource: secret'));
    expect(detail).not.toContain('sidecar.resources');
  });

  test("sends the settings of Loki's ruler to its own section", async () => {
    const { detail } = await onlyFinding(yaml('loki', '6.30.0', 'loki:\n  ruler:\n    storage: { type: local }'));
    expect(detail).toContain('takes `loki.rulerConfig`');
  });

  test('names no pre-release as a version that reads it', async () => {
    const { detail } = await onlyFinding(sets('cilium', '1.17.4', { 'sockops.enabled': true }));
    expect(detail).toMatch(/Versions [\d.]+ to 1\.13\.\d+ read/);
  });

  test('names the section whether or not its other keys are empty', async () => {
    for (const labels of ['{}', '{ a: b }']) {
      const { title } = await onlyFinding(yaml('metrics-server', '3.12.2', `bogus:\n  size: 1\n  labels: ${labels}`));
      expect(title).toBe('`bogus` has no effect');
    }
  });

  test('says so when no chart that shares the text reads it', async () => {
    const shared = '  values = [yamlencode(local.shared)]';
    const first = `locals {\n  shared = { stage = "test" }\n}\n${release('metrics-server', '3.12.2', shared)}`;
    expect((await onlyFinding(first)).detail).not.toContain('other chart');
    const { detail } = await onlyFinding(first + release('keda', '2.16.0', shared, 'other'));
    expect(detail).toContain('No other chart that gets the same text reads it either.');
  });
});
