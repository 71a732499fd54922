import type { FailOn } from '../findings/finding.ts';
import type { ScanRequest, ScanResult } from '../scan/types.ts';
import type { GitHub } from './api/client.ts';
import type { Commits } from './api/commits.ts';
import type { Inputs } from './inputs.ts';
import { info } from './log.ts';

/** What one run of the Action works with. */
export interface Job {
  readonly inputs: Inputs;
  readonly github: GitHub;
  readonly commits: Commits;
}

export interface Scanned {
  readonly sha: string;
  readonly result: ScanResult;
  readonly failOn: FailOn;
  /** The findings are on the pull request, so annotations would say them twice. */
  readonly posted?: boolean;
}

/** What a run has to tell the runner. */
export interface Outcome {
  /** Absent when the event called for no scan. */
  readonly scanned?: Scanned;
  /** Markdown paragraphs for the job summary. */
  readonly notes: readonly string[];
  readonly followUpUrl?: string;
}

export const scannedAt = ({ inputs }: Job, sha: string, { config }: ScanRequest, result: ScanResult): Scanned => ({
  sha,
  result,
  failOn: inputs.failOn ?? config.failOn ?? 'error',
});

export function nothingToDo(reason: string): Outcome {
  info(reason);
  return { notes: [reason] };
}
