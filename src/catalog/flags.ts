// The command-line flags of controllers, by release. scripts/flag-facts/ derives them, and each file is read on first use.
import { readFileSync } from 'node:fs';
import { packagePath } from '../product.ts';
import { memoize } from '../util/memoize.ts';
import { isInRuns, type VersionRuns } from './iam/format.ts';

export interface FlagFacts {
  /** Without its leading dashes. */
  readonly name: string;
  /** A `switch` is a boolean, and a `list` collects the values of several uses. Any other flag holds one value. */
  readonly type?: 'switch' | 'list';
  /** The only values that it takes. */
  readonly values?: readonly string[];
  /** Its value is a comma-separated list of these names, each perhaps followed by `=` and a setting. */
  readonly names?: readonly string[];
}

export interface ProgramFacts {
  /** Oldest first. */
  readonly versions: readonly string[];
  readonly flags: readonly (readonly [VersionRuns, FlagFacts])[];
}

export const flagFactsFile = (addon: string): string => `catalog/flags/${addon}.json`;

const loadProgram = memoize((addon: string): ProgramFacts =>
  JSON.parse(readFileSync(packagePath(flagFactsFile(addon)), 'utf8')),
);

export interface ProgramRelease {
  readonly version: string;
  readonly flags: ReadonlyMap<string, FlagFacts>;
  /** For a flag that this release lacks: the last older release that has it, or else the first newer one. */
  findNearestWith(name: string): { readonly version: string; readonly isOlder: boolean } | undefined;
}

/** Undefined for a version that our data lacks. The add-on's profile must have `program`. */
export function findProgramRelease(addon: string, version: string): ProgramRelease | undefined {
  const { versions, flags } = loadProgram(addon);
  const index = versions.indexOf(version);
  if (index < 0) return undefined;
  return {
    version,
    flags: new Map(flags.filter(([runs]) => isInRuns(runs, index)).map(([, flag]) => [flag.name, flag])),
    findNearestWith(name) {
      const runs = flags.filter(([, flag]) => flag.name === name).flatMap(([each]) => each);
      const older = versions.findLast((_, at) => at < index && isInRuns(runs, at));
      const nearest = older ?? versions.find((_, at) => isInRuns(runs, at));
      return nearest === undefined ? undefined : { version: nearest, isOlder: older !== undefined };
    },
  };
}
