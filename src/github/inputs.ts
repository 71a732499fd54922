import { getInput, getMultilineInput } from '@actions/core';
import type { ScanOptions } from '../api.ts';
import type { FailOn } from '../findings/finding.ts';
import { UsageError } from '../product.ts';
import { code, formatList } from '../text/prose.ts';

export interface ActionInputs {
  readonly token: string;
  /** The inputs that go to the engine unchanged. */
  readonly scanOptions: ScanOptions;
  readonly config?: string;
  /** Each is `[ROOT=]FILE`, relative to the workspace. */
  readonly plans: readonly string[];
  readonly report: 'new' | 'all';
  /** Undefined leaves it to the config file. */
  readonly failOn?: FailOn;
  readonly followUp: 'none' | 'imports' | 'all';
  /** The Kubernetes minor whose next stage a run on a branch proposes. */
  readonly upgradeTo?: string;
  readonly sarifFile?: string;
  readonly name: string;
}

export function readInputs(): ActionInputs {
  const token = readOptionalInput('github-token');
  if (!token) {
    throw new UsageError(
      "The input `github-token` is empty. Leave it out to use the workflow's token: pull requests from forks get no secrets.",
    );
  }
  return {
    token,
    config: readOptionalInput('config'),
    plans: getMultilineInput('plan').filter((line) => line !== ''),
    report: readChoiceInput('report', ['new', 'all']) ?? 'new',
    failOn: readChoiceInput('fail-on', ['error', 'warning', 'never']),
    followUp: readChoiceInput('follow-up', ['none', 'imports', 'all']) ?? 'none',
    upgradeTo: readOptionalInput('upgrade-to'),
    scanOptions: {
      paths: getMultilineInput('paths').filter((path) => path !== ''),
      online: readChoiceInput('online', ['true', 'false']) === 'true',
      download: readChoiceInput('download', ['true', 'false']) === 'true',
      cacheDir: readOptionalInput('cache-dir'),
    },
    sarifFile: readOptionalInput('sarif-file'),
    name: readOptionalInput('name') ?? 'default',
  };
}

const readOptionalInput = (input: string): string | undefined => getInput(input) || undefined;

function readChoiceInput<const Choice extends string>(input: string, choices: readonly Choice[]): Choice | undefined {
  const given = readOptionalInput(input);
  if (given === undefined) return undefined;
  const chosen = choices.find((candidate) => candidate === given.toLowerCase());
  if (chosen) return chosen;
  throw new UsageError(`The input ${code(input)} must be ${formatList(choices.map(code), 'or')}, not ${code(given)}.`);
}
