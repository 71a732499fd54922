// Checks that our parser and HashiCorp's agree on which files are valid: npx tsx scripts/check-parser.ts FOLDER...
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from '@cdktf/hcl2json';
import { parseFile } from '../src/hcl/parse.ts';

function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return entry.name === '.git' ? [] : filesIn(path);
    return entry.isFile() && /\.(tf|tofu|tfvars|hcl)$/.test(entry.name) ? [path] : [];
  });
}

const files = process.argv
  .slice(2)
  .flatMap(filesIn)
  .map((path) => ({ path, text: readFileSync(path, 'utf8') }));
if (files.length === 0) {
  console.error('Give folders that hold .tf, .tofu, .tfvars or .hcl files.');
  process.exit(2);
}

const before = process.cpuUsage();
const verdicts = files.map((file) => ({ ...file, valid: 'result' in parseFile(file.text) }));
const { user, system } = process.cpuUsage(before);

let disagreements = 0;
for (const { path, text, valid } of verdicts) {
  const validForHashiCorp = await parse(path, text).then(
    () => true,
    () => false,
  );
  if (valid === validForHashiCorp) continue;
  disagreements++;
  console.log(`${path}: only ${valid ? 'our parser' : 'hcl2json'} accepts it`);
}

const bytes = files.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
const invalid = verdicts.filter(({ valid }) => !valid).length;
console.log(
  `${files.length} files, ${(bytes / 1e6).toFixed(1)} MB, ${invalid} invalid, ${disagreements} disagreements`,
);
console.log(`${(bytes / (user + system)).toFixed(1)} MB a CPU second, warm-up included`);
process.exitCode = disagreements > 0 ? 1 : 0;
