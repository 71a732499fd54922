import type { ModuleFacts } from '../../sources/terraform/modules/types.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import { code, formatList, joinSentences } from '../../text/prose.ts';
import { isSpanWithin, spanKey } from '../../text/span.ts';
import { possibleValues, toPlain } from '../../value/access.ts';
import type { MapEntry, MapValue, Value } from '../../value/value.ts';
import type { AllowedVersions } from './allowed.ts';
import { listGivenInputs, suggestName } from './inputs.ts';

/** The modules' deepest objects are at this many steps. */
const MAX_OBJECT_DEPTH = 8;

/**
 * Keys that people copy from the underlying resource's arguments, or keep from another version. Each maps to the first
 * of its sets of keys that the module reads.
 */
const KEY_ALIASES = new Map<string, readonly (readonly [string, ...string[]])[]>([
  ['version', [['chart_version'], ['addon_version']]],
  ['role_arn', [['service_account_role_arn']]],
  ['addon_name', [['name']]],
  ['resolve_conflicts', [['resolve_conflicts_on_create', 'resolve_conflicts_on_update']]],
  ['resolve_conflicts_on_create', [['resolve_conflicts']]],
  ['resolve_conflicts_on_update', [['resolve_conflicts']]],
  ['cluster_version', [['kubernetes_version']]],
]);

/** The keys that can be switched on without replacing anything or changing an address, with what else follows. */
const EFFECTS = new Map([
  ['chart_version', "This may change the installed version, which has been the module's default or the newest."],
  ['addon_version', 'This may change the installed version, which the module has been choosing.'],
  ['most_recent', 'This may change the installed version.'],
  ['service_account_role_arn', "The add-on's pods switch to that role."],
  ...['configuration_values', 'values', 'set', 'set_sensitive'].map((key) => [key, 'The pods may restart.'] as const),
  ...['resolve_conflicts_on_create', 'resolve_conflicts_on_update', 'preserve'].map((key) => [key, ''] as const),
]);

interface IgnoredKey {
  /** As in the module's facts: `addons.*`. */
  readonly schemaPath: string;
  /** As typed: `addons.coredns`. */
  readonly place: string;
  readonly parent: MapValue;
  readonly entry: MapEntry;
}

export function checkIgnoredNestedKeys(allowed: AllowedVersions): Problem[] {
  const { module, all, newest } = allowed;
  // Within a range of versions, prefer those that the call's inputs are written for.
  const versions = module.likely.length > 0 && module.likely.length < all.length ? module.likely : all;
  return listGivenInputs(module)
    .filter(({ name }) => (versions.at(-1) ?? newest).hasInput(name))
    .flatMap(({ name }) => findIgnoredKeys(module.call.attribute(name), [name], name, versions.toReversed()))
    .flatMap((ignored) => describeIgnoredKey(ignored, { ...allowed, newest: versions.at(-1) ?? newest }));
}

/** `versions` are newest first, because the newest usually decides the answer. */
function findIgnoredKeys(
  value: Value | undefined,
  steps: string[],
  place: string,
  versions: readonly ModuleFacts[],
): IgnoredKey[] {
  if (!value || steps.length > MAX_OBJECT_DEPTH) return [];
  const schemaPath = steps.join('.');
  return possibleValues(value).flatMap((parent) => {
    if (parent.kind === 'list')
      return parent.items.flatMap((item) => findIgnoredKeys(item, [...steps, '*'], place, versions));
    if (parent.kind !== 'map' || parent.sensitive) return [];
    const hasFixedKeys = versions[0]?.keysAt(schemaPath) !== undefined;
    return [...parent.entries].flatMap(([name, entry]): IgnoredKey[] => {
      if (entry.key.sensitive || entry.value.kind === 'null') return [];
      const isRead = versions.some((facts) => facts.keysAt(schemaPath)?.includes(name) ?? true);
      if (!isRead) return [{ schemaPath, place, parent, entry }];
      return findIgnoredKeys(entry.value, [...steps, hasFixedKeys ? name : '*'], `${place}.${name}`, versions);
    });
  });
}

function describeIgnoredKey(ignored: IgnoredKey, allowed: AllowedVersions): Problem[] {
  const { schemaPath, place, parent, entry } = ignored;
  const { module, newest, complete, label } = allowed;
  const { value: name, origin } = entry.key;
  const read = newest.keysAt(schemaPath) ?? [];
  const readingVersions = module.knownVersions.filter((version) =>
    module.factsAt(version)?.keysAt(schemaPath)?.includes(name),
  );
  const suggestion = readingVersions.length === 0 ? suggestName(name, read) : undefined;
  const meant =
    KEY_ALIASES.get(name)?.find((keys) => keys.every((key) => read.includes(key))) ?? (suggestion && [suggestion]);
  // A map that is typed elsewhere may hold keys for its other readers, and a newer version may read any new key.
  const isInCall = isSpanWithin(origin, module.call.span);
  const isEvident = Boolean(meant) || readingVersions.length > 0;
  if (!origin || (!isEvident && (!isInCall || !complete))) return [];

  const isSet = meant && meant.some((key) => parent.entries.has(key));
  const isHarmless = isSet || (meant && meant.every((key) => changesNothing(ignored, key, newest)));
  const detail = joinSentences(
    `${label} never reads this key, and Terraform does not report it.`,
    describeReadingVersions(readingVersions, module.knownVersions),
    meant
      ? `The module takes ${formatList(meant.map(code))}${isSet ? ', which is set already' : ''}.`
      : "Remove it, or look in the module's documentation for the key that you meant.",
  );
  return [
    {
      address: module.call.address,
      subject: `${place}.${name}`,
      certain: Boolean(meant) && complete && isInCall,
      advisory: Boolean(isHarmless),
      span: origin,
      title: `${code(name)} in ${code(place)} has no effect`,
      detail,
      // A loop or a shared local gives one typed key to many entries.
      cause: { id: spanKey(origin), title: `${code(name)} in ${code(schemaPath)} has no effect`, detail },
      intent: meant && !isSet ? proposeKeyRename(entry, meant) : undefined,
    },
  ];
}

/** Names the newest unbroken stretch of the versions that read a key. */
function describeReadingVersions(readingVersions: readonly string[], known: readonly string[]): string | undefined {
  const last = readingVersions.at(-1);
  if (last === undefined) return undefined;
  const upToLast = known.slice(0, known.indexOf(last) + 1);
  const first = upToLast[upToLast.findLastIndex((version) => !readingVersions.includes(version)) + 1];
  return first === last ? `Version ${last} reads it.` : `Versions ${first} to ${last} read it.`;
}

/** The value is what the module takes anyway. */
function changesNothing({ schemaPath, place, entry }: IgnoredKey, key: string, facts: ModuleFacts): boolean {
  const fallback = key === 'name' ? place.slice(place.lastIndexOf('.') + 1) : facts.defaultAt(`${schemaPath}.${key}`);
  // Where the default for creation is worked out, the add-on exists by now or the default served.
  const isAsOnUpdate = fallback === undefined && key.endsWith('_on_create');
  return isAsOnUpdate || (fallback !== undefined && fallback === toPlain(entry.value));
}

function proposeKeyRename({ key, value }: MapEntry, meant: readonly [string, ...string[]]): Intent | undefined {
  // The provider refuses `PRESERVE` on creation.
  const names = meant.length > 1 && toPlain(value) === 'PRESERVE' ? meant.slice(1) : meant;
  const [first, ...others] = names;
  if (!first || !key.origin || !names.every((name) => EFFECTS.has(name))) return undefined;
  const list = formatList(names.map(code));
  return {
    title: `Rename ${code(key.value)} to ${list}`,
    effect: joinSentences(
      `${list} ${others.length > 0 ? 'take' : 'takes'} effect on the next apply.`,
      EFFECTS.get(first),
    ),
    steps: [{ kind: 'split-member', name: key.origin, names: [first, ...others] }],
  };
}
