// An upgrade of files on disk, as the command line and the library both run it.
import type { Scanner } from '../engine/scanner.ts';
import type { UpgradePlan } from '../engine/upgrade/types.ts';
import { writeEditedFiles, type LocalScan } from './scan.ts';

export interface LocalUpgradeOutcome {
  /** After writing a stage, this is the plan for the written files. */
  readonly plan: UpgradePlan;
  /** With `fix`: the plan whose next stage was written. */
  readonly done?: UpgradePlan;
  /** The files that were written, relative to the working folder. */
  readonly written: readonly string[];
}

export async function runLocalUpgrade(scanner: Scanner, local: LocalScan, to: string): Promise<LocalUpgradeOutcome> {
  const { request, workspace, fix } = local;
  if (!fix) return { plan: await scanner.planUpgrade(request, { to }), written: [] };
  const done = await scanner.planUpgrade(request, { to, nextOnly: true });
  // The rest is planned first, so that a failure there leaves the files as they were.
  const plan = await scanner.planUpgrade({ ...request, snapshot: request.snapshot.withTexts(done.files) }, { to });
  return { plan, done, written: writeEditedFiles(workspace, done.files) };
}
