import { expect, test } from '@jest/globals';
import { loadPackage } from '../../../../src/sources/terraform/modules/facts.ts';
import { IAM_MODULE } from '../../../../src/sources/terraform/modules/packages.ts';
import { MOVED_IAM_SUBDIRECTORIES, MODULE_RENAMES } from '../../../../src/sources/terraform/modules/renames.ts';

const firstOf = (name: string, subdirectory: string, major: number) =>
  loadPackage(name).folders.get(subdirectory)().get(`${major}.0.0`);

test.each(
  MODULE_RENAMES.flatMap((renames) => renames.subdirectories.map((folder) => [renames.package, folder, renames])),
)('in %s %s, each old name is gone and each new one is there', (name, subdirectory, renames) => {
  const facts = firstOf(name, subdirectory, renames.major);
  const wrong = ['inputs', 'outputs'].flatMap((kind) => {
    const names = facts[kind]();
    return Object.entries(renames[kind] ?? {}).filter(([old, next]) => names.includes(old) || !names.includes(next));
  });
  expect(wrong).toEqual([]);
});

test.each([...MOVED_IAM_SUBDIRECTORIES])('%s became %s', (old, next) => {
  expect([firstOf(IAM_MODULE, old, 6), firstOf(IAM_MODULE, next, 6)?.version]).toEqual([undefined, '6.0.0']);
});
