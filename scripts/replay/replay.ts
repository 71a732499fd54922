// Replays one fix commit: scans its parent and the commit itself, and compares the reports.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { withCheckout } from './clones.ts';
import { type Finding, scan } from './scan.ts';
import { concernsFile, resolvedFindings } from './screen.ts';
import type { FixCommit } from './table.ts';

export interface Result {
  readonly commit: FixCommit;
  readonly outcome: 'found' | 'missed' | 'failed';
  /** The findings that the commit resolves and that concern the faulty file. */
  readonly matches: readonly Finding[];
  /** The other findings that it resolves. They do not count. */
  readonly elsewhere: readonly Finding[];
  readonly error?: string;
}

export function replay(commit: FixCommit, clones: string, cli: string): Result {
  const { repo, sha, folder, file } = commit;
  try {
    return withCheckout(clones, repo, `${sha}^`, (parent) => {
      if (!existsSync(join(parent, file))) throw new Error(`The parent commit has no file ${file}.`);
      const before = scan(cli, parent, folder);
      const hasFindings = before.findings.length > 0;
      const after = hasFindings ? withCheckout(clones, repo, sha, (fixed) => scan(cli, fixed, folder)) : before;

      const read = (path: string) => (existsSync(join(parent, path)) ? readFileSync(join(parent, path), 'utf8') : '');
      const resolved = resolvedFindings(before, after);
      const matches = resolved.filter((finding) => concernsFile(finding, file, before, read));
      const elsewhere = resolved.filter((finding) => !matches.includes(finding));
      return { commit, outcome: matches.length > 0 ? 'found' : 'missed', matches, elsewhere };
    });
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    return { commit, outcome: 'failed', matches: [], elsewhere: [], error: message };
  }
}
