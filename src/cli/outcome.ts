import type { ScanResult } from '../engine/types.ts';

/** What one run prints, and the findings that decide its exit status. */
export interface CommandOutcome {
  readonly result: ScanResult;
  /** For standard output, in place of the report. */
  readonly patch?: string;
  /** For standard error. */
  readonly notes: readonly string[];
}
