// Runs a build of the command line and reads its public JSON report, so that any release can be measured.
import { spawnSync } from 'node:child_process';
import { z } from 'zod';

const TIMEOUT_MS = 180_000;

const inFile = z.object({ file: z.string() });
const instance = z.object({ root: z.string(), address: z.string() });
const findingSchema = z.object({
  rule: z.string(),
  severity: z.string(),
  message: z.string(),
  fingerprint: z.string(),
  file: z.string(),
  start: z.object({ line: z.number() }),
  instances: z.array(instance),
  related: z.array(inFile),
  fix: z.object({ edits: z.array(inFile) }).nullable(),
});
const reportSchema = z.object({
  findings: z.array(findingSchema),
  addons: z.array(instance.extend(inFile.shape)),
  skipped: z.array(inFile),
});

export type Finding = z.infer<typeof findingSchema>;
export type Report = z.infer<typeof reportSchema>;

/** Scans `folder` from the root of `tree`, so that the report's paths are those of the repository. */
export function scan(cli: string, tree: string, folder: string): Report {
  const args = [cli, 'scan', folder, '--format', 'json', '--fail-on', 'never'];
  const options = { cwd: tree, encoding: 'utf8', timeout: TIMEOUT_MS, maxBuffer: Infinity } as const;
  const { error, status, stdout, stderr } = spawnSync(process.execPath, args, options);
  if (error || status !== 0) throw new Error(`The scan failed: ${error?.message ?? stderr.trim().split('\n')[0]}`);
  return reportSchema.parse(JSON.parse(stdout));
}
