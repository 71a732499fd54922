import type { Fix } from '../../findings/finding.ts';
import type { Span } from '../../text/span.ts';
import type { ScanResult } from '../types.ts';

/** The phases of one minor, in order. */
export type UpgradePhase = 'prepare' | 'control-plane' | 'nodes' | 'follow';

/** One version of the files, and where sensitive values are typed in it. */
export type PlannedText = Pick<ScanResult, 'snapshot' | 'secrets'>;

export interface UpgradeStep {
  /** An instruction in one line, with no full stop. */
  readonly title: string;
  readonly why: string;
  readonly addon?: string;
  readonly span: Span;
  /** Undefined when a person must do it. */
  readonly fix?: Pick<Fix, 'title' | 'effect' | 'edits'>;
}

/** What one apply changes. */
export interface UpgradeStage {
  /** The minor that it leads to. */
  readonly kubernetes: string;
  readonly phase: UpgradePhase;
  readonly steps: readonly UpgradeStep[];
  /** The files as the earlier stages leave them. The steps' spans and edits point into these. */
  readonly text: PlannedText;
  /** Nothing has to come before it, in this cluster or in one that shares a version with it. */
  readonly isNext: boolean;
}

/**
 * `keep`: it works as it is. `change`: the plan changes it. `manual`: a person must act. `follows`: it moves with the
 * control plane by itself. `unknown`: we cannot tell.
 */
export type PartStatus = 'keep' | 'change' | 'manual' | 'follows' | 'unknown';

export interface PartAtMinor {
  readonly kubernetes: string;
  readonly status: PartStatus;
  /** The version that the plan gives it for this minor, if it gives it one. */
  readonly version?: string;
}

/** A row of the table: the control plane, a node group or an add-on. */
export interface PartPlan {
  readonly kind: 'control-plane' | 'nodes' | 'addon';
  readonly name: string;
  readonly address: string;
  readonly version?: string;
  readonly minors: readonly PartAtMinor[];
}

export interface UncheckedPart {
  readonly address: string;
  /** Whole sentences. */
  readonly reason: string;
}

export interface ClusterPlan {
  readonly root: string;
  readonly varFiles: readonly string[];
  readonly address: string;
  readonly name?: string;
  /** Undefined when the source does not show the cluster's version. */
  readonly from?: string;
  readonly parts: readonly PartPlan[];
  readonly stages: readonly UpgradeStage[];
  readonly unchecked: readonly UncheckedPart[];
}

export interface UpgradePlan {
  readonly to: string;
  readonly clusters: readonly ClusterPlan[];
  /** The files as they are now. */
  readonly text: PlannedText;
  /** The files that the next stage of each cluster changes, with their new text. */
  readonly files: ReadonlyMap<string, string>;
}

export interface UpgradeGoal {
  readonly to: string;
  /** Plan only what can be written now. That is much quicker than the whole way. */
  readonly nextOnly?: boolean;
}
