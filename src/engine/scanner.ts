import { openCatalog } from '../catalog/catalog.ts';
import type { Catalog } from '../catalog/types.ts';
import type { Finding, Fix } from '../findings/finding.ts';
import { getOrCreate } from '../util/memoize.ts';
import { findConflictingFixes } from './conflicting-fixes.ts';
import { dropUnparsableFixes, fixAll, type FixOutcome } from './fixes.ts';
import { catalogOptions, scan } from './scan.ts';
import type { ScanRequest, ScanResult } from './types.ts';
import type { UpgradeGoal, UpgradePlan } from './upgrade/types.ts';

/**
 * Runs scans that share their work. Fixing and reviewing both scan several times, and a chart is read, analysed or
 * downloaded for the first scan only. Parsed files are reused too: the parsers cache their results by a file's text.
 */
export class Scanner {
  /** One for each set of mirrors and download permissions, since these decide what a chart's address resolves to. */
  readonly #catalogs = new Map<string, Catalog>();
  #lastTask: Promise<unknown> = Promise.resolve();

  /** Every fix in the result has been proved, and has passed HashiCorp's parser. */
  scan(request: ScanRequest): Promise<ScanResult> {
    return this.#run(request, async (catalog) => dropUnparsableFixes(await scan(request, catalog)));
  }

  /** Applies in memory the fixes of `scanned`, which is the request's result, and those that they bring to light. */
  fixAll(request: ScanRequest, scanned: ScanResult, isSelected?: (finding: Finding) => boolean): Promise<FixOutcome> {
    return this.#run(request, (catalog) => fixAll(request, isSelected, { catalog, scanned }));
  }

  /** The fixes among `findings` that become wrong once the fixes of earlier findings are applied. */
  findConflictingFixes(request: ScanRequest, scanned: ScanResult, findings: readonly Finding[]): Promise<Set<Fix>> {
    return this.#run(request, (catalog) => findConflictingFixes(request, scanned, findings, catalog));
  }

  /**
   * Plans the way to a Kubernetes version for each cluster in the request's paths. It writes nothing. The request's
   * Terraform plans are left out, since they show the cluster before any stage.
   */
  planUpgrade(request: ScanRequest, goal: UpgradeGoal): Promise<UpgradePlan> {
    return this.#run(request, async (catalog) =>
      (await import('./upgrade/plan.ts')).planUpgrade({ ...request, plans: undefined }, goal, catalog),
    );
  }

  /**
   * Tasks take turns. A catalog has one list of pending charts, so a scan that ran beside another could find that list
   * emptied, and finish without a chart that it had asked for.
   */
  #run<Result>(request: ScanRequest, task: (catalog: Catalog) => Promise<Result>): Promise<Result> {
    const options = catalogOptions(request);
    const result = this.#lastTask.then(() =>
      task(getOrCreate(this.#catalogs, JSON.stringify(options), () => openCatalog(options))),
    );
    this.#lastTask = result.catch(() => {});
    return result;
  }
}
