import { expect, test } from '@jest/globals';
import { matchVersion } from '../../src/catalog/version-match.ts';

const releases = [
  ['1.0.0', 'v1.0.1'],
  ['1.0.3', 'v1.0.0'],
  ['3.0.0-rc.1', '2.5.4'],
  ['3.0.0', '2.5.4'],
  ['3.0.1', '2.5.4'],
  ['3.1.0', '3.2.0'],
  ['3.1.1', '4.1.0'],
  ['3.1.2', '4.21.0'],
].map(([version, appVersion]) => ({ version, appVersion }));

test.each([
  ['a chart version that is also an app version', '1.0.0', 'exact 1.0.0', 'exact 1.0.0'],
  ['an app version', 'v2.5.4', 'app-version 3.0.0 3.0.1', 'app-version 3.0.0 3.0.1'],
  ['an app version that the chart will reach', '3.2.0', 'unlisted', 'unlisted'],
  ['an app version that its next major may reach', '4.1.0', 'unlisted', 'unlisted'],
  ['an app version far beyond the chart', '4.21.0', 'app-version 3.1.2', 'app-version 3.1.2'],
  ['a major that was skipped', '2.0.0', 'absent', 'absent'],
  ['a major before the first', '0.9.0', 'absent', 'unlisted'],
  ['a patch that was skipped', '1.0.2', 'absent', 'unlisted'],
  ['a backport that may have come since', '1.0.4', 'unlisted', 'unlisted'],
  ['a minor that may have come since', '1.1.0', 'unlisted', 'unlisted'],
  ['a minor far beyond the end of an old major', '1.20.0', 'absent', 'absent'],
  ['a minor far beyond the newest', '3.20.0', 'unlisted', 'unlisted'],
  ['a newer major', '9.0.0', 'unlisted', 'unlisted'],
])('%s', (_, wanted, fromIndex, fromTags) => {
  const matches = [true, false].map((indexed) => matchVersion({ indexed, releases }, wanted));
  const shown = matches.map((match) => [match.kind, ...match.releases.map(({ version }) => version)].join(' '));
  expect(shown).toEqual([fromIndex, fromTags]);
});

test('a minor between two that were published is absent only if an index lists the versions', () => {
  const sparse = [{ version: '2.1.0' }, { version: '2.4.0' }];
  const kinds = [true, false].map((indexed) => matchVersion({ indexed, releases: sparse }, '2.3.0').kind);
  expect(kinds).toEqual(['absent', 'unlisted']);
});
