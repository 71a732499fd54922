import { release, setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const karpenter = (version, entries) => release('karpenter', version, setBlocks(entries));
const OLD = { 'settings.aws.clusterName': 'shop' };

testRule('helm-upgrade-breaks-value', {
  valid: [
    { name: 'no base', files: karpenter('1.6.3', OLD) },
    { name: 'the key had no effect before', base: karpenter('1.5.0', OLD), files: karpenter('1.6.3', OLD) },
    { name: 'the key is new too', base: karpenter('v0.31.0', { replicas: 1 }), files: karpenter('1.6.3', OLD) },
    { name: 'the key still works', base: karpenter('v0.30.0', OLD), files: karpenter('v0.31.0', OLD) },
  ],
  invalid: [
    {
      name: 'a key that moved',
      base: karpenter('v0.31.0', OLD),
      files: karpenter('1.6.3', OLD),
      findings: [{ at: '"1.6.3"', severity: 'error', message: /since version v0\.33\.0.*`settings\.clusterName`/ }],
      fixed: [['settings.aws.', 'settings.']],
    },
    {
      name: 'the very version that dropped the key',
      base: karpenter('v0.31.0', OLD),
      files: karpenter('v0.33.0', OLD),
      findings: [{ at: '"v0.33.0"', message: /ignores it\. (?!That holds)/ }],
      fixed: [['settings.aws.', 'settings.']],
    },
    {
      name: 'a key that is gone',
      base: karpenter('v0.31.0', { 'settings.aws.defaultInstanceProfile': 'a' }),
      files: karpenter('1.6.3', { 'settings.aws.defaultInstanceProfile': 'a' }),
      findings: [{ at: '"1.6.3"', message: /defaultInstanceProfile` stops working/ }],
      fixed: null,
    },
  ],
});
