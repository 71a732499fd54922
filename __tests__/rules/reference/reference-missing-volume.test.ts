import { kubectl, objectYaml } from '../../support/objects.ts';
import { release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const workload = (volumes, kind = 'Deployment', more = '') =>
  kubectl(
    'web',
    objectYaml(
      'apps/v1',
      kind,
      'web',
      `spec:\n  template:\n    spec:\n      containers:\n        - name: web\n          volumeMounts: [{ name: cache, mountPath: /cache }]\n      volumes: ${volumes}\n${more}`,
    ),
  );
const nginx = (mount, volumes = '[]') =>
  release(
    'ingress-nginx',
    '4.12.1',
    `values = [yamlencode({ controller = { extraVolumeMounts = [{ name = "${mount}", mountPath = "/a" }], extraVolumes = ${volumes} } })]`,
  );

testRule('reference-missing-volume', {
  valid: [
    {
      name: "a patch to one of the cluster's own workloads",
      installs: 'none',
      files: workload('[]', 'DaemonSet').replace('name: web', 'name: aws-node\n      namespace: kube-system'),
    },
    { name: 'the volume is there', installs: 'none', files: workload('[{ name: cache }]') },
    { name: 'a volume of unknown name', installs: 'none', files: workload('[{ name: "${var.name}" }]') },
    { name: 'unknown volumes', installs: 'none', files: workload('${var.volumes}') },
    {
      name: 'a claim template',
      installs: 'none',
      files: workload('[]', 'StatefulSet', '  volumeClaimTemplates: [{ metadata: { name: cache } }]'),
    },
    { name: 'the values give both', files: nginx('logs', '[{ name = "logs", emptyDir = {} }]') },
    { name: "one of the chart's own volumes", files: nginx('webhook-cert') },
    { name: 'the values may give it', files: nginx('logs', 'var.volumes') },
  ],
  invalid: [
    {
      name: 'a misspelt volume',
      files: workload('[{ name: cachee }]'),
      findings: [{ at: 'cache', severity: 'error', message: /`cachee` is not mounted/ }],
      fixed: null,
    },
    {
      name: "a mount in a chart's values",
      files: nginx('logs'),
      findings: [{ at: '"logs"', severity: 'error' }],
      fixed: null,
    },
    {
      name: 'a typed resource',
      files:
        'resource "kubernetes_job_v1" "a" {\nspec {\ntemplate {\nspec {\ninit_container {\nvolume_mount {\nname = "work"\n}\n}\n}\n}\n}\n}\n',
      findings: [{ at: '"work"', severity: 'error' }],
      fixed: null,
    },
  ],
});
