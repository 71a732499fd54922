import { findApiProvider, mayServeLegacyVersion, type ApiProvider } from '../../analysis/schemas/api-providers.ts';
import { listSchemas } from '../../analysis/schemas/check-manifest.ts';
import {
  correctApiVersion,
  planApiConversion,
  wasEverServed,
  type ApiConversion,
} from '../../analysis/schemas/convert-api-version.ts';
import { hasPlaceholder } from '../../analysis/schemas/patterns.ts';
import { findPublishedProfile, PROFILES } from '../../catalog/find-profile.ts';
import type { Catalog } from '../../catalog/types.ts';
import type { Problem } from '../../findings/finding.ts';
import { readApiGroup, type Manifest } from '../../model/objects.ts';
import { code, formatCount, formatList, joinSentences } from '../../text/prose.ts';
import { resembles } from '../../text/similar.ts';
import { groupBy } from '../../util/group.ts';
import { nonSensitiveText, valueAt } from '../../value/access.ts';
import { formatObjectLabel } from '../common/wording.ts';
import type { Rule, RuleContext } from '../rule.ts';
import { formatProviderLabel, VERSION_IS_A_DEFAULT } from './api-wording.ts';
import { reportMissingCrds } from './missing-crds.ts';
import { dropRepeatsInVariants } from './variants.ts';
import { findVersionChange, identifyManifest, type VersionChange } from './version-change.ts';

interface UnservedObject {
  readonly manifest: Manifest;
  readonly apiVersion: string;
  readonly provider: ApiProvider;
  readonly conversion?: ApiConversion;
  /** The kind that is meant, when this one is misspelt. */
  readonly meantKind?: string;
  /** Present when the object was served until this change. */
  readonly change?: VersionChange;
}

export const objectKindNotServed: Rule = {
  id: 'object-kind-not-served',
  summary: "The cluster does not serve an object's kind under its API version",
  *check(context) {
    yield* reportMissingCrds(context);
    const unserved = context.model.manifests().items.flatMap((manifest) => findUnserved(manifest, context) ?? []);
    const unchanged = unserved.filter(({ change }) => !change);
    yield* dropRepeatsInVariants(unchanged, ({ apiVersion }) => apiVersion).map(describeObject);
    const byChange = groupBy(
      unserved.filter(({ change }) => change),
      ({ provider, manifest }) => provider.install ?? manifest.target().cluster,
    );
    yield* Array.from(byChange.values(), describeVersionChange);
  },
};

function findUnserved(manifest: Manifest, context: RuleContext): UnservedObject | undefined {
  const { kind } = manifest;
  const apiVersion = nonSensitiveText(manifest.apiVersion);
  if (apiVersion === undefined || hasPlaceholder(apiVersion + kind) || kind.endsWith('List')) return undefined;
  const provider = findApiProvider(manifest, context.model, context.catalog);
  if (!provider || listSchemas(provider, apiVersion, kind).length > 0) return undefined;
  if (mayServeLegacyVersion(provider, apiVersion)) return undefined;

  const found = { manifest, apiVersion, provider };
  const kinds = new Set(provider.releases.at(-1)?.source.kinds.map((each) => each.kind));
  const isKnownKind = provider.releases.some(({ source }) => source.kinds.some((each) => each.kind === kind));
  if (!isKnownKind) {
    // Any other kind may be newer than our data, or belong to a project that shares the group.
    const meantKind = [...kinds].find((each) => resembles(kind, each));
    if (meantKind) return { ...found, meantKind };
    const conversion = findInSiblingGroup(manifest, context.catalog);
    return conversion && { ...found, conversion };
  }

  const conversion = planApiConversion(manifest, provider);
  // An API version that we have never seen in the right group may be newer than our data.
  const isRightGroup = conversion?.to.startsWith(`${readApiGroup(manifest)}/`);
  if (provider.basis === 'newer' && isRightGroup && !wasEverServed(manifest, provider)) return undefined;
  const change = findVersionChange(manifest, provider, context);
  const wasServed = change && listSchemas(change.formerProvider, apiVersion, kind).length > 0;
  return { ...found, conversion, change: wasServed ? change : undefined };
}

/** An add-on may have several groups, and people put a kind in the wrong one: `karpenter.sh/v1` for a node class. */
function findInSiblingGroup(manifest: Manifest, { apis }: Catalog): ApiConversion | undefined {
  const group = readApiGroup(manifest) ?? '';
  const siblings = PROFILES.find(({ crds }) => crds?.groups.includes(group))?.crds?.groups ?? [];
  const version = nonSensitiveText(manifest.apiVersion)?.slice(group.length);
  const meant = siblings
    .flatMap((sibling) => apis.findSources(sibling).flatMap(({ kinds }) => kinds.map((each) => ({ ...each, sibling }))))
    .find(({ kind, apiVersion, sibling }) => kind === manifest.kind && apiVersion === `${sibling}${version}`);
  return meant && correctApiVersion(manifest, meant.apiVersion);
}

const isCertain = ({ manifest, provider }: UnservedObject): boolean =>
  provider.certain && !manifest.conditional && !manifest.apiVersion.assumed && !manifest.apiVersion.conditional;

function describeObject(unserved: UnservedObject): Problem {
  const { manifest, apiVersion, provider, meantKind } = unserved;
  const label = formatProviderLabel(provider);
  const fault = provider.basis === 'any' ? `${label} lacks it` : `${label} does not serve it`;
  return {
    address: manifest.address,
    subject: `${manifest.key} apiVersion`,
    certain: isCertain(unserved),
    span: (meantKind ? valueAt(manifest.body, ['kind']) : manifest.apiVersion)?.origin ?? manifest.at,
    title: `${code(manifest.kind)} is not served as ${code(apiVersion)}`,
    detail: joinSentences(`${fault}, so ${formatObjectLabel(manifest)} cannot be applied.`, ...advise(unserved)),
    related: provider.version?.origin && [{ message: 'This is the version', span: provider.version.origin }],
    ...planFix([unserved]),
  };
}

function describeVersionChange(group: readonly [UnservedObject, ...UnservedObject[]]): Problem {
  const [{ manifest, provider, change }] = group;
  const apiVersions = [...new Set(group.map(({ apiVersion }) => code(apiVersion)))];
  const objects = group.length > 1 ? formatCount(group.length, 'object') : formatObjectLabel(manifest);
  return {
    address: provider.install?.address ?? manifest.target().cluster.definition?.address ?? manifest.address,
    subject: 'served APIs',
    items: group.map((each) => identifyManifest(each.manifest)),
    certain: group.some(isCertain),
    span: change?.span ?? manifest.at,
    title: `This version stops serving ${formatList(apiVersions)}`,
    detail: joinSentences(
      `${formatProviderLabel(provider)} no longer serves what ${objects} ${group.length > 1 ? 'use' : 'uses'}, so the apply will fail.`,
      ...new Set(group.flatMap(advise)),
    ),
    related: group.map((each) => ({
      message: `${formatObjectLabel(each.manifest)} uses ${code(each.apiVersion)}`,
      span: each.manifest.apiVersion.origin ?? each.manifest.at,
    })),
    ...planFix(group),
  };
}

/** The objects must move while both API versions are served. Undefined when the former version serves both already. */
function findStopover({ manifest, apiVersion, conversion, change }: UnservedObject): string | undefined {
  if (!conversion || !change || listSchemas(change.formerProvider, conversion.to, manifest.kind).length > 0)
    return undefined;
  const both = change.formerProvider.releases[0]?.source.releases.findLast((release) =>
    [apiVersion, conversion.to].every((each) => release.findSchema(each, manifest.kind)),
  );
  return both?.version;
}

function advise(unserved: UnservedObject): (string | false | undefined)[] {
  const { manifest, apiVersion, provider, conversion, meantKind } = unserved;
  if (meantKind) return [`The kind is spelt ${code(meantKind)}.`];
  const migration = provider.install && findPublishedProfile(provider.install)?.crdOptions?.migration;
  const guide = migration?.from.includes(apiVersion) && migration.advice;
  if (!conversion) return [guide || 'No other API version has this kind there.'];
  if (manifest.isConverted) return [`Use the resource type that makes ${code(conversion.to)}.`];
  const stopover = findStopover(unserved);
  const { name, recreatesOnApiVersionChange } = manifest.applyMethod;
  return [
    stopover
      ? `Upgrade to ${stopover} first, which serves both, and move to ${code(conversion.to)} there.`
      : `Use ${code(conversion.to)}.`,
    guide || (!conversion.isMechanical && 'Check the fields too, since they may differ in that version.'),
    recreatesOnApiVersionChange &&
      !conversion.steps &&
      `${code(name)} deletes and recreates an existing object when its ${code('apiVersion')} changes, so ${name === 'kubectl_manifest' ? `set ${code('upgrade_api_version = true')} first` : 'remove it from the state and import it again'}.`,
  ];
}

function planFix(group: readonly UnservedObject[]): Pick<Problem, 'intent' | 'noFix'> {
  const targets = [...new Set(group.flatMap(({ conversion }) => (conversion ? code(conversion.to) : [])))];
  if (targets.length === 0) return {};
  if (group.some(({ conversion }) => !conversion?.isMechanical))
    return { noFix: 'More than the API version may have to change.' };
  if (group.some(({ manifest, provider }) => provider.version?.assumed && wasEverServed(manifest, provider)))
    return { noFix: VERSION_IS_A_DEFAULT };
  if (group.some(findStopover)) return { noFix: 'The upgrade takes two applies.' };
  if (group.some(({ conversion }) => !conversion?.steps))
    return { noFix: 'The change would delete the object, and whatever it owns, before creating it again.' };
  return {
    intent: {
      title: `Use ${formatList(targets)}`,
      effect: 'The same fields are applied under the new API version, and nothing is deleted.',
      steps: group.flatMap(({ conversion }) => conversion?.steps ?? []),
    },
  };
}
