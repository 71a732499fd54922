import { testRule } from '../../support/rule-tester.ts';
import { clusterOn, releaseOf } from '../../support/upgrades.ts';

const karpenter = (kubernetes, version, values?) => clusterOn(kubernetes) + releaseOf('karpenter', version, values);
const autoscaler = (kubernetes, tag) =>
  clusterOn(kubernetes) + releaseOf('cluster-autoscaler', '9.54.0', `image = { tag = "${tag}" }`);
const certManager = (kubernetes) => clusterOn(kubernetes) + releaseOf('cert-manager', 'v1.16.1');
const ignoring = (text: string) => text.replace(/\}\n$/, '  lifecycle {\n    ignore_changes = all\n  }\n}\n');
const finds = (name, files, at, severity, message, base?) => ({
  name,
  files,
  base,
  findings: [{ at, severity, message }],
  fixed: null,
});

testRule('cluster-incompatible-chart', {
  valid: [
    { name: 'a supported pair', files: karpenter('1.32', '1.2.1') },
    { name: 'a patch that widened the range', files: karpenter('1.31', '1.0.6') },
    { name: 'an untested version whose changes are ignored', files: ignoring(karpenter('1.32', '1.1.2')) },
    { name: 'a range of versions', files: karpenter('1.32', '~1.1.0') },
    { name: 'a newer image', files: karpenter('1.32', '1.1.1', 'controller = { image = { tag = "1.2.1" } }') },
    {
      name: 'an unknown image',
      files: `variable "tag" {}\n${karpenter('1.32', '1.1.1', 'controller = { image = { tag = var.tag } }')}`,
    },
    { name: 'a cluster newer than the data', files: karpenter('1.99', '1.2.1') },
    { name: "the cluster's own autoscaler", files: autoscaler('1.33', 'v1.33.1') },
    {
      name: 'a removed API that is switched off',
      files: clusterOn('1.33') + releaseOf('aws-for-fluent-bit', '0.1.23'),
    },
  ],
  invalid: [
    finds('a known failure', karpenter('1.32', '1.1.1'), '"1.1.1"', 'error', /panics.*Chart 1\.2\.\d/),
    finds('an upgrade under it', karpenter('1.32', '1.1.1'), '"1.32"', 'error', /panics/, karpenter('1.31', '1.1.1')),
    finds('an untested pair', karpenter('1.32', '1.1.2'), '"1.1.2"', 'warning', /1\.25 to 1\.31/),
    finds(
      'a failure that may have been left behind',
      ignoring(karpenter('1.32', '1.1.1')),
      '"1.1.1"',
      'warning',
      /panics/,
    ),
    finds('a cluster just past the table', certManager('1.34'), '"v1.16.1"', 'notice', /1\.25 to 1\.32/),
    finds('a cluster far past the table', certManager('1.35'), '"v1.16.1"', 'warning', /1\.25 to 1\.32/),
    finds('a cluster older than the table', certManager('1.24'), '"v1.16.1"', 'warning', /1\.25 to 1\.32/),
    finds('an upgrade past the table', certManager('1.33'), '"1.33"', 'warning', /1\.25 to 1\.32/, certManager('1.32')),
    finds(
      'the default of a module that nothing calls',
      {
        'modules/eks/main.tf': `variable "v" {\n  default = "1.32"\n}\n${karpenter('${var.v}', '1.1.2')}`,
      },
      '"1.1.2"',
      'notice',
      /1\.25 to 1\.31/,
    ),
    finds(
      'a minor that no version lists',
      clusterOn('1.36') + releaseOf('ingress-nginx', '4.13.0'),
      '"4.13.0"',
      'notice',
      /No version/,
    ),
    finds(
      'kubeVersion',
      clusterOn('1.21') + releaseOf('cert-manager', 'v1.16.1'),
      '"v1.16.1"',
      'error',
      /Helm refuses/,
    ),
    finds(
      'a removed API',
      clusterOn('1.33') + releaseOf('aws-for-fluent-bit', '0.1.22'),
      '"0.1.22"',
      'error',
      /PodSecurityPolicy/,
    ),
    finds('an autoscaler that lags', autoscaler('1.33', 'v1.30.1'), '"v1.30.1"', 'warning', /`v1\.33` release/),
    finds('an autoscaler that needs a newer API', autoscaler('1.32', 'v1.35.0'), '"v1.35.0"', 'error', /never scales/),
    finds(
      "one finding for a project's charts",
      clusterOn('1.33') + releaseOf('base', '1.22.0') + releaseOf('istiod', '1.22.0'),
      '"1.22.0"',
      'warning',
      /`istio`/,
    ),
  ],
});
