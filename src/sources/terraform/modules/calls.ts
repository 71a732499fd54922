import Range from 'semver/classes/range.js';
import SemVer from 'semver/classes/semver.js';
import minVersion from 'semver/ranges/min-version.js';
import type { Configuration, RemoteModuleCall } from '../../../terraform/types.ts';
import { constraintToRange } from '../../../terraform/versions.ts';
import { memoize } from '../../../util/memoize.ts';
import { code } from '../../../text/prose.ts';
import { textOf } from '../../../value/access.ts';
import { loadPackage } from './facts.ts';
import { parseKnownModuleSource, type KnownModuleSource } from './source.ts';
import type { ModuleCall, ModuleFacts } from './types.ts';

export const META_ARGUMENTS = new Set(['source', 'version', 'count', 'for_each', 'providers', 'depends_on']);
const RELEASE_TAG = /^(?:refs\/)?(?:tags\/)?v?(\d+\.\d+\.\d+)$/;
const ANY_VERSION = '*';

const listWrittenInputs = (call: RemoteModuleCall): string[] =>
  call.members.map((member) => member.name).filter((name) => !META_ARGUMENTS.has(name));

function readVersionRange(call: RemoteModuleCall, { git }: KnownModuleSource): string {
  if (git) return RELEASE_TAG.exec(git.ref ?? '')?.[1] ?? ANY_VERSION;
  const constraint = textOf(call.version);
  return (constraint && constraintToRange(constraint)) || ANY_VERSION;
}

/** What a range makes of a package's versions. The roots of a repository tend to ask for the same few. */
const findAllowedVersions = memoize((name: string) => {
  const { versions: known } = loadPackage(name);
  const parsed = known.map((version) => new SemVer(version));
  return memoize((written: string) => {
    const range = new Range(written);
    const lowest = minVersion(range);
    return {
      versions: parsed.filter((version) => range.test(version)).map(({ raw }) => raw),
      nearest: parsed.findLast((version) => lowest && version.compare(lowest) <= 0)?.raw,
      lowest,
      mayBeNewer: range.intersects(new Range(`>${known.at(-1)}`)),
    };
  });
});

const major = (version: string): number => Number.parseInt(version);

function selectLikelyVersions(call: RemoteModuleCall, allowed: readonly ModuleFacts[]): readonly ModuleFacts[] {
  const inputs = listWrittenInputs(call);
  const accepting = allowed.filter((facts) => inputs.every((name) => facts.hasInput(name)));
  if (accepting.length > 0) return accepting;
  const newest = allowed.at(-1);
  return allowed.filter(({ version }) => newest && major(version) === major(newest.version));
}

function readModuleCall(call: RemoteModuleCall, source: KnownModuleSource): ModuleCall {
  const { versions: knownVersions, folders } = loadPackage(source.package);
  const factsAt = (version: string): ModuleFacts | undefined => folders.get(source.subdirectory)?.().get(version);
  const { versions, nearest, lowest, mayBeNewer } = findAllowedVersions(source.package)(readVersionRange(call, source));
  const candidateVersions = versions.length === 0 && nearest ? [nearest] : versions;
  const candidates = candidateVersions.map(factsAt).filter((facts) => facts !== undefined);
  const likely = selectLikelyVersions(call, candidates);
  const majors = versions.length === 0 && lowest ? [lowest.major] : likely.map(({ version }) => major(version));
  const mayBeUnlisted = mayBeNewer || (versions.length === 0 && nearest !== undefined);
  const isKnownInput = (name: string): boolean =>
    knownVersions.findLast((version) => factsAt(version)?.hasInput(name)) !== undefined;
  return {
    call,
    package: source.package,
    subdirectory: source.subdirectory,
    knownVersions,
    versions,
    mayBeNewer,
    newerInputs: mayBeUnlisted ? listWrittenInputs(call).filter((name) => !isKnownInput(name)) : [],
    factsAt,
    likely,
    major: new Set(majors).size === 1 ? majors[0] : undefined,
  };
}

export const findModuleCalls = (configuration: Configuration): ModuleCall[] =>
  configuration
    .remoteModules((source) => parseKnownModuleSource(source) !== undefined)
    .flatMap((call) => {
      const source = parseKnownModuleSource(call.source);
      return source ? readModuleCall(call, source) : [];
    });

/** Why we cannot tell what the module makes, if we cannot. It follows "because". */
export const explainUnpredictableModule = ({ newerInputs: [input] }: ModuleCall): string | undefined =>
  input && `the module's input ${code(input)} is newer than the catalog`;

export const filterCallsToPackage = (calls: readonly ModuleCall[], name: string, subdirectory = ''): ModuleCall[] =>
  calls.filter((call) => call.package === name && call.subdirectory === subdirectory);
