// Writes catalog/modules/ from the tags of each module's repository. See docs/dev/catalog.md.
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parseArgs } from 'node:util';
import semver from 'semver';
import { stripVPrefix } from '../../src/catalog/constraint.ts';
import { moduleFactsPath, PACKAGES, moduleRepositoryName } from '../../src/sources/terraform/modules/packages.ts';
import type { Block } from '../../src/hcl/ast.ts';
import { parseFile } from '../../src/hcl/parse.ts';
import { packagePath } from '../../src/product.ts';
import { groupBy } from '../../src/util/group.ts';
import { notRefreshed, reportFailures } from '../catalog/failures.ts';
import { packageFacts, print, type Version } from './derive.ts';

const RELEASE_TAG = /^v?\d+\.\d+\.\d+$/;
const MODULE_FILE = /^\d+ blob (?<blob>\w+)\t(?<path>(?:modules\/[^/\n]+\/)?[^/\n]+\.tf)$/gm;

const git = (...args: string[]): string => execFileSync('git', args, { encoding: 'utf8', maxBuffer: Infinity });

const parsedBlobs = new Map<string, readonly Block[]>();

function blocksIn(clone: string, blob: string): readonly Block[] {
  const known = parsedBlobs.get(blob);
  if (known) return known;
  const parsed = parseFile(git('-C', clone, 'cat-file', 'blob', blob));
  if ('error' in parsed) throw new Error(`${clone}, blob ${blob}: ${parsed.error.message}`);
  parsedBlobs.set(blob, parsed.result.body.blocks);
  return parsed.result.body.blocks;
}

function versionAt(clone: string, tag: string): Version {
  const files = Array.from(
    git('-C', clone, 'ls-tree', '-r', tag).matchAll(MODULE_FILE),
    ([, blob = '', path = '']) => ({
      folder: path.includes('/') ? posix.dirname(path) : '',
      blocks: blocksIn(clone, blob),
    }),
  );
  const folders = Array.from(
    groupBy(files, (file) => file.folder),
    ([folder, inside]) => [folder, inside.flatMap((file) => file.blocks)] as const,
  );
  return { version: stripVPrefix(tag), folders: new Map(folders) };
}

const { values: options } = parseArgs({
  options: { clones: { type: 'string', default: '.cache/modules' }, offline: { type: 'boolean', default: false } },
});

function refresh(name: string, oldest: string): void {
  const source = `https://github.com/${moduleRepositoryName(name)}`;
  const clone = join(options.clones, moduleRepositoryName(name).replace('/', '+'));
  if (!options.offline && existsSync(clone)) git('-C', clone, 'fetch', '--quiet', '--tags', source);
  else if (!options.offline) git('clone', '--quiet', '--bare', source, clone);
  const tags = git('-C', clone, 'tag').split('\n');
  const releases = tags.filter((tag) => RELEASE_TAG.test(tag) && semver.gte(tag, oldest)).toSorted(semver.compare);
  if (releases.length === 0) throw new Error('its repository has no release tags');
  const versions = releases.map((tag) => versionAt(clone, tag));
  writeFileSync(packagePath(moduleFactsPath(name)), `${print(packageFacts(source, versions))}\n`);
  console.error(`${name}: ${versions.length} versions`);
}

const failures: string[] = [];
for (const [name, oldest] of PACKAGES) {
  try {
    refresh(name, oldest);
  } catch (error) {
    failures.push(notRefreshed(name, error));
  }
}
reportFailures(failures);
