import { posix } from 'node:path';
import { loadConfig } from '../config/load.ts';
import { type Config, CONFIG_FILES, EMPTY_CONFIG } from '../config/types.ts';
import { UsageError } from '../product.ts';
import { readPlanFiles, RULE_IDS, type ScanRequest } from '../api.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { ChangedFile, PullRequest } from './api/pulls.ts';
import { changedPaths } from './api/tree.ts';
import type { Job } from './job.ts';
import { warn } from './log.ts';

interface Comparison {
  /** The tip of the branch that the change is for. */
  readonly base: string;
  readonly head: string;
  /**
   * If true, the head's config applies, except for `mirrors` and the allowed repositories, which come from the base.
   */
  readonly trustsHead: boolean;
  /** The pull request's own list of files. It shows renames beyond the 300 files that a comparison lists. */
  readonly files?: readonly ChangedFile[];
}

/** The part of a request that is the same for every commit. */
async function readJobInputs({ inputs, modules }: Job): Promise<Omit<ScanRequest, 'snapshot' | 'config'>> {
  const checkout = process.env.GITHUB_WORKSPACE ?? '.';
  return { ...inputs.scanOptions, modules, plans: await readPlanFiles(inputs.plans, checkout, checkout) };
}

export async function requestForCommit(job: Job, sha: string): Promise<ScanRequest> {
  const snapshot = await job.commits.snapshot(sha);
  return { ...(await readJobInputs(job)), snapshot, config: await loadJobConfig(job, snapshot) };
}

export async function requestForChange(job: Job, comparison: Comparison): Promise<ScanRequest> {
  const { commits, inputs } = job;
  const { mergeBase, files } = await commits.compare(comparison.base, comparison.head);
  const renames = new Map<string, string>();
  for (const { filename, previous_filename: previous } of [...files, ...(comparison.files ?? [])]) {
    if (previous) renames.set(filename, previous);
  }
  const snapshot = await commits.snapshot(comparison.head);
  const changed = changedPaths(await commits.tree(mergeBase), await commits.tree(comparison.head));
  return {
    ...(await readJobInputs(job)),
    snapshot,
    config: await loadConfigForChange(job, snapshot, changed, comparison),
    change: {
      base: await commits.snapshot(mergeBase),
      files: changed,
      renames,
      report: inputs.report,
    },
  };
}

/** A request for the base branch's current commit, limited to the modules that the merged pull request affected. */
export async function requestAfterMerge(job: Job, { base, head }: PullRequest, sha: string): Promise<ScanRequest> {
  const { change } = await requestForChange(job, { base: base.sha, head: head.sha, trustsHead: false });
  return { ...(await requestForCommit(job, sha)), change: change && { ...change, report: 'all' } };
}

/**
 * Loads the config that will apply after the merge. If the change does not edit the file, that is the base branch's,
 * because the head may hold an outdated copy or none.
 */
async function loadConfigForChange(
  job: Job,
  head: Snapshot,
  changed: readonly string[],
  comparison: Comparison,
): Promise<Config> {
  const base = await job.commits.snapshot(comparison.base);
  const names = job.inputs.config ? [posix.normalize(job.inputs.config)] : CONFIG_FILES;
  if (!names.some((name) => changed.includes(name))) return loadJobConfig(job, base);

  const configAtHead = await loadJobConfig(job, head);
  const configAtBase = await loadBaseConfig(job, base);
  if (!comparison.trustsHead) return configAtBase;
  return { ...configAtHead, mirrors: configAtBase.mirrors, allowedRepositories: configAtBase.allowedRepositories };
}

/** A missing or broken config on the base must not fail the very change that adds or mends it. */
async function loadBaseConfig(job: Job, base: Snapshot): Promise<Config> {
  try {
    return await loadJobConfig(job, base);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    warn(`The base branch's config was not used. ${error.message}`);
    return EMPTY_CONFIG;
  }
}

function loadJobConfig({ inputs }: Job, snapshot: Snapshot): Promise<Config> {
  return loadConfig(snapshot, inputs.config, RULE_IDS);
}
