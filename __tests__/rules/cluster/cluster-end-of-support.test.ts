import { testRule } from '../../support/rule-tester.ts';
import { clusterOn, releaseOf } from '../../support/upgrades.ts';

const finds = (name, files, at, message) => ({
  name,
  files,
  findings: [{ at, severity: 'notice' as const, message }],
  fixed: null,
});

testRule('cluster-end-of-support', {
  installs: 'none',
  valid: [
    { name: 'standard support', files: clusterOn('1.36') },
    { name: 'a version newer than the calendar', files: clusterOn('1.99') },
  ],
  invalid: [
    finds('past standard support', clusterOn('1.33'), '"1.33"', /ended on 2026-07-29/),
    finds('past extended support', clusterOn('1.28'), '"1.28"', /no longer supports/),
    finds('older than the calendar', clusterOn('1.18'), '"1.18"', /no longer supports/),
    finds(
      'a retired project',
      clusterOn('1.36') + releaseOf('ingress-nginx', '4.13.0'),
      'resource "helm_release" "ingress-nginx"',
      /retired/,
    ),
  ],
});
