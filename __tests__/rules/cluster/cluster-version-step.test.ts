import { testRule } from '../../support/rule-tester.ts';
import { clusterOn, moduleOn } from '../../support/upgrades.ts';

const step = (from, to, severity, message) => ({
  name: `${from} to ${to}`,
  base: clusterOn(from),
  files: clusterOn(to),
  findings: [{ at: `"${to}"`, severity, message }],
  fixed: null,
});

testRule('cluster-version-step', {
  installs: 'none',
  valid: [
    { name: 'one minor', base: clusterOn('1.33'), files: clusterOn('1.34') },
    { name: 'another change', base: clusterOn('1.33'), files: clusterOn('1.33', 'tags = {}') },
    { name: 'no base', files: clusterOn('1.35') },
    { name: 'another cluster', base: clusterOn('1.33'), files: clusterOn('1.35', '', 'blue') },
    {
      name: 'an ignored version',
      base: clusterOn('1.33'),
      files: clusterOn('1.35', 'lifecycle {\n ignore_changes = [version]\n}'),
    },
    { name: 'the mending of an unquoted 1.30', base: clusterOn('1.3'), files: clusterOn('1.30') },
  ],
  invalid: [
    step('1.34', '1.36', 'error', /Go to 1\.35 first/),
    step('1.27', '1.31', 'warning', /skips a minor/),
    step('1.35', '1.33', 'error', /goes back/),
    step('1.35', '1.34', 'notice', /within 7 days/),
    {
      name: 'together with a new major of the module',
      base: moduleOn('20.37.2', '1.34'),
      files: moduleOn('21.8.0', '1.36'),
      findings: [{ at: '"1.36"', severity: 'error' }],
      fixed: null,
    },
  ],
});
