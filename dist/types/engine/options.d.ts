/**
 * What a user can choose about a scan. The flags, the Action's inputs and the library's options are all read into this
 * type, which reaches the engine whole, as part of a `ScanRequest`.
 */
export interface ScanOptions {
    /** The folders or files to scan. The default is all of them. */
    readonly paths?: readonly string[];
    /** Var files to use in place of those that the config names or that the scan finds. */
    readonly varFiles?: readonly string[];
    /** Report and fix only the rules with these ids. The default is all that are not off. */
    readonly rules?: readonly string[];
    /** Download charts that the catalog lacks, from allowed repositories only. */
    readonly online?: boolean;
    /** As `online`, and also download charts and modules from the addresses that the base, or else the code, names. */
    readonly download?: boolean;
    /** A folder in which to keep the analyses of downloaded charts between runs. */
    readonly cacheDir?: string;
    /** Also offer a fix that imports the managed CoreDNS add-on. */
    readonly importCoreDns?: boolean;
}
/** The options of a scan of files on disk. Every path is relative to `cwd`. */
export interface LocalScanOptions extends ScanOptions {
    /** The working folder, which is scanned if there are no `paths`. The default is that of the process. */
    readonly cwd?: string;
    /** A git ref. Only what is new since the merge base with it is reported. */
    readonly base?: string;
    /** The config file. The default is `.eks-addon-doctor.yml` at the repository's root, if it exists. */
    readonly config?: string;
    /** Files that hold the output of `terraform show -json`, each as `[ROOT=]FILE`. They fill what the source leaves unknown. */
    readonly plans?: readonly string[];
    /** Write the fixes to the files, and report what remains. */
    readonly fix?: boolean;
}
/** The options of an upgrade plan for files on disk. */
export interface LocalUpgradeOptions extends Omit<LocalScanOptions, 'base' | 'rules' | 'plans' | 'importCoreDns' | 'fix'> {
    /** The Kubernetes minor to reach, such as `1.33`. */
    readonly to: string;
    /** Write the next stage of each cluster, and report the stages that remain. */
    readonly fix?: boolean;
}
