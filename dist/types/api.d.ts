import type { LocalScanOptions, LocalUpgradeOptions } from './engine/options.ts';
import type { Report, UpgradeReport } from './report/json-types.ts';
export type * from './engine/options.ts';
export type * from './report/json-types.ts';
export { UsageError } from './product.ts';
export interface ReusableScanner {
    /** As the function `scan`. Files are read afresh each time. */
    readonly scan: (options?: LocalScanOptions) => Promise<Report>;
    /** As the function `upgrade`. */
    readonly upgrade: (options: LocalUpgradeOptions) => Promise<UpgradeReport>;
}
/** Makes a scanner that keeps the charts it has read or downloaded, so that later scans are quicker. */
export declare function createScanner(): ReusableScanner;
/**
 * Scans files on disk, and resolves to the report that `eks-addon-doctor scan --format json` prints.
 * Rejects with a `UsageError` if an option or the config file is wrong. Findings are never a reason to reject.
 */
export declare function scan(options?: LocalScanOptions): Promise<Report>;
/**
 * Plans a Kubernetes upgrade, and resolves to the report that `eks-addon-doctor upgrade --format json` prints.
 * Rejects with a `UsageError` if an option or the config file is wrong, or if there is no cluster to upgrade.
 */
export declare function upgrade(options: LocalUpgradeOptions): Promise<UpgradeReport>;
