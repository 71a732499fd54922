import { expect, test } from '@jest/globals';
import { compileGlob } from '../../../src/sources/gitops/globs.ts';

const PATHS = ['a.yaml', 'b.yml', '.c.yaml', 'x/a.yaml', 'x/y/a.yaml', 'a+(1),.yaml'];

test.each([
  ['*.yaml', false, ['a.yaml', '.c.yaml', 'a+(1),.yaml']],
  ['x/*.yaml', true, ['x/a.yaml', 'x/y/a.yaml']],
  ['x/**/a.yaml', false, ['x/a.yaml', 'x/y/a.yaml']],
  ['x/**', false, ['x/a.yaml', 'x/y/a.yaml']],
  ['x**', false, []],
  ['{?.yml,x/{a,b}.yaml}', false, ['b.yml', 'x/a.yaml']],
  ['[!a].y*', false, ['b.yml']],
  ['a+(1),\\.*', false, ['a+(1),.yaml']],
])('%s, with wildcards that cross folders: %s', (pattern, crossesFolders, expected) => {
  expect(PATHS.filter((path) => compileGlob(pattern, crossesFolders)?.(path))).toEqual(expected);
});

test.each(['{a', '[z-a]', 'a'.repeat(501)])('refuses pattern %#', (pattern) => {
  expect(compileGlob(pattern)).toBeUndefined();
});

test.each(['*a'.repeat(40), '{*a,*a}'.repeat(40)])('ends on pattern %#, which would backtrack', (pattern) => {
  expect(compileGlob(`${pattern}b`)?.('a'.repeat(250))).toBe(false);
});
