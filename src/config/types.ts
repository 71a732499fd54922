import type { FailOn, Severity } from '../findings/finding.ts';

export interface Config {
  /** The file that it was read from, if any. */
  readonly file?: string;
  readonly rules: Readonly<Record<string, Severity | 'off'>>;
  /** Folders or globs, from the repository's root. */
  readonly ignore: readonly string[];
  /** For a root module, each environment's var files. All paths run from the repository's root. */
  readonly varFiles: Readonly<Record<string, readonly (readonly string[])[]>>;
  /** A mirror's address, prefix or pattern, and the repositories that it mirrors. */
  readonly mirrors: Readonly<Record<string, string | readonly string[]>>;
  readonly allowedRepositories: readonly string[];
  readonly failOn?: FailOn;
}

export const EMPTY_CONFIG: Config = { rules: {}, ignore: [], varFiles: {}, mirrors: {}, allowedRepositories: [] };

export const CONFIG_FILES = ['.eks-addon-doctor.yml', '.eks-addon-doctor.yaml'] as const;
