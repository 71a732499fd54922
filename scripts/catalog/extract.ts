// Writes one version of a chart to a folder, to try it with Helm.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { chartFiles } from './files.ts';

const { values, positionals } = parseArgs({ options: { clones: { type: 'string' } }, allowPositionals: true });
const [chart, folder] = positionals;
if (!values.clones || !chart || !folder) throw new Error('Usage: extract.ts --clones FOLDER CHART[@VERSION] OUT');

const [name = '', version] = chart.split('@');
for (const [path, bytes] of await chartFiles(values.clones, name, version)) {
  if (path.split('/').includes('..')) throw new Error(`${path} leads out of the chart.`);
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), bytes);
}
