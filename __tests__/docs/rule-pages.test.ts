import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { HOUSE_RULES, RULE_LIST } from '../../src/engine/rule-list.ts';
import { scanFiles } from '../support/scan.ts';

const HEADINGS = ['Example', 'Why', 'Fix', 'When it stays silent'];

/** A fence's info string may name its file, and says `base` or `--import` where the example needs that. */
function exampleIn(section) {
  const example = { files: {}, base: undefined, importCoreDns: false };
  for (const [, info, text] of section.matchAll(/^```(?:hcl|yaml)(.*)\n([\s\S]*?)^```$/gm)) {
    const words = info.trim().split(' ');
    const files = words.includes('base') ? (example.base ??= {}) : example.files;
    files[words.find((word) => word.includes('.')) ?? 'main.tf'] = text;
    example.importCoreDns ||= words.includes('--import');
  }
  return example;
}

test('every page is of a rule', () => {
  expect(readdirSync('docs/rules').toSorted()).toEqual(RULE_LIST.map(({ id }) => `${id}.md`).toSorted());
});

test('the list of rules is complete', () => {
  const rows = readFileSync('docs/rules.md', 'utf8').matchAll(/^\| \[(.*?)\]\(rules\/\1\.md\) +\| (.*?) +\|$/gm);
  const listed = Object.fromEntries(Array.from(rows, ([, id, summary]) => [id, summary]));
  expect(listed).toEqual(Object.fromEntries(RULE_LIST.map(({ id, summary }) => [id, summary])));
});

describe.each(RULE_LIST)('$id', ({ id, summary }) => {
  const page = () => readFileSync(`docs/rules/${id}.md`, 'utf8');
  const section = (heading) => page().split(`\n## ${heading}\n`)[1].split('\n## ')[0];

  test('has the usual parts', () => {
    expect(page().replaceAll('`', '').split('\n\n', 2)).toEqual([`# ${id}`, `${summary.replaceAll('`', '')}.`]);
    expect(Array.from(page().matchAll(/^## (.*)$/gm), ([, heading]) => heading)).toEqual(HEADINGS);
  });

  test('its example has the fault, and its fix has none', async () => {
    const { files, ...example } = exampleIn(section('Example'));
    const options = { ...example, config: { rules: HOUSE_RULES.has(id) ? { [id]: 'warning' } : {} } };
    expect((await scanFiles(files, options)).findings.map(({ rule }) => rule)).toContain(id);

    const fixed = exampleIn(section('Fix')).files;
    expect(fixed).not.toEqual({});
    const { findings } = await scanFiles({ ...files, ...fixed }, options);
    expect(findings.filter(({ rule, severity }) => rule === id || severity !== 'notice')).toEqual([]);
  });
});
