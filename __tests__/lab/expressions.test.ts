import { describe, expect, test } from '@jest/globals';
import { outcome } from '../terraform/expressions/evaluate.ts';
import { FUNCTION_CASES } from '../terraform/expressions/function-cases.ts';
import { attempt, FAILS, outcomeOf, SUPPORT_FILES } from '../terraform/expressions/module.ts';
import { SYNTAX_CASES } from '../terraform/expressions/syntax-cases.ts';
import { TYPE_CASES } from '../terraform/expressions/type-cases.ts';
import { askTerraform } from './terraform-console.ts';

describe('terraform console agrees with the table and with our evaluator', () => {
  const cases = Object.values({ ...SYNTAX_CASES, ...FUNCTION_CASES }).flat();
  const main = `locals {\n  all = [${cases.map(([expression]) => attempt(expression)).join(',\n')}]\n}\n`;
  const answer = askTerraform({ ...SUPPORT_FILES, 'main.tf': main }, 'local.all');
  if (answer.error) throw new Error(answer.error);

  test.each(cases.map(([expression, expected], at) => ({ expression, expected, at })))(
    '$expression',
    ({ expression, expected, at }) => {
      const theirs = outcomeOf(answer.value[at]);
      expect(theirs).toEqual(expected);
      expect(outcome(expression)).toEqual(theirs);
    },
  );
});

test.each(TYPE_CASES)('terraform console agrees on a variable of type %s given %s', (type, given, expected) => {
  const answer = askTerraform({ 'main.tf': `variable "x" {\n  type = ${type}\n  default = ${given}\n}\n` }, 'var.x');
  expect(answer.error ? FAILS : answer.value).toEqual(expected);
});
