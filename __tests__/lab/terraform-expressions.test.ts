import { expect, test } from '@jest/globals';
import { EXPRESSION_CASES, FAILS } from '../terraform/evaluate/expression-cases.ts';
import { askTerraform } from './terraform-console.ts';

test('terraform console gives what the table of expression forms says', () => {
  const attempts = EXPRESSION_CASES.map(([expression]) => `try(${expression}, "${FAILS}"),`);
  const { value } = askTerraform({ 'main.tf': `locals {\n all = [\n${attempts.join('\n')}\n]\n}\n` }, 'local.all');
  // Through JSON, where Terraform's -0 is 0.
  const results = JSON.parse(JSON.stringify(value));
  expect(EXPRESSION_CASES.map(([expression], at) => [expression, results[at]])).toEqual(EXPRESSION_CASES);
}, 60_000);
