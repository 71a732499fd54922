import { describe, expect, test } from '@jest/globals';
import type { UnprovedFinding, Finding } from '../../src/findings/finding.ts';
import type { FixStep } from '../../src/findings/intent.ts';
import { combineFixes } from '../../src/fix/combine.ts';
import type { RescanResult } from '../../src/fix/proof/rescan.ts';
import { proveFixes } from '../../src/fix/prove.ts';
import { dropFixesRejectedByParser } from '../../src/fix/parser-check.ts';
import type { Snapshot } from '../../src/snapshot/snapshot.ts';
import { loadProject } from '../../src/terraform/project.ts';
import { groupBy } from '../../src/util/group.ts';
import { spanKey } from '../../src/text/span.ts';
import { textOf } from '../../src/value/access.ts';
import type { Value } from '../../src/value/value.ts';
import { heredoc, modelsOf, release, snapshotOf, type Files } from './support.ts';

/** For a wrong path, the right one; null when there is no fix. */
type Advice = (path: string, address: string) => string | null | undefined;

const table =
  (moves: Record<string, string | null>): Advice =>
  (path) =>
    moves[path];

const keysIn = (value: Value, above: string[] = []): { path: string[]; key: Value }[] =>
  value.kind === 'map'
    ? [...value.entries].flatMap(([name, entry]) => [
        { path: [...above, name], key: entry.key },
        ...keysIn(entry.value, [...above, name]),
      ])
    : [];

/** A scanner with two rules: a path that the advice calls wrong, and the version `old`. */
function examine(snapshot: Snapshot, advice: Advice): RescanResult {
  const installs = modelsOf(snapshot).flatMap(({ configuration: { folder, varFiles }, installs: found }) =>
    found.map((install) => ({
      root: folder,
      varFiles,
      install,
      checked: install.values.gaps.length > 0 ? ('partial' as const) : ('full' as const),
    })),
  );
  const problems = installs.flatMap(({ root, varFiles, install }) => {
    const { address, version } = install;
    const problem = (subject: string, at: Value, step?: FixStep) => ({
      subject,
      span: at.origin,
      instance: { root, varFiles, address },
      anchor: install.declaredBy.span,
      intent: step && { title: `Mend ${subject}`, effect: `${subject} works.`, steps: [step] },
    });
    const ofKeys = install.values.layers.flatMap((layer) =>
      keysIn(layer.tree).flatMap(({ path, key }) => {
        const to = advice(path.join('.'), address);
        return to === undefined || !key.origin
          ? []
          : problem(path.join('.'), key, to ? { kind: 'move-value', layer, from: path, to: to.split('.') } : undefined);
      }),
    );
    return textOf(version) === 'old'
      ? [...ofKeys, problem('version', version, { kind: 'replace-value', old: version, value: { data: 'new' } })]
      : ofKeys;
  });
  const diagnoses = [...groupBy(problems, ({ span }) => spanKey(span))].map(
    ([fingerprint, group]): UnprovedFinding => ({
      rule: 'wrong',
      severity: 'error',
      title: group[0].subject,
      subject: group[0].subject,
      detail: '',
      span: group[0].span,
      fingerprint,
      instances: group.map(({ instance }) => instance),
      intents: group.map(({ intent }) => intent),
      identities: group.map(({ instance, subject }) => JSON.stringify([instance, subject])),
      declaringBlocks: group.map(({ anchor }) => anchor),
    }),
  );
  return { findings: diagnoses, installs };
}

function prove(input: string | Files, advice: Advice) {
  const snapshot = snapshotOf(typeof input === 'string' ? { 'main.tf': input } : input);
  let scans = 0;
  const findings = proveFixes(examine(snapshot, advice).findings, snapshot, {
    rescan: (edited) => (scans++, examine(edited, advice)),
    withUnknownInputs: () => (edited) => examine(edited, advice),
    forceAllBranches: () => ({ installs: [], branchTypeMismatches: 0, findings: () => [] }),
    foldersWith: (file) => (file.endsWith('.tfvars') ? ['.'] : loadProject(snapshot).modulesContaining(file)),
    findWrapperUses: () => [],
    findFileMentions: (file) => loadProject(snapshot).findFileMentions(file),
  });
  expect(findings).not.toEqual([]);
  const fixes = [...new Set(findings.flatMap(({ fix }) => fix ?? []))];
  const alone = fixes.map(({ edits }) => [...snapshot.withEdits(edits).edited.values()].join());
  return { snapshot, findings, fixes, alone, scans };
}

const set = (name: string) => `set {\n  name  = "${name}"\n  value = "1"\n}`;
const SHARED = 'locals {\n  v = { a = 1 }\n}\n';
const reading = (name: string) => release('values = [yamlencode(local.v)]', name);
const other = (expression: string) => `resource "r" "r" {\n  data = ${expression}\n}\n`;
const aToB = table({ a: 'b' });

describe('offers no fix', () => {
  const typed = 'variable "v" {\n  type = object({ a = optional(number) })\n}\n';
  test.each<[string, string | Files, Advice]>([
    [
      'when the value also feeds an install without the finding',
      SHARED + reading('x') + reading('y'),
      (path, address) => (address.endsWith('x') ? aToB(path, address) : undefined),
    ],
    [
      'when installs want different edits',
      SHARED + reading('x') + reading('y'),
      (path, address) => (path === 'a' ? address.at(-1) : undefined),
    ],
    [
      'when an install has no intent',
      SHARED + reading('x') + reading('y'),
      (path, address) => (path !== 'a' ? undefined : address.endsWith('x') ? 'b' : null),
    ],
    [
      'when another resource reads the local',
      `${SHARED + reading('x')}locals {\n  w = local.v\n}\nresource "r" "r" {\n  data = local.w\n}\n`,
      aToB,
    ],
    ['when an output reads the key by name', `${SHARED + reading('x')}output "o" {\n  value = local.v.a\n}\n`, aToB],
    [
      'when another resource reads the file',
      {
        'main.tf': `${release('values = [file("v.yaml")]')}resource "r" "r" {\n  data = file("\${path.module}/v.yaml")\n}\n`,
        'v.yaml': 'a: 1\n',
      },
      aToB,
    ],
    [
      'when the version is a value too',
      `variable "v" { default = "old" }\n${release('version = var.v\nset = [{ name = "tag", value = "v${var.v}" }]')}`,
      aToB,
    ],
    [
      'when a called module has another use for the version',
      {
        'main.tf': 'module "m" {\n  source = "./m"\n  v      = "old"\n}\n',
        'm/main.tf': `variable "v" {}\ndata "http" "policy" {\n  url = var.v\n}\n${release('version = var.v')}`,
      },
      aToB,
    ],
    [
      "when a variable's type would drop the new key",
      { 'main.tf': typed + release('values = [yamlencode(var.v)]'), 'terraform.tfvars': 'v = { a = 1 }\n' },
      aToB,
    ],
    [
      'when other values would move with it',
      release('set = [for k in ["a", "b"] : { name = "p.${k}", value = 1 }]'),
      table({ 'p.a': 'a' }),
    ],
    ['when the value would change on the way', heredoc('a: |+\n  x\n\nk: 0\nq:\n  j: 0\n'), table({ a: 'q.a' })],
    ['when it reveals a fault that has none', heredoc('a:\n  k: 1\n'), table({ a: 'b', 'b.k': null })],
    ['when fixes would go round in a circle', heredoc('a: 1\n'), table({ a: 'b', b: 'a' })],
    [
      'when the block reads the version twice through `each`',
      release('for_each = { k = { v = "old" } }\nversion = each.value.v\ndescription = each.value.v'),
      aToB,
    ],
    [
      'when a module has another use for what `each` passes',
      {
        'main.tf': 'module "m" {\n  source = "./m"\n  for_each = { k = "old" }\n  v = each.value\n}\n',
        'm/main.tf': `variable "v" {}\n${other('var.v')}${release('version = var.v')}`,
      },
      aToB,
    ],
    [
      'when another root reads the output',
      {
        'a/main.tf': `module "m" { source = "../m" }\n${release('version = module.m.v')}`,
        'b/main.tf': `module "n" { source = "../m" }\n${other('module.n.v')}`,
        'm/main.tf': 'output "v" { value = "old" }\n',
      },
      aToB,
    ],
    [
      'when a file with a computed name has another reader',
      {
        'main.tf': `locals {\n  n = "c"\n  c = yamldecode(file("\${local.n}.yaml"))\n}\n${release('version = local.c.v')}${other('local.c.v')}`,
        'c.yaml': 'v: old\n',
      },
      aToB,
    ],
    [
      'when `lookup` names the key',
      SHARED + release('values = [yamlencode(local.v)]\nwait = lookup(local.v, "a", 0)'),
      aToB,
    ],
    [
      'when the value would leave its stage',
      `variable "s" { default = "live" }\nlocals {\n  all = { q = { k = 1 } }\n  stages = { test = {}, live = { a = 1 } }\n}\n${release('values = [yamlencode(merge(local.all, local.stages[var.s]))]')}`,
      table({ a: 'q.a' }),
    ],
    [
      'when a validation reads the default',
      `variable "v" {\n  default = "old"\n  validation { condition = startswith(var.v, "o") }\n}\n${release('version = var.v')}`,
      aToB,
    ],
    [
      'when a root that links to the file has another reader',
      {
        'common/release.tf': `locals { v = "old" }\n${release('version = local.v')}`,
        'live/release.tf': { link: '../common/release.tf' },
        'live/main.tf': other('local.v'),
      },
      aToB,
    ],
    ['when two keys want one destination', release(`${set('a')}\n${set('b')}`), table({ a: 'c', b: 'c' })],
  ])('%s', (_, input, advice) => {
    expect(prove(input, advice).fixes).toEqual([]);
  });
});

describe('offers a fix when the others read only', () => {
  const APPS = 'locals {\n  apps = { k = { v = "old", ns = "n", values = { a = 1 } } }\n}\n';
  const each = release('for_each = local.apps\nversion = each.value.v\nvalues = [yamlencode(each.value.values)]');
  test.each<[string, Files]>([
    ['other fields through `each`', { 'main.tf': APPS + each + other('each.value.ns\n  for_each = local.apps') }],
    ['other fields in a loop', { 'main.tf': APPS + each + other('[for app in values(local.apps) : app.ns]') }],
    ['the keys above it', { 'main.tf': APPS + each + other('keys(local.apps)') }],
    [
      'other fields of a decoded file',
      {
        'main.tf': `locals { apps = yamldecode(file("c.yaml")) }\n${each}${other('local.apps.k.ns')}`,
        'c.yaml': 'k:\n  v: old\n  ns: n\n  values:\n    a: 1\n',
      },
    ],
    [
      'other fields of an input, and other outputs',
      {
        'main.tf': `${APPS}module "m" {\n  source = "./m"\n  apps = local.apps\n}\n${other('module.m.ns\n  depends_on = [module.m]')}`,
        'm/main.tf': `variable "apps" {}\nlocals { apps = var.apps }\n${each}output "all" { value = var.apps }\noutput "ns" { value = var.apps.k.ns }\n`,
      },
    ],
  ])('%s', (_, files) => {
    expect(prove(files, aToB).findings.map(({ fix }) => fix?.title)).toEqual(['Mend a', 'Mend version']);
  });
});

describe('offers one fix', () => {
  test.each<[string, string, Advice, string]>([
    [
      'for installs that agree',
      SHARED + reading('x') + reading('y'),
      aToB,
      SHARED.replace('a =', 'b =') + reading('x') + reading('y'),
    ],
    [
      'when others read only other parts of the local',
      `locals {\n  v = { a = 1 }\n  c = { x = local.v, r = 1 }\n}\n${release('values = [yamlencode(local.c.x)]')}resource "r" "r" {\n  n = local.c.r\n}\n`,
      aToB,
      `locals {\n  v = { b = 1 }\n  c = { x = local.v, r = 1 }\n}\n${release('values = [yamlencode(local.c.x)]')}resource "r" "r" {\n  n = local.c.r\n}\n`,
    ],
    [
      'for a shared key that one install repeats',
      SHARED + reading('x') + release('values = [yamlencode(local.v), "a: 2"]', 'y'),
      aToB,
      SHARED.replace('a =', 'b =') + reading('x') + release('values = [yamlencode(local.v), "b: 2"]', 'y'),
    ],
    [
      'for a key in both branches of a directive',
      heredoc('k: 0\n%{ if var.u }\na: 1\n%{ else }\na: 2\n%{ endif }\n'),
      aToB,
      heredoc('k: 0\n%{ if var.u }\nb: 1\n%{ else }\nb: 2\n%{ endif }\n'),
    ],
    [
      'for keys of one wrong parent',
      release(`${set('p.a')}\n${set('p.b')}`),
      table({ 'p.a': 'a', 'p.b': 'b' }),
      release(`${set('a')}\n${set('b')}`),
    ],
    [
      'for keys that need one new parent',
      heredoc('a: 1\nb: 2\n'),
      table({ a: 'p.a', b: 'p.b' }),
      heredoc('p:\n  a: 1\n  b: 2\n'),
    ],
    [
      'for a mistake typed twice',
      release(`${set('a')}\nvalues = ["a: 1"]`),
      aToB,
      release(`${set('b')}\nvalues = ["b: 1"]`),
    ],
  ])('%s', (_, input, advice, fixed) => {
    const { findings, alone } = prove(input, advice);
    expect(alone).toEqual([fixed]);
    expect(findings.filter(({ fix }) => !fix)).toEqual([]);
  });
});

test('folds in the fixes of the faults that a fix reveals', () => {
  const two = (x: string, y: string) => release(`values = ["${x}"]`, 'x') + release(`values = ["${y}"]`, 'y');
  const { alone, fixes } = prove(two('a: {k: 1}', 'a: {k: 2}'), table({ a: 'long', 'long.k': 'long.key' }));
  expect(alone).toEqual([two('long: {key: 1}', 'a: {k: 2}'), two('a: {k: 1}', 'long: {key: 2}')]);
  expect(fixes[0]).toMatchObject({ title: 'Mend a and mend long.k', effect: 'a works. long.k works.' });
});

test('finds the one bad fix among those of a release', () => {
  const { findings } = prove(
    heredoc('a: {k: 1}\nb: {k: 1}\nc: {k: 1}\n'),
    table({ a: 'd', b: 'e', c: 'f', 'e.k': null }),
  );
  expect(findings.map(({ fix }) => Boolean(fix))).toEqual([true, false, true]);
});

describe('scans no more often for more findings', () => {
  const times = (count: number, make: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => make(index)).join('');
  const renamed: Advice = (path) => (/^a\d*$/.test(path) ? `b${path}` : undefined);
  test.each<[string, (count: number) => string, Advice]>([
    ['in many releases', (count) => times(count, (index) => release(set('a'), `r${index}`)), renamed],
    ['in one document', (count) => heredoc(times(count, (index) => `a${index}: 1\n`)), renamed],
    [
      'whose fixes fail',
      (count) => times(count, (index) => release(set('a.k'), `r${index}`)),
      table({ a: 'b', 'b.k': null }),
    ],
  ])('%s', (_, input, advice) => {
    expect(prove(input(40), advice).scans).toBe(prove(input(4), advice).scans);
  });
});

test('realigns once for fixes that are combined', () => {
  const object = (items: string) => release(`values = [yamlencode({\n${items}})]`);
  const { snapshot, fixes } = prove(
    object('  long1 = 1\n  long2 = 2\n  k     = 0\n'),
    table({ long1: 'a', long2: 'b' }),
  );
  const combined = combineFixes(fixes, snapshot);
  expect(combined.fixes).toHaveLength(2);
  expect(snapshot.withEdits(combined.edits).textOf('main.tf')).toBe(object('  a = 1\n  b = 2\n  k = 0\n'));
});

test('the second opinion drops only the fixes that break a file which was whole', async () => {
  const snapshot = snapshotOf({ 'a.tf': 'a = 1\nb = 2\nc = 3\n', 'broken.tf': 'a = ', 'v.yaml': 'a: 1\n' });
  const fixing = (file: string, start: number, text: string) => {
    const edits = [{ file, start, end: start + 1, text }];
    return { fix: { edits, plan: { edits, steps: new Map(), impact: 'keys' } } } as unknown as Finding;
  };
  const findings = [
    fixing('a.tf', 4, '9'),
    fixing('a.tf', 10, '"'),
    fixing('a.tf', 16, '9'),
    fixing('broken.tf', 0, 'b'),
    fixing('v.yaml', 0, '"'),
    fixing('new.tf', 0, '{'),
  ];
  const kept = (await dropFixesRejectedByParser(findings, snapshot)).map(({ fix }) => Boolean(fix));
  expect(kept).toEqual([true, false, true, true, true, false]);
});
