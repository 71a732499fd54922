import { release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const efs = (version) => release('aws-efs-csi-driver', version);

testRule('helm-app-version', {
  valid: [
    { name: "the chart's own spelling", files: release('argo-cd', '2.11.3') },
    { name: 'a `v` on a number that the application never had', files: release('argo-cd', 'v7.8.2') },
    { name: 'a chart that is numbered as its application', files: release('cert-manager', 'v1.14.5') },
    { name: 'no such chart version', files: release('aws-load-balancer-controller', 'v2.5.4') },
    { name: 'a number that both have, and no base', files: efs('2.1.5') },
    { name: 'an upgrade to such a number', base: efs('2.1.1'), files: efs('2.1.5') },
    { name: 'a rollback that is one for the application too', base: efs('3.4.0'), files: efs('2.1.5') },
  ],
  invalid: [
    {
      name: "the application's `v`",
      files: release('argo-cd', 'v2.11.3'),
      findings: [
        { at: '"v2.11.3"', severity: 'warning', message: /chart `2\.11\.3`.*For `v2\.11\.3`, use chart `7\./ },
      ],
      fixed: null,
    },
    {
      name: 'an upgrade of the application that takes the chart back',
      base: efs('3.1.2'),
      files: efs('2.1.5'),
      findings: [{ at: '"2.1.5"', message: /use chart `3\.1\./ }],
      fixed: null,
    },
  ],
});
