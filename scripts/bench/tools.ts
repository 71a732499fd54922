import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Block } from '../../src/hcl/ast.ts';
import { parseFile } from '../../src/hcl/parse.ts';
import { packagePath, PRODUCT } from '../../src/product.ts';
import { applyEdits } from '../../src/text/edits.ts';
import type { Command } from './measure.ts';

export interface Tool {
  readonly name: string;
  /** Scans a folder and prints JSON. */
  readonly command: (folder: string, scratch: string) => Command;
}

const CLI = packagePath(`${process.env.BUNDLE_DIR ?? 'dist'}/cli.js`);
const words = (text: string): string[] => text.split(' ');

export const DOCTOR: Tool = {
  name: PRODUCT,
  command: (cwd) => ({ cwd, argv: [process.execPath, CLI, ...words('scan --format json')] }),
};

export const PEERS: readonly Tool[] = [
  {
    name: 'tflint',
    command: (cwd) => ({ cwd, argv: words('tflint --recursive --call-module-type=local --format json') }),
  },
  {
    name: 'trivy',
    command: (folder, scratch) => ({
      cwd: copyWithoutRemoteModules(folder, scratch),
      argv: [
        ...words('trivy config --skip-check-update --skip-version-check --disable-telemetry'),
        ...words('--misconfig-scanners terraform --format json --cache-dir'),
        join(scratch, 'trivy-cache'),
        '.',
      ],
    }),
  },
  {
    name: 'checkov',
    command: (cwd) => ({
      cwd,
      argv: words(
        'checkov -d . --framework terraform --skip-download --download-external-modules false --compact -o json',
      ),
    }),
  },
];

export const isInstalled = ({ name }: Tool): boolean => spawnSync('bash', ['-c', 'type -P "$0"', name]).status === 0;

export const versionCommand = ({ name }: Tool, cwd: string): Command => ({ cwd, argv: [name, '--version'] });

/** trivy has no flag that keeps it from downloading modules, and the time it would spend failing is not scanning. */
function copyWithoutRemoteModules(folder: string, scratch: string): string {
  const copy = mkdtempSync(join(scratch, 'local-'));
  cpSync(folder, copy, { recursive: true, verbatimSymlinks: true });
  for (const entry of readdirSync(copy, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile() || !entry.name.endsWith('.tf')) continue;
    const file = join(entry.parentPath, entry.name);
    const text = readFileSync(file, 'utf8');
    const parsed = parseFile(text);
    if ('error' in parsed) continue;
    const remote = parsed.result.body.blocks.filter((block) => callsRemoteModule(block, text));
    const removals = remote.map(({ start, end }) => ({ file, start, end, text: '' }));
    writeFileSync(file, applyEdits(text, removals));
  }
  return copy;
}

function callsRemoteModule({ type, body }: Block, text: string): boolean {
  const source = body.attributes.find(({ name }) => name.name === 'source')?.value;
  return type.name === 'module' && source !== undefined && !text.startsWith('".', source.start);
}
