import { expect, test } from '@jest/globals';
import { Snapshot } from '../../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../../src/snapshot/store.ts';
import { loadProject } from '../../src/terraform/project.ts';

const load = (files) => loadProject(Snapshot.of(createMemoryStore(files))).configurations;
const resourceWith = (body) => load({ 'main.tf': `resource "a_b" "c" {\n${body}\n}\n` })[0].resources(['a_b'])[0];

test.each([
  ['  x = var.on ? 1 : 0 # note', 'var.on ? 1 : 0'],
  ['  x = {\r\n    a = 1\r\n  }', '{\n  a = 1\n}'],
  ['  x = <<-END\n    a\n  END', undefined],
  ['  y = 1', undefined],
])('an expression is copied from %j as %j', (body, text) => {
  expect(resourceWith(body).attributeSourceText('x')).toBe(text);
});

test.each([
  ['x = [a.b, # note\n"c.0.d", e["f"]]', ['a.b', 'c.0.d', 'e["f"]']],
  ['x = all', ['all']],
])('%j lists %j', (body, items) => {
  expect(resourceWith(body).listedNames('x')).toEqual(items);
});

test('a module is found by its address, and knows the roots that reach it', () => {
  const [first, second] = load({
    'a/main.tf': 'module "m" {\n  source = "../modules/outer"\n  for_each = toset(["x.y"])\n}\n',
    'b/main.tf': 'module "m" {\n  source = "../modules/inner"\n}\n',
    'modules/outer/main.tf': 'module "n" {\n  source = "../inner"\n}\n',
    'modules/inner/main.tf': '',
  });
  expect(first.moduleAt('module.m["x.y"].module.n')?.folder).toBe('modules/inner');
  expect(first.moduleAt('module.m["z"].module.n')).toBeUndefined();
  expect(second.configurationsReaching('modules/inner').map(({ folder }) => folder)).toEqual(['a', 'b']);
  expect(second.configurationsReaching('modules/outer').map(({ folder }) => folder)).toEqual(['a']);
});
