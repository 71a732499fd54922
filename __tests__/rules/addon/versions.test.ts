import { expect, test } from '@jest/globals';
import { listPlausibleReleases } from '../../../src/rules/addon/versions.ts';
import { string } from '../../../src/value/access.ts';

const releases = [
  { version: 'retired', kubernetes: ['1.30'], defaultFor: ['1.30'] },
  { version: 'old', kubernetes: ['1.33'], defaultFor: [] },
  { version: 'default', kubernetes: ['1.33'], defaultFor: ['1.33'] },
  { version: 'latest', kubernetes: ['1.33'], defaultFor: [] },
];
const catalog = { kubernetes: { oldest: '1.30', newest: '1.33' } };
const target = () => ({ cluster: { definition: { version: string('1.33') } } });

test.each([
  ['an existing add-on may run any version that its cluster can', {}, false, ['old', 'default', 'latest']],
  ['a new add-on gets the default or a later one', {}, true, ['default', 'latest']],
  ['a lookup of the most recent version gets the latest', { versionLookup: { takes: 'latest' } }, false, ['latest']],
])('%s', (_, settings, isNew, expected) => {
  const plausible = listPlausibleReleases({ addon: { releases }, target, ...settings }, catalog, { isNew });
  expect(plausible.map(({ version }) => version)).toEqual(expected);
});
