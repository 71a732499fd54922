import { describe, expect, test } from '@jest/globals';
import { toPlain } from '../../../src/value/access.ts';
import { evaluate, outcome } from './evaluate.ts';
import { FUNCTION_CASES } from './function-cases.ts';
import { FAILS } from './module.ts';
import { SYNTAX_CASES } from './syntax-cases.ts';
import { TYPE_CASES } from './type-cases.ts';

describe.each(Object.entries({ ...SYNTAX_CASES, ...FUNCTION_CASES }))('%s', (_, cases) => {
  test.each(cases)('%j', (expression, expected) => {
    expect(outcome(expression)).toEqual(expected);
  });
});

test.each(TYPE_CASES)('a variable of type %s given %s', (type, given, expected) => {
  const { value } = evaluate('var.x', `variable "x" {\n  type = ${type}\n  default = ${given}\n}`);
  expect(value.kind === 'unknown' ? FAILS : toPlain(value)).toEqual(expected);
});
