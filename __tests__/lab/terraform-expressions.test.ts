import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { evaluate, sketch } from '../support/terraform.ts';
import { EXPRESSION_CASES, FAILS } from '../terraform/evaluate/expression-cases.ts';

test('the evaluator agrees with terraform console', () => {
  const folder = mkdtempSync(join(tmpdir(), 'expressions-'));
  const expressions = EXPRESSION_CASES.map(([expression]) => expression);
  const attempts = expressions.map((expression) => `try(${expression}, "${FAILS}"),`);
  try {
    writeFileSync(join(folder, 'main.tf'), `locals {\n all = [\n${attempts.join('\n')}\n]\n}\n`);
    const output = execFileSync('terraform', ['console'], {
      cwd: folder,
      input: 'base64encode(jsonencode(local.all))',
      env: { ...process.env, CHECKPOINT_DISABLE: '1' },
      encoding: 'utf8',
    });
    const results = JSON.parse(
      Buffer.from(JSON.parse(output), 'base64')
        .toString()
        .replaceAll(/-0\b(?!\.)/g, '0'),
    );
    expect(expressions.map((expression) => [expression, sketch(evaluate(expression))])).toEqual(
      expressions.map((expression, at) => [expression, results[at]]),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}, 60_000);
