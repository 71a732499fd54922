import { expect, test } from '@jest/globals';
import { isPinned, parseModuleAddress } from '../../src/modules/address.ts';

test.each([
  ['acme/addons/aws', 'registry', 'registry.terraform.io/acme/addons/aws', '', undefined],
  [
    'App.Terraform.io/Acme/addons/aws//modules/a/',
    'registry',
    'app.terraform.io/acme/addons/aws',
    'modules/a',
    undefined,
  ],
  ['github.com/Acme/modules', 'git', 'github.com/acme/modules', '', undefined],
  ['github.com/acme/modules/eks/a?ref=v1.0.0', 'git', 'github.com/acme/modules', 'eks/a', 'v1.0.0'],
  [
    'git::https://me:secret@github.com/acme/modules.git//a?depth=1&ref=main',
    'git',
    'github.com/acme/modules',
    'a',
    'main',
  ],
  ['git@github.com:acme/modules.git//a', 'git', 'github.com/acme/modules', 'a', undefined],
  ['git::ssh://git@gitlab.example.com:2222/a/b/c.git', 'git', 'gitlab.example.com/a/b/c', '', undefined],
  ['s3::https://s3.amazonaws.com/b/m.zip//a', 'other', 's3::https://s3.amazonaws.com/b/m.zip?', 'a', undefined],
])('reads %s', (source, kind, name, subdirectory, ref) => {
  expect(parseModuleAddress(source)).toEqual({ kind, package: name, subdirectory, ref });
});

test.each(['./local', '../local', '/absolute', 'hashicorp/helm', 'acme/addons/aws//../up', ''])(
  'refuses "%s"',
  (source) => {
    expect(parseModuleAddress(source)).toBeUndefined();
  },
);

test.each([
  ['acme/addons/aws', '1.2.3', true],
  ['acme/addons/aws', '= v1.2.3', true],
  ['acme/addons/aws', '~> 1.2.3', false],
  ['acme/addons/aws', undefined, false],
  ['github.com/acme/modules?ref=addons/v1.2.3', undefined, true],
  ['github.com/acme/modules?ref=0f7775d', undefined, true],
  ['github.com/acme/modules?ref=v1', undefined, false],
  ['github.com/acme/modules?ref=main', undefined, false],
  ['github.com/acme/modules', undefined, false],
])('%s at %s is pinned: %s', (source, version, expected) => {
  expect(isPinned(parseModuleAddress(source), version)).toBe(expected);
});
