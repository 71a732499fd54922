// The only way into the engine. The package publishes the part that library.ts lists. The exports that are marked as
// internal serve the command line and the Action, and are left out of the published types.
import type { LocalScanOptions, LocalUpgradeOptions } from './engine/options.ts';
import { Scanner } from './engine/scanner.ts';
import type { Report, UpgradeReport } from './report/json-types.ts';
import { buildJsonReport } from './report/json.ts';
import { buildUpgradeReport } from './report/upgrade/json.ts';
import { checkOptions, checkUpgradeOptions } from './workspace/check-options.ts';
import { openLocalScan, runLocalScan } from './workspace/scan.ts';
import { runLocalUpgrade } from './workspace/upgrade.ts';

export type * from './engine/options.ts';
export type * from './report/json-types.ts';
export { UsageError } from './product.ts';

/** @internal */
export { Scanner } from './engine/scanner.ts';
/** @internal */
export { ADOPTING_RULES, RULE_IDS, RULE_LIST } from './engine/rule-list.ts';
/** @internal */
export { ScanScope } from './engine/scope.ts';
/** @internal */
export type { ScanRequest, ScanResult } from './engine/types.ts';
/** @internal */
export { openLocalScan, runLocalScan, type LocalScan, type LocalScanOutcome } from './workspace/scan.ts';
/** @internal */
export type { UpgradePlan } from './engine/upgrade/types.ts';
/** @internal */
export { runLocalUpgrade } from './workspace/upgrade.ts';

/** @internal */
export { readPlanFiles } from './workspace/plan-files.ts';

/** @internal */
export { ModuleFinder } from './modules/finder.ts';
/** @internal */
export type { GitReader } from './modules/origins.ts';

export interface ReusableScanner {
  /** As the function `scan`. Files are read afresh each time. */
  readonly scan: (options?: LocalScanOptions) => Promise<Report>;
  /** As the function `upgrade`. */
  readonly upgrade: (options: LocalUpgradeOptions) => Promise<UpgradeReport>;
}

/** Makes a scanner that keeps the charts it has read or downloaded, so that later scans are quicker. */
export function createScanner(): ReusableScanner {
  const scanner = new Scanner();
  return {
    async scan(options = {}) {
      checkOptions(options);
      const local = await openLocalScan(options);
      const { result } = await runLocalScan(scanner, local);
      return buildJsonReport(result, local.workspace.displayPath);
    },
    async upgrade(options) {
      checkUpgradeOptions(options);
      const { to, ...scanOptions } = options;
      const local = await openLocalScan(scanOptions);
      const { plan } = await runLocalUpgrade(scanner, local, to);
      return buildUpgradeReport(plan, local.workspace.displayPath);
    },
  };
}

/**
 * Scans files on disk, and resolves to the report that `eks-addon-doctor scan --format json` prints.
 * Rejects with a `UsageError` if an option or the config file is wrong. Findings are never a reason to reject.
 */
export function scan(options?: LocalScanOptions): Promise<Report> {
  return createScanner().scan(options);
}

/**
 * Plans a Kubernetes upgrade, and resolves to the report that `eks-addon-doctor upgrade --format json` prints.
 * Rejects with a `UsageError` if an option or the config file is wrong, or if there is no cluster to upgrade.
 */
export function upgrade(options: LocalUpgradeOptions): Promise<UpgradeReport> {
  return createScanner().upgrade(options);
}
