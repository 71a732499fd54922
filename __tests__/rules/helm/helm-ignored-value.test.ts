import { heredoc, release, setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const LBC = 'aws-load-balancer-controller';
const sets = (entries, version = '1.11.0') => release(LBC, version, setBlocks({ clusterName: 'shop', ...entries }));
const yaml = (text, version = '1.11.0') => release(LBC, version, heredoc(`clusterName: shop\n${text}`));
const stack = (entries) => release('kube-prometheus-stack', '66.2.1', setBlocks(entries));
const SHARED = '  values = [yamlencode(local.shared)]';
const beside = (other) =>
  `locals {\n  shared = { addonResizer = { enabled = true } }\n}\n${release('cert-manager', 'v1.16.2', SHARED)}${other}`;
const wrapper = (values) => ({
  'main.tf': 'resource "helm_release" "a" {\n  name  = "a"\n  chart = "./chart"\n}\n',
  'chart/Chart.yaml': `apiVersion: v2\nname: wrapper\nversion: 1.0.0\ndependencies:
  - { name: metrics-server, alias: ms, version: 3.12.2, repository: "https://kubernetes-sigs.github.io/metrics-server", condition: ms.enabled }`,
  'chart/templates/a.yaml': '# {{ .Values.ms.own }}',
  'chart/values.yaml': values,
});
const AFFINITY = `affinity:
  nodeAffinity:
    preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1 }]
  podAntiAffinity:
    requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: zone }]`;

testRule('helm-ignored-value', {
  valid: [
    {
      name: "a wrapper's switch, and keys that it reads or keeps for itself",
      files: wrapper('ms:\n  enabled: true\n  own: 1\nspare: 1\n'),
    },
    {
      name: "a string that calls one of the chart's templates",
      files: release(
        'external-dns',
        '1.15.0',
        heredoc('zone: a\nextraArgs:\n  - \'{{ template "external-dns.name" . }}\''),
      ),
    },
    { name: 'keys that the chart reads', files: sets({ 'nodeSelector.pool': 'a', 'serviceAccount.name': 'b' }) },
    {
      name: 'the same key on a chart that reads it',
      files: release('aws-efs-csi-driver', '3.1.5', setBlocks({ 'controller.nodeSelector.pool': 'a' })),
    },
    { name: 'anything below a free-form map', files: yaml('podAnnotations:\n  controller: x') },
    { name: 'a key that part of the range reads', files: sets({ enableServiceMutatorWebhook: 'false' }, '1.x.x') },
    { name: 'an anchor that is used', files: yaml('shared: &pool\n  pool: a\nnodeSelector: *pool') },
    { name: 'nothing asked for', files: yaml('controller: {}\nextra: null') },
    {
      name: 'a chart of that name from elsewhere',
      installs: 'unchecked',
      files: sets({ bogus: 'x' }).replace('aws.github.io', 'example.org'),
    },
    { name: 'an unpinned version and no twin', files: sets({ brandNewSetting: 'x' }, '') },
    { name: 'a version newer than the data and no twin', files: sets({ brandNewSetting: 'x' }, '99.0.0') },
    {
      name: 'a key that the user templates in',
      files: release('external-dns', '1.15.0', heredoc('zone: a\nextraArgs:\n  - "--zone={{ .Values.zone }}"')),
    },
    {
      name: 'a release that is switched off',
      installs: 'none',
      files: sets({ bogus: 'x' }).replace('{\n', '{\n  count = 0\n'),
    },
    { name: "a subchart's keys", files: stack({ 'grafana.adminUser': 'ops', 'grafana.persistence.enabled': 'true' }) },
    { name: "the parent's keys among a subchart's", files: stack({ 'grafana.defaultDashboardsTimezone': 'utc' }) },
    { name: 'a subchart that is not in the catalog', files: stack({ 'kube-state-metrics.bogus': 'x' }) },
    {
      name: 'no twin on a chart that passes on all its values',
      files: release('istiod', '1.27.1', setBlocks({ brandNewSetting: 'x' })),
    },
    {
      name: 'a new component with the keys that any has',
      files: release('external-dns', '', setBlocks({ 'exporter.image.tag': 'a', 'exporter.sources[0]': 'service' })),
    },
    { name: 'a key that another release reads', files: beside(release('metrics-server', '3.12.2', SHARED, 'other')) },
    {
      name: 'a key that goes to a chart that we do not know too',
      installs: 'unchecked',
      files: beside(release('metrics-server', '3.12.2', SHARED, 'other').replace('github.io', 'example.org')),
    },
    {
      name: 'a key that another section of the release reads',
      files: `locals {\n  pod = { featureGates = "A=true" }\n}\n${release('cert-manager', 'v1.16.2', '  values = [yamlencode({ webhook = local.pod, startupapicheck = local.pod })]')}`,
    },
    { name: 'the time, to force an upgrade', files: sets({ deployed: 'at-${timestamp()}' }) },
    { name: 'a digest, to force an upgrade', files: yaml('files: ${sha1(join("", fileset(path.module, "*")))}') },
    { name: 'a key that is named as a trigger', files: sets({ configChecksum: '1' }) },
    {
      name: "another release's name, to wait for it",
      files: `${release('keda', '2.16.1', '', 'first')}${release(LBC, '1.11.0', '  values = [yamlencode({ after = helm_release.first.name })]')}`,
    },
  ],
  invalid: [
    {
      name: "a wrapper's values.yaml that the release also lists",
      files: {
        ...wrapper('ms:\n  replicaCount: 2\n'),
        'main.tf':
          'resource "helm_release" "a" {\n  name = "a"\n  chart = "./chart"\n  values = [file("chart/values.yaml")]\n}\n',
      },
      findings: [{ at: 'replicaCount' }],
      fixed: { 'chart/values.yaml': [['replicaCount', 'replicas']] },
    },
    {
      name: "a key for a dependency in a wrapper's own values.yaml",
      files: wrapper('ms:\n  replicaCount: 2\n'),
      findings: [{ at: 'replicaCount' }],
      fixed: { 'chart/values.yaml': [['replicaCount', 'replicas']] },
    },
    {
      name: "a field of Kubernetes' without its section",
      files: sets({ 'limits.memory': '1Gi' }),
      findings: [{ at: '"limits.memory"' }],
      fixed: [['limits.memory', 'resources.limits.memory']],
    },
    {
      name: 'such a field, where two sections have it',
      files: sets({ runAsUser: '1000' }),
      findings: [{ at: '"runAsUser"', message: /`podSecurityContext.runAsUser` and `securityContext.runAsUser`/ }],
      fixed: null,
    },
    {
      name: "a file's name is not taken for a path",
      files: release('grafana', '8.6.4', heredoc('notifiers.yaml:\n  notifiers: [{ name: mail }]')),
      findings: [{ at: 'notifiers.yaml' }],
      fixed: null,
    },
    {
      name: 'a file moves whole',
      files: release(
        'grafana',
        '8.6.4',
        heredoc('dashboardproviders.yaml:\n  apiVersion: 1\n  providers: [{ name: a }]'),
      ),
      findings: [{ at: 'dashboardproviders.yaml' }],
      fixed: release(
        'grafana',
        '8.6.4',
        heredoc('dashboardProviders:\n  dashboardproviders.yaml:\n    apiVersion: 1\n    providers: [{ name: a }]'),
      ),
    },
    {
      name: 'a section moves whole when one of its keys shows where it belongs',
      files: release('karpenter', '1.6.3', heredoc(`pods:\n${AFFINITY.replaceAll(/^/gm, '  ')}`)),
      findings: [{ at: 'affinity' }],
      fixed: release('karpenter', '1.6.3', heredoc(AFFINITY)),
    },
    {
      name: "no move to a subchart's key that its defaults hide",
      files: {
        'main.tf': `resource "helm_release" "scaler" {\n  name  = "scaler"\n  chart = "./wrapper"\n\n${setBlocks({ 'keda.serviceAccount.nmae': 'a' })}\n}\n`,
        'wrapper/Chart.yaml': `name: wrapper\nversion: 1.0.0\ndependencies:
  - { name: keda, version: 2.16.1, repository: "https://kedacore.github.io/charts" }\n`,
      },
      findings: [{ at: '"keda.serviceAccount.nmae"', message: /`keda.serviceAccount.operator.name`/ }],
      fixed: null,
    },
    {
      name: "a typo in a subchart's values",
      files: stack({ 'grafana.serviceMonitr.enabled': 'true' }),
      findings: [{ at: '"grafana.serviceMonitr.enabled"', severity: 'warning', message: /The subchart grafana 8\.6/ }],
      fixed: [['Monitr', 'Monitor']],
    },
    {
      name: 'a wrapper chart in the repository',
      files: {
        'main.tf': `resource "helm_release" "dns" {\n  name  = "dns"\n  chart = "./wrapper"\n\n${setBlocks({ 'dns.loglevel': 'debug', 'dns.policy': 'sync' })}\n}\n`,
        'wrapper/Chart.yaml': `name: wrapper\nversion: 1.0.0\ndependencies:
  - { name: external-dns, alias: dns, version: 1.15.0, repository: "https://kubernetes-sigs.github.io/external-dns/" }\n`,
      },
      findings: [{ at: '"dns.loglevel"', severity: 'warning', message: /The subchart external-dns 1.15.0 never/ }],
      fixed: [['loglevel', 'logLevel']],
    },
    {
      name: 'a key that a subchart has no use for',
      files: stack({ 'grafana.retentionDays': '7' }),
      findings: [{ at: '"grafana.retentionDays"', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'a typo on a chart that passes on all its values',
      files: release('istiod', '1.27.1', setBlocks({ 'meshConfg.enableTracing': 'true' })),
      findings: [{ at: '"meshConfg.enableTracing"', severity: 'warning', message: /no template that uses it/ }],
      fixed: [['meshConfg', 'meshConfig']],
    },
    {
      name: 'an unpinned version and one namesake',
      files: release('external-dns', '', setBlocks({ 'dns.sources[0]': 'service' })),
      findings: [{ at: '"dns.sources[0]"', severity: 'warning', message: /mean `sources`/ }],
      fixed: null,
    },
    {
      name: "a string that calls another program's template",
      files: release(
        'external-dns',
        '1.15.0',
        heredoc('polcy: create-only\npodAnnotations:\n  alert: \'{{ template "slack.title" . }}\''),
      ),
      findings: [{ at: 'polcy' }],
      fixed: [['polcy', 'policy']],
    },
    {
      name: 'a wrong key whose value is an empty default',
      files: `variable "pool" {\n  default = {}\n}\n${release(LBC, '1.11.0', '  values = [yamlencode({ clusterName = "a", nodeselector = var.pool })]')}`,
      findings: [{ at: 'nodeselector' }],
      fixed: [['nodeselector', 'nodeSelector']],
    },
    {
      name: 'a level too many is dropped, though a free-form map has its name',
      files: release('ingress-nginx', '4.11.3', setBlocks({ 'config.controller.replicaCount': '2' })),
      findings: [{ at: '"config.controller.replicaCount"' }],
      fixed: [['config.controller', 'controller']],
    },
    {
      name: 'no parent is dropped when one may be missing instead',
      files: release('velero', '7.2.1', setBlocks({ 'server.annotations.team': 'a' })),
      findings: [{ at: '"server.annotations.team"', message: /`serviceAccount.server`/ }],
      fixed: null,
    },
    {
      name: 'a key is not moved below a section merely because that is passed on whole',
      files: release('aws-ebs-csi-driver', '2.35.1', setBlocks({ 'serviceAccount.controller.name': 'ebs' })),
      findings: [{ at: '"serviceAccount.controller.name"' }],
      fixed: [['serviceAccount.controller', 'controller.serviceAccount']],
    },
    {
      name: 'a dotted key is told that dots do not nest',
      files: release('metrics-server', '3.12.2', '  values = [yamlencode({ "service.port" = 8443 })]'),
      findings: [{ at: '"service.port"', message: /A dot in a key does not nest/ }],
      fixed: [['"service.port" = 8443', 'service = { port = 8443 }']],
    },
    {
      name: 'a wrong parent in a set block',
      files: sets({ 'controller.nodeSelector.a\\\\.b/c': 'x' }),
      findings: [
        { at: '"controller.nodeSelector.a\\\\.b/c"', severity: 'error', message: /`nodeSelector` at the top/ },
      ],
      fixed: [['controller.node', 'node']],
    },
    {
      name: 'a set list',
      files: release(
        LBC,
        '1.11.0',
        '  set = [\n    { name = "clusterName", value = "a" },\n    { name = "vpcID", value = "b" },\n  ]',
      ),
      findings: [{ at: '"vpcID"' }],
      fixed: [['vpcID', 'vpcId']],
    },
    {
      name: 'affinity replaces the default anti-affinity',
      files: yaml('controller:\n  affinity:\n    nodeAffinity:\n      a: b'),
      findings: [
        { at: 'affinity', message: /replaces the chart's default pod anti-affinity/, effect: /anti-affinity/ },
      ],
      fixed: yaml('affinity:\n  nodeAffinity:\n    a: b'),
    },
    {
      name: 'the values of an app version are checked against the chart that ships it',
      files: sets({ 'controller.replicaCount': '1' }, 'v2.7.2'),
      findings: [{ at: '"controller.replicaCount"', severity: 'error', message: /1\.7\.2 never reads/ }],
      fixed: [['controller.replicaCount', 'replicaCount']],
    },
    {
      name: 'keys from one wrong parent are one finding',
      files: sets({ 'rbac.serviceAccount.create': 'false', 'rbac.serviceAccount.name': 'alb' }),
      findings: [{ at: '"rbac.serviceAccount.create"', message: /have no effect/ }],
      fixed: sets({ 'serviceAccount.create': 'false', 'serviceAccount.name': 'alb' }),
    },
    {
      name: 'a typo in a values file',
      files: {
        'main.tf': release(LBC, '1.11.0', '  values = [file("${path.module}/values.yaml")]'),
        'values.yaml': 'clusterName: shop\ntolerations: # spot\n  - key: a\nreplicaCuont: 3\n',
      },
      findings: [{ file: 'values.yaml', at: 'replicaCuont' }],
      fixed: { 'values.yaml': [['replicaCuont', 'replicaCount']] },
    },
    {
      name: 'a dotted key in yamlencode',
      files: release(
        LBC,
        '1.11.0',
        '  values = [yamlencode({\n    clusterName = "a"\n\n    "serviceAccount.name" = "b"\n  })]',
      ),
      findings: [{ at: '"serviceAccount.name"' }],
      fixed: [['"serviceAccount.name" = "b"', 'serviceAccount = {\n      name = "b"\n    }']],
    },
    {
      name: 'a missing parent',
      files: release('cluster-autoscaler', '9.43.2', setBlocks({ 'serviceAccount.name': 'a' })),
      findings: [{ at: '"serviceAccount.name"' }],
      fixed: [['"serviceAccount', '"rbac.serviceAccount']],
    },
    {
      name: 'another name for the setting',
      files: release('cluster-autoscaler', '9.43.2', setBlocks({ region: 'eu-west-1' })),
      findings: [{ at: '"region"', message: /the default, `us-east-1`, stays/ }],
      fixed: [['"region"', '"awsRegion"']],
    },
    {
      name: 'a key that was renamed',
      files: release(
        'karpenter',
        '1.6.3',
        setBlocks({ 'settings.clusterName': 'a', 'settings.aws.interruptionQueueName': 'b' }),
      ),
      findings: [{ at: '"settings.aws.interruptionQueueName"' }],
      fixed: [['aws.interruptionQueueName', 'interruptionQueue']],
    },
    {
      name: 'a range that agrees',
      files: sets({ 'controller.tolerations[0].key': 'a' }, '~> 1.7'),
      findings: [{ at: '"controller.tolerations[0].key"', severity: 'error' }],
      fixed: [['controller.tol', 'tol']],
    },
    {
      name: 'an unpinned version with an evident twin',
      files: sets({ 'nodeselector.pool': 'a' }, ''),
      findings: [{ at: '"nodeselector.pool"', severity: 'warning', message: /No known version/ }],
      fixed: [['nodeselector', 'nodeSelector']],
    },
    {
      name: 'no fix when either of two keys may be meant',
      files: release('aws-efs-csi-driver', '3.1.5', setBlocks({ 'nodeSelector.pool': 'a' })),
      findings: [{ at: '"nodeSelector.pool"', message: /`controller\.nodeSelector` and `node\.nodeSelector`/ }],
      fixed: null,
    },
    {
      name: 'no fix for half of a section',
      files: yaml('replicaCount: 2\ncontroller:\n  vpcId: vpc-1\n  replicaCount: 3'),
      findings: [{ at: 'vpcId' }, { at: 'replicaCount', message: /set already/ }],
      fixed: null,
    },
    {
      name: 'a key that the chart has nowhere stays behind',
      files: yaml('controller:\n  vpcId: vpc-1\n  bogus: 3'),
      findings: [{ at: 'vpcId' }, { at: 'bogus' }],
      fixed: yaml('vpcId: vpc-1\ncontroller:\n  bogus: 3'),
    },
    {
      name: 'no fix when the destination is set',
      files: yaml('replicaCount: 2\ncontroller:\n  replicaCount: 3'),
      findings: [{ at: 'replicaCount', message: /set already/ }],
      fixed: null,
    },
    {
      name: 'the same value under both names is only a notice',
      files: release('karpenter', '1.6.3', setBlocks({ 'settings.clusterName': 'a', 'settings.aws.clusterName': 'a' })),
      findings: [{ at: '"settings.aws.clusterName"', severity: 'notice' }],
      fixed: null,
    },
    {
      name: 'no fix that would hand a setting to another component',
      files: yaml('sidecar:\n  resources:\n    limits:\n      cpu: 1m'),
      findings: [{ at: 'resources' }],
      fixed: null,
    },
    ...[
      ['from one set of pods to another', 'aws-efs-csi-driver', '3.1.5', 'controller.volMetricsOptIn'],
      ['of a Kubernetes field to the one component that has it', 'aws-efs-csi-driver', '3.1.5', 'hostAliases[0].ip'],
      ['of a Kubernetes field from a missing component', 'external-dns', '1.15.0', 'webhook.revisionHistoryLimit'],
      ['to an unrelated parent', LBC, '1.11.0', 'vpa.renewBefore'],
      ['of a name that says nothing alone', 'ingress-nginx', '4.11.3', 'operator.name'],
    ].map(([what, chart, version, key]) => ({
      name: `no move ${what}`,
      files: release(chart, version, setBlocks({ [key]: '1' })),
      findings: [{ at: `"${key}"` }],
      fixed: null,
    })),
    {
      name: 'no fix for a value of another shape',
      files: yaml('nodeselector:\n  - a'),
      findings: [{ at: 'nodeselector' }],
      fixed: null,
    },
    {
      name: 'no fix for a key that a later version reads',
      files: sets({ enableServiceMutatorWebhook: 'false' }, '1.4.1'),
      findings: [{ at: '"enableServiceMutatorWebhook"', message: /Versions 1\.5\.\d to \S+ read/ }],
      fixed: null,
    },
    {
      name: 'no fix for a file that another chart reads rightly',
      files: {
        'main.tf':
          release(LBC, '1.11.0', `  values = [file("pin.yaml")]\n\n${setBlocks({ clusterName: 'a' })}`) +
          release('aws-efs-csi-driver', '3.1.5', '  values = [file("pin.yaml")]', 'efs'),
        'pin.yaml': 'controller:\n  nodeSelector:\n    pool: a\n',
      },
      findings: [{ file: 'pin.yaml', at: 'nodeSelector' }],
      fixed: null,
    },
    {
      name: 'a shared key that no release reads',
      files: beside(release('external-dns', '1.15.0', SHARED, 'other')),
      findings: [{ at: 'enabled', severity: 'error' }],
      fixed: null,
    },
    {
      name: 'no history from versions that passed the section on',
      files: release('karpenter', '1.6.3', setBlocks({ 'settings.featureGates.madeUp': 'true' })),
      findings: [{ at: '"settings.featureGates.madeUp"', message: /never reads it\. Remove/ }],
      fixed: null,
    },
    {
      name: "no advice to use another workload's key",
      files: release('ingress-nginx', '4.9.1', setBlocks({ 'controller.admissionWebhooks.patch.dnsPolicy': 'None' })),
      findings: [{ at: '"controller.admissionWebhooks.patch.dnsPolicy"', message: /Remove it/ }],
      fixed: null,
    },
    {
      name: "no advice to use Helm's `global` for a scalar",
      files: release('karpenter', '1.6.3', setBlocks({ 'verbosity.global': 'debug' })),
      findings: [{ at: '"verbosity.global"', message: /Remove it/ }],
      fixed: null,
    },
    {
      name: 'no move to a fallback that the defaults hide',
      files: release('keda', '2.16.1', setBlocks({ 'rbac.serviceAccount.name': 'scaler' })),
      findings: [{ at: '"rbac.serviceAccount.name"', message: /`serviceAccount\.operator\.name`/ }],
      fixed: null,
    },
    {
      name: "no move of a component's section to Helm's `global`",
      files: stack({ 'server.global.scrape_interval': '1m' }),
      findings: [{ at: '"server.global.scrape_interval"', message: /Remove it/ }],
      fixed: null,
    },
    {
      name: 'no move of several settings to a key for one',
      files: release('grafana', '8.3.0', heredoc('service:\n  nodePorts:\n    web: 30080\n    metrics: 30081')),
      findings: [{ at: 'nodePorts' }],
      fixed: null,
    },
    {
      name: 'no move to a name with its plural elsewhere',
      files: release('grafana', '8.3.0', heredoc('dashboardsProvider:\n  enabled: true')),
      findings: [{ at: 'enabled' }],
      fixed: null,
    },
  ],
});
