// The objects in the repository that a new version of Kubernetes, or of a chart's CRDs, would no longer serve.
import { planApiConversion } from '../../analysis/schemas/convert-api-version.ts';
import type { ApiRelease } from '../../catalog/apis/apis.ts';
import { stripVPrefix } from '../../catalog/constraint.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { Catalog, ChartRelease } from '../../catalog/types.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import type { HelmInstall } from '../../model/install.ts';
import { readApiGroup, type Manifest } from '../../model/objects.ts';
import { formatObjectLabel } from '../../rules/common/wording.ts';
import { code, joinSentences } from '../../text/prose.ts';
import { nonSensitiveText } from '../../value/access.ts';
import type { ClusterContents } from './inventory.ts';
import type { AddonPart, Part } from './parts.ts';
import type { Position, Task } from './task.ts';

export const serves = (release: ApiRelease, { apiVersion, kind }: Manifest): boolean =>
  release.findSchema(nonSensitiveText(apiVersion) ?? '', kind) !== undefined;

export const listServedObjects = ({ objects }: ClusterContents, release: ApiRelease): Manifest[] =>
  objects.map(({ manifest }) => manifest).filter((manifest) => !isOffByDefault(manifest) && serves(release, manifest));

export const findCrdOwner = ({ addons }: ClusterContents, manifest: Manifest): AddonPart | undefined =>
  addons.find(({ declared }) => {
    const profile = findPublishedProfile(declared);
    return profile?.crds?.groups.includes(readApiGroup(manifest) ?? '') && !profile.crdOptions?.sameAs;
  });

/** What the CRDs of a chart version serve, if the catalog knows. */
export function findChartApis(install: HelmInstall, release: ChartRelease, { apis }: Catalog): ApiRelease | undefined {
  const groups = findPublishedProfile(install)?.crds?.groups ?? [];
  const version = stripVPrefix(release.version);
  // A source holds the kinds of one API group, and a chart may have several groups.
  const found = groups
    .flatMap((group) => apis.findSources(group))
    .filter(({ id }) => id === install.chart?.chart?.id)
    .flatMap(({ releases }) => releases.filter((each) => each.version === version));
  const [first] = found;
  if (!first) return undefined;
  return {
    ...first,
    source: { ...first.source, kinds: found.flatMap(({ source }) => source.kinds) },
    findSchema: (apiVersion, kind) => found.map((each) => each.findSchema(apiVersion, kind)).find(Boolean),
  };
}

interface ApiChange {
  readonly part: Part;
  readonly from: ApiRelease;
  readonly to: ApiRelease;
  /** Names `to`, as the subject of a sentence. */
  readonly label: string;
  readonly advice?: string;
}

/** Moves each object that the change would strand to an API version which is served on both sides of it. */
export function planConversions(contents: ClusterContents, { part, from, to, label, advice }: ApiChange): Task[] {
  const stranded = listServedObjects(contents, from).filter((manifest) => !serves(to, manifest));
  return stranded.map((manifest) => {
    const conversion = planApiConversion(manifest, { releases: [from, to], isBuiltIn: part.kind === 'control-plane' });
    const { name: tool, recreatesOnApiVersionChange } = manifest.applyMethod;
    const object = formatObjectLabel(manifest);
    const effect = 'The same fields are applied under the new API version, and nothing is deleted.';
    return {
      part,
      title: conversion ? `Move ${object} to ${code(conversion.to)}` : `Replace or remove ${object}`,
      why: joinSentences(
        `${label} no longer serves ${code(manifest.kind)} as ${code(nonSensitiveText(manifest.apiVersion) ?? '')}.`,
        conversion && !conversion.isMechanical && 'Its fields may have to change too.',
        !conversion?.steps && advice,
        conversion &&
          recreatesOnApiVersionChange &&
          `${code(tool)} deletes and recreates an object whose ${code('apiVersion')} changes, so read the plan first.`,
      ),
      span: manifest.apiVersion.origin ?? manifest.at,
      edit: conversion?.steps && { effect, steps: conversion.steps },
    };
  });
}

export function planBuiltInConversions({ contents, catalog, minor }: Position, next: string): Task[] {
  const releases = catalog.apis.findSources('')[0]?.releases ?? [];
  const [from, to] = [minor, next].map((wanted) => releases.find(({ version }) => version === wanted));
  if (!from || !to) return [];
  return planConversions(contents, { part: contents.controlPlane, from, to, label: `Kubernetes ${next}` });
}
