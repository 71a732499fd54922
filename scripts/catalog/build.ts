// `npm run catalog`: see docs/dev/catalog.md.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { packagePath } from '../../src/product.ts';
import { cachedAnalyser } from './analyses.ts';
import { reportFailures } from './failures.ts';
import { cloneReader } from './from-clones.ts';
import { repositoryReader } from './from-repositories.ts';
import { generate } from './generate.ts';
import { Clone } from './git.ts';
import { isNamed } from './source.ts';
import { ADDON_SOURCE, CHART_SOURCES } from './sources.ts';

const { values, positionals } = parseArgs({
  options: { clones: { type: 'string' }, out: { type: 'string', default: packagePath('catalog') } },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !CHART_SOURCES.some((source) => isNamed(source, name)));
if (unknown) throw new Error(`${unknown} is in no profile in src/catalog/profiles.`);

const cache = packagePath('.cache/catalog');

function freshClone(repository: string): Clone {
  const folder = join(cache, 'addons');
  rmSync(folder, { recursive: true, force: true });
  execFileSync('git', ['clone', '--quiet', '--bare', '--depth=1', `https://github.com/${repository}.git`, folder]);
  return new Clone(folder);
}

const addons = values.clones ? Clone.in(values.clones, ADDON_SOURCE) : freshClone(ADDON_SOURCE);
const reader = values.clones ? cloneReader(values.clones) : repositoryReader(cache);
try {
  const failures = await generate({
    sources: CHART_SOURCES,
    reader,
    addons,
    analyse: cachedAnalyser(cache),
    folder: values.out,
    only: positionals.length > 0 ? positionals : undefined,
    log: console.error,
  });
  reportFailures(failures);
} finally {
  addons.close();
  await reader.close();
}
