import type { ModuleCall, ModuleFacts } from '../../sources/terraform/modules/types.ts';
import { code } from '../../text/prose.ts';
import { textOf } from '../../value/access.ts';

/** The versions of a registry module that a call may take. */
export interface AllowedVersions {
  readonly module: ModuleCall;
  /** Oldest first. For a version that our data lacks, the nearest one below it. */
  readonly all: readonly ModuleFacts[];
  /** The one that a fresh init takes, as far as we know. */
  readonly newest: ModuleFacts;
  /** Every version that it may take is among them. */
  readonly complete: boolean;
  /** As the subject of a sentence. */
  readonly label: string;
  /** Whether a version that is older than all of these passes the test. */
  someOlderVersion(test: (facts: ModuleFacts) => boolean): boolean;
}

export function findAllowedModuleVersions(module: ModuleCall): AllowedVersions | undefined {
  const { versions, knownVersions, mayBeNewer, likely } = module;
  const listFacts = (among: readonly string[]): ModuleFacts[] => among.flatMap((each) => module.factsAt(each) ?? []);
  const all = versions.length > 0 ? listFacts(versions) : likely;
  const [oldest, newest] = [all[0], all.at(-1)];
  if (!oldest || !newest) return undefined;
  const range = oldest === newest ? oldest.version : `${oldest.version} to ${newest.version}`;
  const source = module.subdirectory ? `${module.package}//${module.subdirectory}` : module.package;
  return {
    module,
    all,
    newest,
    complete: versions.length > 0 && !mayBeNewer,
    label: `${code(source)} ${range}`,
    someOlderVersion: (test) => listFacts(knownVersions.slice(0, knownVersions.indexOf(oldest.version))).some(test),
  };
}

/** A git branch or commit, or a version that cannot be evaluated, may be any version at all. */
export const takesNewestAllowed = ({ call, versions, knownVersions }: ModuleCall): boolean =>
  versions.length < knownVersions.length ||
  (!/[?&]ref=/.test(call.source) && (call.version?.kind ?? 'string') === 'string');

/** `~> 5` reads like a pin, and is one for a provider. */
export function explainLoosePin({ call }: ModuleCall): string | undefined {
  const [, major] = /^\s*~>\s*(\d+)\s*$/.exec(textOf(call.version) ?? '') ?? [];
  return major && `For a module, ${code(`~> ${major}`)} has no upper bound; ${code(`~> ${major}.0`)} has.`;
}
