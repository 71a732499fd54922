import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Each text as `terraform fmt` leaves it. */
export function formatted(texts: string[]): string[] {
  const folder = mkdtempSync(join(tmpdir(), 'fmt-'));
  const files = texts.map((_, index) => join(folder, `${index}.tf`));
  try {
    files.forEach((file, index) => writeFileSync(file, texts[index]));
    execFileSync('terraform', ['fmt', '-list=false', folder], { env: { ...process.env, CHECKPOINT_DISABLE: '1' } });
    return files.map((file) => readFileSync(file, 'utf8'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
