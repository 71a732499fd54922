import { createRequire } from 'node:module';
import { expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import { formatAnnotations } from '../../src/report/annotations.ts';
import { formatJsonReport } from '../../src/report/json.ts';
import { formatSarifReport } from '../../src/report/sarif.ts';
import { MAIN, over } from './fixtures.ts';

const FILE = 'envs/é, prod/main.tf';
const { at, edit, fix, finding, addon, result } = over({ [FILE]: MAIN });
const report = result({
  findings: [
    finding({
      instances: [{ root: 'envs', address: 'helm_release.web', varFiles: ['envs/prod.tfvars'] }],
      related: [{ message: 'The release', span: at('"web"') }],
      fix: fix(edit('server.', ''), { file: 'envs/new.tf', start: 0, end: 0, text: '# new\n' }),
    }),
    finding({
      severity: 'notice',
      fingerprint: 'f2',
      span: at('set {\n    name'),
      detail: '100%',
      instances: [],
      noFix: 'A test reads it.',
    }),
  ],
  addons: [addon({ root: 'envs', version: null, checked: 'none', reason: 'It is private.' })],
  skipped: [{ file: 'envs/secret.tfvars', reason: 'is encrypted' }],
  unread: [{ span: at('set {'), what: 'the module call `module.x`', reason: 'it is private' }],
});

test('the JSON report has the promised fields, with paths as the reader knows them', () => {
  const { findings, ...rest } = JSON.parse(formatJsonReport(report, (path) => `../${path}`));
  const file = `../${FILE}`;
  const position = (line, column) => ({ line, column });
  expect(findings[0]).toEqual({
    rule: 'helm-ignored-value',
    severity: 'error',
    message: '`server.replicas` has no effect. The chart never reads it.',
    instances: [{ root: '../envs', address: 'helm_release.web', varFiles: ['../envs/prod.tfvars'] }],
    file,
    start: position(3, 14),
    end: position(3, 29),
    related: [{ message: 'The release', file, start: position(1, 25), end: position(1, 30) }],
    fingerprint: 'f1',
    noFix: null,
    fix: {
      title: 'Move it to `replicas`',
      effect: 'Two pods will run.',
      edits: [
        { file, start: position(3, 14), end: position(3, 21), text: '' },
        { file: '../envs/new.tf', start: position(1, 1), end: position(1, 1), text: '# new\n' },
      ],
    },
  });
  expect(findings[1]).toMatchObject({ fix: null, related: [], noFix: 'A test reads it.' });
  expect(rest).toEqual({
    version: 1,
    addons: [
      {
        root: '../envs',
        address: 'helm_release.web',
        file,
        line: 1,
        kind: 'helm',
        name: 'web',
        version: null,
        checked: 'none',
        reason: 'It is private.',
        cluster: { name: 'prod', kubernetesVersion: null },
      },
    ],
    skipped: [{ file: '../envs/secret.tfvars', reason: 'is encrypted' }],
    unread: [{ file, line: 2, what: 'the module call `module.x`', reason: 'it is private' }],
  });
});

test('SARIF is valid against its schema, with fixes and fingerprints', () => {
  const {
    id: _,
    $schema: __,
    ...schema
  } = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  const sarif = JSON.parse(formatSarifReport(report, [{ id: 'helm-ignored-value', summary: 'A value is ignored' }]));
  validate(sarif);
  expect(validate.errors).toBeNull();
  expect(validate({ ...sarif, runs: [{ ...sarif.runs[0], results: [{ level: 'notice' }] }] })).toBe(false);

  const [{ results, invocations, tool }] = sarif.runs;
  expect(results.map(({ level }) => level)).toEqual(['error', 'note']);
  expect(results[0].partialFingerprints).toEqual({ 'eks-addon-doctor/v1': 'f1' });
  expect(results[0].fixes[0].artifactChanges[0]).toEqual({
    artifactLocation: { uri: 'envs/%C3%A9%2C%20prod/main.tf' },
    replacements: [
      { deletedRegion: { startLine: 3, startColumn: 14, endLine: 3, endColumn: 21 }, insertedContent: { text: '' } },
    ],
  });
  expect(invocations[0].toolExecutionNotifications).toHaveLength(3);
  expect(tool.driver.rules[0].fullDescription).toEqual({ text: 'A value is ignored.' });
});

test('annotations escape their properties, and give columns only for one line', () => {
  expect(formatAnnotations(report)).toEqual([
    '::error file=envs/é%2C prod/main.tf,line=3,endLine=3,col=14,endColumn=29,title=helm-ignored-value::' +
      '`server.replicas` has no effect. The chart never reads it.' +
      '%0AAffects `helm_release.web` in the root `envs` with `envs/prod.tfvars`.%0AFix: Move it to `replicas`. Two pods will run.',
    '::notice file=envs/é%2C prod/main.tf,line=2,endLine=3,title=helm-ignored-value::`server.replicas` has no effect. 100%25' +
      '%0AThere is no automatic fix. A test reads it.',
  ]);
});
