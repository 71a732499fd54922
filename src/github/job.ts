import type { FailOn } from '../findings/finding.ts';
import type { ModuleFinder, Scanner, ScanRequest, ScanResult } from '../api.ts';
import type { GitHubClient } from './api/client.ts';
import type { CommitReader } from './api/commits.ts';
import type { ActionInputs } from './inputs.ts';
import { info } from './log.ts';

/** What one run of the Action works with. */
export interface Job {
  readonly inputs: ActionInputs;
  readonly github: GitHubClient;
  readonly commits: CommitReader;
  readonly modules: ModuleFinder;
  readonly scanner: Scanner;
}

export interface ScannedCommit {
  readonly sha: string;
  readonly result: ScanResult;
  readonly failOn: FailOn;
  /** The findings are on the pull request, so annotations would say them twice. */
  readonly posted?: boolean;
}

/** What a run has to tell the runner. */
export interface JobOutcome {
  /** Absent when the event called for no scan. */
  readonly scanned?: ScannedCommit;
  /** Markdown paragraphs for the job summary. */
  readonly notes: readonly string[];
  readonly followUpUrl?: string;
}

export const toScannedCommit = (
  { inputs }: Job,
  sha: string,
  { config }: ScanRequest,
  result: ScanResult,
): ScannedCommit => ({
  sha,
  result,
  failOn: inputs.failOn ?? config.failOn ?? 'error',
});

export function nothingToDo(reason: string): JobOutcome {
  info(reason);
  return { notes: [reason] };
}
