import { expect, test } from '@jest/globals';
import { describeRule } from '../../../src/analysis/schemas/cel-wording.ts';

test.each([
  ['has(self.a) != has(self.b)', 'It must have exactly one of `a` and `b`.'],
  [
    '[has(self.a),has(self.b),has(self.c)].filter(x,x==true).size() <= 1',
    'It must have at most one of `a`, `b` and `c`.',
  ],
  ['self.all(x, has(x.a) || has(x.b))', 'Each item must have at least one of `a` and `b`.'],
  ['self.all(x, has(x.a) == has(x.b))', 'Each item must have all or none of `a` and `b`.'],
  ['has(self.a) || (has(self.b) && has(self.c))', 'The CRD does not allow this combination of `a`, `b` and `c`.'],
  [
    'self in ["example.org/a"] || !self.find("^([^/]+)").endsWith("example.org")',
    'The label domain `example.org` is restricted to `example.org/a`.',
  ],
  ["self.all(k, k != 'owner')", 'The CRD does not allow `owner` here.'],
  ["self.all(x, x in ['cpu','memory'])", 'The CRD allows only `cpu` and `memory`.'],
  [
    'has(self.a) && has(self.b) ? self.a > self.b : true',
    'The CRD requires that `has(self.a) && has(self.b) ? self.a > self.b : true` holds.',
  ],
])('%s is put in words', (rule, sentence) => {
  expect(describeRule(rule)).toBe(sentence);
});
