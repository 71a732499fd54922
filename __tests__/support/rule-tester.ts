import { parse } from '@cdktf/hcl2json';
import { describe, expect, test } from '@jest/globals';
import type { Finding, Severity } from '../../src/findings/finding.ts';
import { combineFixes } from '../../src/fix/combine.ts';
import type { ScanRequest, ScanResult } from '../../src/engine/types.ts';
import type { Snapshot } from '../../src/snapshot/snapshot.ts';
import { scanFiles } from './scan.ts';

type FileMap = Record<string, string>;

/** A string stands for main.tf. */
type Files = string | FileMap;

/** A file's whole text, or replacements `[old, new]` of text that occurs exactly once in it. */
export type FixedText = string | [string, string][];

/**
 * What the scan makes of a case's installs. `checked`: there is one, and each is checked at least in part.
 * `unchecked`: one is listed as not checked, such as an unknown chart. `none`: the case has no install.
 */
type Installs = 'checked' | 'unchecked' | 'none';

interface RuleCase {
  name: string;
  files: Files;
  /** The merge base, for rules that compare with it. */
  base?: Files;
  request?: Partial<ScanRequest>;
}

interface ValidCase extends RuleCase {
  /** It overrides the rule's `installs`. */
  installs?: Installs;
}

interface ExpectedFinding {
  /** The exact text marked. */
  at: string;
  file?: string;
  severity?: Severity;
  /** Matched against the title, a newline and the detail. */
  message?: RegExp;
  effect?: RegExp;
}

interface InvalidCase extends RuleCase {
  /** Every finding of the rule, in order of file and position. */
  findings: ExpectedFinding[];
  /** Every changed file after all of the rule's fixes, or main.tf alone; null when no fix is offered. */
  fixed: FixedText | Record<string, FixedText> | null;
}

interface RuleCases {
  /** What holds for the valid cases that do not say otherwise. The default is `checked`. */
  installs?: Installs;
  valid: ValidCase[];
  invalid: InvalidCase[];
}

const MOST_PASSES = 10;

const asMap = <Text>(files: Text | Record<string, Text>) =>
  (typeof files === 'string' || Array.isArray(files) ? { 'main.tf': files } : files) as Record<string, Text>;

const mapTexts = (files: FileMap, change: (text: string, file: string) => string): FileMap =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [file, change(text, file)]));

const crlf = (text: string) => text.replace(/\r?\n/g, '\r\n');

/** Terraform refuses a BOM in JSON, and passes one in a template on into the middle of the values. */
const savedOnWindows = (text: string, file: string) =>
  /\.(tf|tfvars|ya?ml)$/.test(file) && !text.startsWith('\uFEFF') ? `\uFEFF${crlf(text)}` : crlf(text);

const run = (files: FileMap, { base, request }: RuleCase): Promise<ScanResult> =>
  scanFiles(files, { base: base === undefined ? undefined : asMap<string>(base), report: 'all', ...request });

function findingsOf(rule: string, result: ScanResult): Finding[] {
  const broken = result.findings.filter((finding) => finding.rule === 'syntax-error' && finding.rule !== rule);
  expect(broken.map(({ span, detail }) => `${span.file}: ${detail}`)).toEqual([]);
  return result.findings.filter((finding) => finding.rule === rule);
}

/** A rule is also silent about input that the scan missed, so a valid case must show that its input was read. */
function checkInputWasSeen({ roots, skipped, addons }: ScanResult, expected: Installs) {
  expect(roots).not.toEqual([]);
  expect(skipped).toEqual([]);
  const reasons = addons.filter(({ checked }) => checked === 'none').map(({ reason }) => reason);
  const actual: Installs = addons.length === 0 ? 'none' : reasons.length > 0 ? 'unchecked' : 'checked';
  if (actual === expected) return;
  const why = reasons.length > 0 ? ` (${reasons.join('; ')})` : '';
  throw new Error(
    `the installs are ${actual}${why}, not ${expected}: mend the input, or state \`installs: '${actual}'\` if the case means that`,
  );
}

function expectedTexts({ files, fixed }: InvalidCase): FileMap {
  const inputs = asMap<string>(files);
  const texts: FileMap = {};
  for (const [file, stated] of Object.entries(asMap<FixedText>(fixed ?? {}))) {
    texts[file] = typeof stated === 'string' ? stated : stated.reduce(replaceOnce, inputs[file] ?? '');
    if (texts[file] === inputs[file]) throw new Error(`the fixed text of ${file} is the same as its input`);
  }
  return texts;
}

function replaceOnce(text: string, [old, replacement]: [string, string]): string {
  const parts = text.split(old);
  if (parts.length !== 2) throw new Error(`${JSON.stringify(old)} occurs ${parts.length - 1} times in the input`);
  return parts.join(replacement);
}

function checkFindings(findings: Finding[], expected: ExpectedFinding[], snapshot: Snapshot) {
  const actual = findings.map(({ span, severity, title, detail, caveats = [], fix }) => ({
    at: snapshot.textOf(span.file).slice(span.start, span.end).replaceAll('\r\n', '\n'),
    file: span.file,
    severity,
    message: [title, detail, ...caveats].join('\n'),
    effect: fix?.effect,
  }));
  const patterns = expected.map(({ message, effect, ...exact }) => ({
    ...exact,
    ...(message && { message: expect.stringMatching(message) }),
    ...(effect && { effect: expect.stringMatching(effect) }),
  }));
  expect(actual).toMatchObject(patterns);
}

/** Applies the rule's fixes as `--fix` would, checks each pass, and returns the files that changed. */
async function fixInPasses(rule: string, files: FileMap, testCase: RuleCase, first: ScanResult): Promise<FileMap> {
  const known = new Set(first.findings.map(({ fingerprint }) => fingerprint));
  const changed: FileMap = {};
  let result = first;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const fixable = findingsOf(rule, result);
    const { fixes, edits } = combineFixes(
      fixable.flatMap(({ fix }) => fix ?? []),
      result.snapshot,
    );
    if (fixes.length === 0) return changed;
    Object.assign(changed, Object.fromEntries(result.snapshot.withEdits(edits).edited));
    result = await run({ ...files, ...changed }, testCase);

    const mended = new Set(fixable.filter(({ fix }) => fix && fixes.includes(fix)).map((f) => f.fingerprint));
    const unwanted = result.findings.filter(
      ({ fingerprint, severity }) => mended.has(fingerprint) || (severity !== 'notice' && !known.has(fingerprint)),
    );
    expect(unwanted.map((finding) => `${finding.rule}: ${finding.title}`)).toEqual([]);
  }
  throw new Error(`fixes are still offered after ${MOST_PASSES} passes`);
}

async function checkInvalid(rule: string, testCase: InvalidCase, save: (text: string, file: string) => string) {
  if (testCase.findings.length === 0) throw new Error('an invalid case must state its findings');
  if (testCase.fixed === undefined) throw new Error('an invalid case must state its fixed text, or null');
  const inputs = asMap<string>(testCase.files);
  const files = mapTexts(inputs, save);
  const saved = { ...testCase, base: testCase.base && mapTexts(asMap<string>(testCase.base), save) };
  const result = await run(files, saved);
  checkFindings(findingsOf(rule, result), testCase.findings, result.snapshot);

  const changed = await fixInPasses(rule, files, saved, result);
  // A file that the fix creates has no line endings to keep.
  expect(changed).toEqual(
    mapTexts(expectedTexts(testCase), (text, file) => (file in inputs ? save(text, file) : text)),
  );
  for (const [file, text] of Object.entries(changed)) {
    if (/\.(tf|tofu|tfvars)$/.test(file)) await parse(file, text);
  }
}

function rejectDuplicates(cases: RuleCase[]) {
  const seen = new Set<string>();
  for (const { name, files, base, request } of cases) {
    for (const key of [name, JSON.stringify([asMap(files), base, request])]) {
      if (seen.has(key)) throw new Error(`"${name}" repeats the name or the input of another case`);
      seen.add(key);
    }
  }
}

/** Tests one rule through the whole scan. Findings of other rules matter only when a fix causes them. */
export function testRule(rule: string, { installs = 'checked', valid, invalid }: RuleCases) {
  rejectDuplicates([...valid, ...invalid]);
  describe(rule, () => {
    for (const testCase of valid) {
      test(`is silent: ${testCase.name}`, async () => {
        const result = await run(asMap<string>(testCase.files), testCase);
        expect(findingsOf(rule, result).map(({ title }) => title)).toEqual([]);
        checkInputWasSeen(result, testCase.installs ?? installs);
      });
    }
    for (const testCase of invalid) {
      test(`reports: ${testCase.name}`, () => checkInvalid(rule, testCase, (text) => text));
      test(`reports, with CRLF and a BOM: ${testCase.name}`, () => checkInvalid(rule, testCase, savedOnWindows));
    }
  });
}
