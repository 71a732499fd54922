import { createHash, randomUUID } from 'node:crypto';
import { lstatSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ChartAnalysis, ChartFact } from '../../helm/chart/types.ts';
import { packagePath } from '../../product.ts';

const MAX_ENTRY_BYTES = 32 * 1024 * 1024;

export interface CachedAnalysis extends ChartAnalysis {
  readonly manifestFacts: readonly ChartFact[];
}

export const sha256 = (data: Uint8Array | string): string => createHash('sha256').update(data).digest('hex');

/**
 * Analyses of chart packages, kept in a folder by the package's SHA-256. An entry is a checksum, a line break and JSON.
 * The cache only saves time, so an entry that is damaged or a folder that cannot be written is no error.
 */
export class AnalysisCache {
  readonly #folder: string;
  /** Another release of this product may analyse a chart differently. The catalog is rebuilt whenever that changes. */
  readonly #analyser = sha256(
    Buffer.concat(['package.json', 'catalog/index.json'].map((file) => readFileSync(packagePath(file)))),
  ).slice(0, 16);

  constructor(folder: string) {
    this.#folder = folder;
  }

  read(digest: string): CachedAnalysis | undefined {
    try {
      const stats = lstatSync(this.#locate(digest));
      if (!stats.isFile() || stats.size > MAX_ENTRY_BYTES) return undefined;
      const [checksum, json = ''] = readFileSync(this.#locate(digest), 'utf8').split('\n');
      return checksum === sha256(json) ? JSON.parse(json) : undefined;
    } catch {
      return undefined;
    }
  }

  write(digest: string, analysis: CachedAnalysis): void {
    const json = JSON.stringify(analysis);
    const temporary = join(this.#folder, `${randomUUID()}.tmp`);
    try {
      mkdirSync(this.#folder, { recursive: true });
      writeFileSync(temporary, `${sha256(json)}\n${json}`);
      renameSync(temporary, this.#locate(digest));
    } catch {
      // The chart is analysed again next time.
    }
  }

  #locate(digest: string): string {
    return join(this.#folder, `${this.#analyser}-${digest}`);
  }
}
