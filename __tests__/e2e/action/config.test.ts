import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import { parse } from 'yaml';
import { CLEAN, CONFIG, FAULTY, filler, opened, release, review, summaryOf, withValues } from './scenario.ts';

const IGNORE = '# eks-addon-doctor-ignore: helm-ignored-value  our fork reads it';
const fitsSchema = (config: string) =>
  new Ajv({ strict: false }).validate(JSON.parse(readFileSync('schema/config.schema.json', 'utf8')), parse(config));

test('a config file that fits the published schema sets severities, ignored paths and var files', async () => {
  const config = 'rules:\n  helm-ignored-value: notice\nignore: [legacy]\nvar-files:\n  app: [vars/live.tfvars]\n';
  const app = `${release('\n  values = [var.extra]\n')}\nvariable "extra" {}\n`;
  const { pull } = await opened(
    { 'app/main.tf': app, 'vars/live.tfvars': 'extra = "replicaCont: 3"\n', 'legacy/main.tf': FAULTY },
    { [CONFIG]: config },
  );
  expect(fitsSchema(config)).toBe(true);
  expect(await review(pull)).toMatchObject({
    status: 0,
    report: { findings: [{ file: 'vars/live.tfvars', severity: 'notice' }] },
  });
});

test('an unknown key, which the schema refuses too, fails the step and names the nearest', async () => {
  const config = 'ignor: [legacy]\n';
  const { pull } = await opened({ 'main.tf': CLEAN, [CONFIG]: config });
  expect(fitsSchema(config)).toBe(false);
  const run = await review(pull, { 'fail-on': 'never' });
  expect(run).toMatchObject({ status: 1, writes: [] });
  expect(run.commands).toMatchObject([{ name: 'error', message: expect.stringContaining('`ignore`') }]);
});

test('ignore comments in HCL and YAML silence their findings, and an unused one gets a notice', async () => {
  const { pull } = await opened({
    'block/main.tf': `${IGNORE}\n${FAULTY}`,
    'heredoc/main.tf': withValues(`    replicaCont: 3 ${IGNORE}\n`),
    'file/main.tf': release('\n  values = [file("${path.module}/values.yaml")]\n'),
    'file/values.yaml': `${IGNORE}\nreplicaCont: 3\n`,
    'unused/main.tf': `${IGNORE}\n${CLEAN}`,
  });
  expect(await review(pull)).toMatchObject({
    status: 0,
    report: { findings: [{ rule: 'unused-ignore', severity: 'notice', file: 'unused/main.tf' }] },
  });
  expect(pull.threads).toMatchObject([{ path: 'unused/main.tf', first: 1 }]);
});

test('an ignore comment closes the thread of the finding that it accepts', async () => {
  const { github, pull } = await opened({ 'main.tf': FAULTY });
  await review(pull);
  pull.push({ 'main.tf': `${IGNORE}\n${FAULTY}` });
  expect((await review(pull)).status).toBe(0);
  expect(pull.threads).toMatchObject([{ resolvedBy: github.login, body: expect.stringContaining('Fixed or ignored') }]);
  expect(summaryOf(pull)).toContain('No findings');
});

test('SARIF is valid against its schema, with a fix and a fingerprint that outlasts shifted lines', async () => {
  const {
    id: _,
    $schema: __,
    ...schema
  } = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  const { pull } = await opened({ 'envs/prod/main.tf': FAULTY });
  const resultOfRun = async () => {
    const { workspace } = await review(pull, { 'sarif-file': 'scan.sarif' });
    const sarif = JSON.parse(readFileSync(join(workspace, 'scan.sarif'), 'utf8'));
    validate(sarif);
    expect(validate.errors).toBeNull();
    return sarif.runs[0].results[0];
  };

  const first = await resultOfRun();
  expect(first.fixes).toMatchObject([{ artifactChanges: [{ artifactLocation: { uri: 'envs/prod/main.tf' } }] }]);
  expect(Object.values(first.partialFingerprints)).toHaveLength(1);
  pull.push({ 'envs/prod/main.tf': filler(3) + FAULTY });
  expect((await resultOfRun()).partialFingerprints).toEqual(first.partialFingerprints);
});
