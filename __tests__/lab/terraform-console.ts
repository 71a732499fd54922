import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** The value of an expression in a module of these files, or the error that `terraform console` prints. */
export function askTerraform(files: Record<string, string>, expression: string): { value?: any; error?: string } {
  const folder = mkdtempSync(join(tmpdir(), 'console-'));
  try {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    const { stdout, stderr, error } = spawnSync('terraform', ['console', '-no-color'], {
      cwd: folder,
      input: `base64encode(jsonencode(${expression}))\n`,
      encoding: 'utf8',
      env: { ...process.env, CHECKPOINT_DISABLE: '1' },
    });
    if (error) throw error;
    if (stderr.includes('Error')) return { error: stderr };
    return { value: JSON.parse(Buffer.from(JSON.parse(stdout), 'base64').toString()) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
