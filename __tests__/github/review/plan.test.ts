import { describe, expect, test } from '@jest/globals';
import { PullRequestDiff } from '../../../src/github/review/diff.ts';
import { planReview } from '../../../src/github/review/plan.ts';
import { Snapshot } from '../../../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../../../src/snapshot/store.ts';
import { suggestionOf } from '../../support/fake-github/pull.ts';

const TEXT = 'alpha\nbravo\ncharlie\ndelta\necho\nfoxtrot\n';
const snapshot = Snapshot.of(createMemoryStore({ 'a.tf': TEXT, 'b.tf': TEXT }));
// The diff shows the first four lines of a.tf.
const diff = new PullRequestDiff([{ filename: 'a.tf', patch: '@@ -1,3 +1,4 @@\n+alpha\n bravo\n charlie\n delta' }]);

const at = (word, file = 'a.tf') => ({ file, start: TEXT.indexOf(word), end: TEXT.indexOf(word) + word.length });
const shout = (word, file?) => ({ ...at(word, file), text: word.toUpperCase() });
const fixOf = (...edits) => ({ title: 'Shout', effect: 'It is louder.', edits });
const finding = (word, more = {}) => ({
  rule: 'helm-ignored-value',
  severity: 'error',
  title: `${word} is quiet`,
  detail: 'Nobody hears it.',
  span: at(word),
  instances: [],
  fingerprint: word,
  ...more,
});
const thread = (fingerprint, first, last, more = {}) => ({
  fingerprints: [fingerprint].flat(),
  anchor: { path: 'a.tf', first, last },
  resolved: false,
  body: 'Heading\n\n```suggestion\nold\n```',
  ...more,
});

const plan = (findings, threads = [], more = {}) =>
  planReview({ snapshot, findings, preexisting: [], secrets: [], ...more }, diff, threads);
const placed = (findings, more?) =>
  plan(findings, [], more).drafts.map((draft) => [draft.anchor.first, draft.anchor.last, suggestionOf(draft)]);

describe('a fix is one suggestion', () => {
  test('on its own lines, with what lies between its edits', () => {
    const fix = fixOf(shout('bravo'), shout('delta'));
    expect(placed([finding('foxtrot', { fix })])).toEqual([[2, 4, ['BRAVO', 'charlie', 'DELTA']]]);
  });

  test('however many findings share it', () => {
    const fix = fixOf(shout('alpha'), shout('bravo'));
    const { drafts } = plan([finding('alpha', { fix }), finding('delta', { fix })]);
    expect(drafts.map(suggestionOf)).toEqual([['ALPHA', 'BRAVO'], undefined]);
    expect(drafts[1].body).toContain('“alpha is quiet” fixes this too');
    expect(drafts[1].body).not.toContain('```');
  });

  test('on the line below, for an insertion whose line above is taken', () => {
    const insertion = { ...at('bravo'), end: at('bravo').start, text: 'new\n' };
    const findings = [finding('alpha', { fix: fixOf(shout('alpha')) }), finding('bravo', { fix: fixOf(insertion) })];
    expect(placed(findings)[1]).toEqual([2, 2, ['new', 'bravo']]);
  });
});

describe('a fix is a diff, and no suggestion, when it', () => {
  test.each([
    ['leaves the hunk', [shout('alpha'), shout('echo')]],
    ['changes two files', [shout('alpha'), shout('alpha', 'b.tf')]],
    ['creates a file', [{ file: 'new.tf', start: 0, end: 0, text: 'ALPHA\n' }]],
  ])('%s', (_, edits) => {
    const { drafts } = plan([finding('alpha', { fix: fixOf(...edits) })]);
    expect(drafts.map(suggestionOf)).toEqual([undefined]);
    expect(drafts[0].body.match(/^\+[A-Z]+$/gm)).toHaveLength(edits.length);
  });

  test('overlaps another', () => {
    const outer = finding('alpha', { fix: fixOf(shout('alpha'), shout('charlie')) });
    expect(placed([outer, finding('bravo', { rule: 'other', fix: fixOf(shout('bravo')) })])[1]).toEqual([
      2,
      2,
      undefined,
    ]);
  });

  test('spans a secret', () => {
    const fix = fixOf(shout('alpha'), shout('charlie'));
    expect(placed([finding('alpha', { fix })], { secrets: [at('bravo')] })).toEqual([[1, 1, undefined]]);
  });
});

test('a finding outside the diff is placed on a related line, without its suggestion, or else not at all', () => {
  const fix = fixOf(shout('foxtrot'));
  const related = ['echo', 'charlie'].map((word) => ({ message: 'Here', span: at(word) }));
  expect(placed([finding('foxtrot', { fix, related })])).toEqual([[3, 3, undefined]]);
  expect(placed([finding('foxtrot', { fix })])).toEqual([]);
});

describe('an open thread', () => {
  test('gets the new suggestion for all the lines that it is anchored on', () => {
    const { updates, drafts } = plan([finding('bravo', { fix: fixOf(shout('bravo')) })], [thread('bravo', 1, 3)]);
    expect(updates.map(suggestionOf)).toEqual([['alpha', 'BRAVO', 'charlie']]);
    expect(drafts).toEqual([]);
  });

  test('is replaced when the fix outgrows its lines', () => {
    const fix = fixOf(shout('bravo'), shout('charlie'));
    const { retirements, drafts } = plan([finding('bravo', { fix })], [thread('bravo', 2, 2)]);
    expect(retirements).toMatchObject([{ body: expect.stringMatching(/Replaced by another comment: Heading$/) }]);
    expect(drafts.map(suggestionOf)).toEqual([['BRAVO', 'CHARLIE']]);
  });

  test('is closed when two runs at once have made it twice', () => {
    const twice = [thread('alpha', 1, 1, { id: 'first' }), thread('alpha', 1, 1, { id: 'second' })];
    expect(plan([finding('alpha')], twice).retirements).toMatchObject([{ thread: { id: 'second' } }]);
  });

  test('is not called fixed when the base has come to share its fault', () => {
    const { retirements } = plan([], [thread('alpha', 1, 1)], { preexisting: [finding('alpha')] });
    expect(retirements[0].body).toContain('Now in the base branch too');
  });
});

test('the cap counts open threads, and goes to errors first', () => {
  const old = Array.from({ length: 29 }, (_, index) => finding('delta', { fingerprint: `old${index}` }));
  const threads = old.map(({ fingerprint }) => thread(fingerprint, 4, 4));
  const { drafts, overCap } = plan([finding('alpha', { severity: 'warning' }), finding('bravo'), ...old], threads);
  expect(drafts).toMatchObject([{ fingerprints: ['bravo'] }]);
  expect(overCap).toBe(1);
});

describe('findings on one line', () => {
  const another = (fingerprint, more = {}) => finding('alpha', { fingerprint, title: `${fingerprint} too`, ...more });
  const markers = (comments) => comments.map(({ fingerprints }) => fingerprints);
  const partOfLine = { ...at('alpha'), start: 1 };

  test.each([
    ['break one rule', { span: partOfLine }, [['alpha', 'second']]],
    ['point at the same text', { rule: 'other' }, [['alpha', 'second']]],
    ['have nothing else in common', { rule: 'other', span: partOfLine }, [['alpha'], ['second']]],
  ])('that %s', (_, fields, expected) => {
    expect(markers(plan([finding('alpha'), another('second', fields)]).drafts)).toEqual(expected);
  });

  test('get one suggestion, and a diff for a fix that conflicts with it', () => {
    const whisper = fixOf({ ...at('alpha'), text: 'shh' });
    const findings = [
      another('first'),
      another('second', { fix: fixOf(shout('alpha')) }),
      another('third', { fix: whisper }),
    ];
    const { drafts } = plan(findings);
    expect(drafts.map(suggestionOf)).toEqual([['ALPHA']]);
    expect(drafts[0].body.match(/```\w+/g)).toEqual(['```suggestion', '```diff']);

    const again = plan(findings, [{ ...drafts[0], resolved: false }]);
    expect(again).toMatchObject({ drafts: [], updates: [], retirements: [] });
  });

  test('keep the separate threads that they have', () => {
    const { drafts, updates, retirements } = plan(
      [finding('alpha'), another('second')],
      [thread('alpha', 1, 1), thread('second', 1, 1)],
    );
    expect([drafts, retirements, markers(updates)]).toEqual([[], [], [['alpha'], ['second']]]);
  });

  test('leave their thread one by one, and the last closes it', () => {
    const shared = [thread(['alpha', 'second'], 1, 1)];
    const { updates, retirements } = plan([another('second')], shared);
    expect([markers(updates), retirements]).toEqual([[['second']], []]);
    expect(updates[0].body).not.toContain('alpha is quiet');
    expect(markers(plan([], shared).retirements)).toEqual([['alpha', 'second']]);
  });

  test('stay dismissed once a person resolves their thread, but a new one gets a comment', () => {
    const resolved = [thread(['alpha', 'second'], 1, 1, { resolved: true })];
    const { drafts } = plan([finding('alpha'), another('second'), another('third')], resolved);
    expect(markers(drafts)).toEqual([['third']]);
  });
});

describe('a finding that replaces several', () => {
  const merged = finding('alpha', { formerFingerprints: ['one', 'two', 'three'] });
  const resolved = thread('one', 1, 1, { resolved: true });

  test('takes over one of their open threads and closes the others', () => {
    const { drafts, updates, retirements } = plan([merged], [resolved, thread('two', 2, 2), thread('three', 3, 3)]);
    expect(drafts).toEqual([]);
    expect(updates).toMatchObject([{ thread: { fingerprints: ['two'] }, fingerprints: ['alpha'] }]);
    expect(retirements).toMatchObject([{ fingerprints: ['three'], body: expect.stringContaining('Replaced by') }]);
  });

  test('is not posted when people resolved all of their threads', () => {
    expect(plan([merged], [resolved])).toMatchObject({ drafts: [], updates: [], retirements: [] });
  });
});
