import { spawnSync } from 'node:child_process';
import { parseAllDocuments } from 'yaml';
import { EMPTY_CONFIG } from '../../src/config/types.ts';
import { fixAll } from '../../src/engine/fixes.ts';
import type { Snapshot } from '../../src/snapshot/snapshot.ts';

interface FixCheck {
  readonly fixed: number;
  readonly files: number;
  readonly failures: readonly string[];
}

/** Does in memory what `--fix` does, twice. */
export async function checkFixes(snapshot: Snapshot): Promise<FixCheck> {
  const { fixed, files, remaining } = await fixAll({ snapshot, config: EMPTY_CONFIG });
  const failures = [...files].flatMap(([file, text]) => {
    const [before, after] = [stateOf(file, snapshot.textOf(file)), stateOf(file, text)];
    if (before.parses && !after.parses) return [`${file} no longer parses`];
    return before.formatted && !after.formatted ? [`${file} is no longer formatted`] : [];
  });
  const again = files.size > 0 ? await fixAll({ snapshot: remaining.snapshot, config: EMPTY_CONFIG }) : undefined;
  if (again?.fixed.length) failures.push('a second run changes more');
  return { fixed: fixed.length, files: files.size, failures };
}

function stateOf(file: string, text: string): { parses: boolean; formatted?: boolean } {
  if (!/\.(?:tf|tfvars|tofu)$/.test(file)) {
    const withoutTemplating = text.replaceAll(/%\{[^}]*\}/g, '').replaceAll(/\$\{[^}]*\}/g, 'x');
    return { parses: parseAllDocuments(withoutTemplating).every(({ errors }) => errors.length === 0) };
  }
  const env = { ...process.env, CHECKPOINT_DISABLE: '1' };
  const { error, status, stdout } = spawnSync('terraform', ['fmt', '-'], { input: text, encoding: 'utf8', env });
  if (error) throw error;
  return { parses: status === 0, formatted: stdout === text };
}
