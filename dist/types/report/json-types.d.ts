export interface Report {
    version: 1;
    /** In order of file and position. */
    findings: ReportFinding[];
    /** Every install that was found, checked or not. */
    addons: ReportAddon[];
    /** Files that are unreadable, unparsable or over a limit, and settings that had no effect. */
    skipped: {
        file: string;
        reason: string;
    }[];
    /** What may install add-ons and was not read, such as an unknown module that is given the cluster. */
    unread: {
        file: string;
        line: number;
        what: string;
        reason: string;
    }[];
}
/** Both count from 1. Columns are in UTF-16 units. */
export interface ReportPosition {
    line: number;
    column: number;
}
export interface ReportLocation {
    /** Relative to the working folder, with forward slashes. */
    file: string;
    start: ReportPosition;
    /** Exclusive. */
    end: ReportPosition;
}
export interface ReportFinding extends ReportLocation {
    rule: string;
    /** error: will fail or has no effect. warning: likely to. notice: advice. */
    severity: 'error' | 'warning' | 'notice';
    message: string;
    /** The resources that the mistake reaches. */
    instances: {
        root: string;
        address: string;
        varFiles: string[];
    }[];
    related: (ReportLocation & {
        message: string;
    })[];
    /** Identifies the finding across scans. It does not depend on the line, the file's name or the message. */
    fingerprint: string;
    fix: ReportFix | null;
    /** Why no fix is offered. Null when there is a fix, or the rule has none. */
    noFix: string | null;
    /** Set when there is a fix, but its text would show a sensitive value. */
    fixWithheld?: true;
    /** Code that shows a form that works, or a command to run. */
    example?: {
        language: 'hcl' | 'yaml' | 'json' | 'sh';
        text: string;
    };
}
export interface ReportFix {
    title: string;
    /** What will change in the cluster. */
    effect: string;
    /** Each replaces a range with `text`. A new file is an insertion at line 1, column 1. */
    edits: (ReportLocation & {
        text: string;
    })[];
}
export interface ReportAddon {
    /** The tool that declares it: `terraform`, `terragrunt`, `argocd`, `flux`, `helmfile` or `kustomize`. */
    source: string;
    cluster: ReportCluster;
    root: string;
    address: string;
    file: string;
    line: number;
    kind: 'helm' | 'managed';
    /** Null when it is unknown. */
    name: string | null;
    /** Null when it is unknown. */
    version: string | null;
    checked: 'full' | 'partial' | 'none';
    /** Why it was not checked in full. */
    reason: string | null;
}
export interface UpgradeReport {
    version: 1;
    clusters: UpgradeReportCluster[];
}
export interface UpgradeReportCluster {
    root: string;
    address: string;
    /** The var files of its environment. */
    varFiles: string[];
    /** Null when it is unknown. */
    name: string | null;
    /** Null when the source does not show the cluster's version. */
    from: string | null;
    to: string;
    /** The control plane, the node groups and the add-ons, with what each minor asks of them. */
    parts: UpgradeReportPart[];
    /** In order. Each is an apply of its own. */
    stages: UpgradeReportStage[];
    /** What the plan cannot vouch for. */
    unchecked: {
        address: string;
        reason: string;
    }[];
}
export interface UpgradeReportPart {
    kind: 'control-plane' | 'nodes' | 'addon';
    name: string;
    address: string;
    /** Its version now. Null when it is unknown or not pinned. */
    version: string | null;
    minors: {
        kubernetes: string;
        /** `follows`: it moves with the control plane by itself. `manual`: a person must act. */
        status: 'keep' | 'change' | 'manual' | 'follows' | 'unknown';
        /** The version that the plan gives it for this minor, if any. */
        version: string | null;
    }[];
}
export interface UpgradeReportStage {
    /** The minor that it leads to. */
    kubernetes: string;
    phase: 'prepare' | 'control-plane' | 'nodes' | 'follow';
    /** True for the stage that `fix` writes now. In any other, positions count in the files as earlier stages leave them. */
    next: boolean;
    steps: UpgradeReportStep[];
}
export interface UpgradeReportStep {
    title: string;
    why: string;
    /** Null when it concerns no add-on. */
    addon: string | null;
    file: string;
    line: number;
    /** Null when a person must do it. The fixes of a stage are proved together, so apply all of them or none. */
    fix: ReportFix | null;
    /** Set when there is a fix, but its text would show a sensitive value. */
    fixWithheld?: true;
}
/** Each field is null when it is unknown or sensitive. */
export interface ReportCluster {
    name: string | null;
    /** A minor, such as `1.33`. */
    kubernetesVersion: string | null;
}
