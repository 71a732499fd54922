// What an upgrade asks of Helm releases.
import { findAppVersion } from '../../analysis/upgrades/app-version.ts';
import { kubernetesMinor } from '../../analysis/upgrades/kubernetes-versions.ts';
import { findPinnedRelease, judgeRelease } from '../../analysis/upgrades/standing.ts';
import { findStepBeforeLeaving, listRequiredStops } from '../../analysis/upgrades/stops.ts';
import { parseVersion, satisfiesHelmConstraint, stripVPrefix } from '../../catalog/constraint.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { ChartRelease } from '../../catalog/types.ts';
import type { FixStep } from '../../findings/intent.ts';
import type { HelmInstall } from '../../model/install.ts';
import { isTerraformInstall } from '../../sources/terraform/model.ts';
import { spanKey } from '../../text/span.ts';
import { code, formatList, joinSentences } from '../../text/prose.ts';
import { textOf, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import {
  chooseRelease,
  chooseReleaseForImage,
  chooseReleaseForMinor,
  listLaterReleases,
  runsOnOneMinor,
  toMinorLine,
} from './chart-choice.ts';
import { findChartApis, listServedObjects, planConversions, serves } from './objects.ts';
import type { AddonPart } from './parts.ts';
import {
  findCurrentVersion,
  formatBothSides,
  locateVersion,
  rewriteVersion,
  type Position,
  type Task,
} from './task.ts';

type ChartPart = AddonPart<HelmInstall>;

export const isChartPart = (part: AddonPart): part is ChartPart => part.declared.kind === 'helm';

export function findCurrentRelease(part: ChartPart, { assumedVersions }: Position): ChartRelease | undefined {
  const pinned = findPinnedRelease(part.declared);
  // A local chart has one version, which is whatever its folder holds.
  if (!pinned || part.declared.chart?.source === 'local') return pinned;
  const wanted = stripVPrefix(findCurrentVersion(part, assumedVersions) ?? '');
  return part.declared.chart?.chart?.releases.find(({ version }) => stripVPrefix(version) === wanted) ?? pinned;
}

/** Undefined when there is no text to change and nowhere to add one. */
function writeChartVersion(install: HelmInstall, version: string): FixStep | undefined {
  if (install.version?.origin) return rewriteVersion(install.version, version);
  // The version is a module's default. The proof checks that this input takes effect.
  if (!install.block.isIndirect || !isTerraformInstall(install) || install.kind !== 'helm') return undefined;
  const { absentInput, block, site } = install;
  if (absentInput) {
    return { kind: 'set-attribute', block: block.span, name: absentInput, value: { data: { chart_version: version } } };
  }
  return site && { kind: 'set-attribute', block: site.span, name: 'chart_version', value: { data: version } };
}

/** Undefined when a digest holds the image in place, whatever the tag says. */
function writeImageTag(install: HelmInstall, tag: Value, from: string, to: string): FixStep | undefined {
  const paths = findPublishedProfile(install)?.compatibility?.imageTags ?? [];
  const digests = paths.map((path) => valueAt(install.values.effective, [...path.slice(0, -1), 'digest']));
  const text = textOf(tag) ?? '@';
  return text.includes('@') || digests.some(textOf) ? undefined : rewriteVersion(tag, text.replace(from, to));
}

function listBumpSteps(install: HelmInstall, to: ChartRelease, version: string): FixStep[] | undefined {
  const steps = [writeChartVersion(install, version)];
  const app = runsOnOneMinor(install) ? undefined : findAppVersion(install, to);
  const isOneText =
    app?.tag?.origin && install.version?.origin && spanKey(app.tag.origin) === spanKey(install.version.origin);
  if (app?.tag && !isOneText) {
    steps.push(writeImageTag(install, app.tag, app.version, stripVPrefix(to.appVersion ?? to.version)));
  }
  return steps.every((step) => step !== undefined) ? steps : undefined;
}

function planBump(part: ChartPart, from: ChartRelease, to: ChartRelease, why: string): Task {
  const install = part.declared;
  // People leave out the `v` that some charts have, and Helm lets them.
  const dropsPrefix = !textOf(install.version)?.startsWith('v') && findPinnedRelease(install)?.version.startsWith('v');
  const version = dropsPrefix ? stripVPrefix(to.version) : to.version;
  const steps = listBumpSteps(install, to, version);
  const hasTag = !runsOnOneMinor(install) && findAppVersion(install, to)?.tag !== undefined;
  const profile = findPublishedProfile(install);
  return {
    part,
    bundle: profile?.crdOptions?.sameAs ?? (profile?.charts?.[1] ? profile.name : install.chart?.chart?.id),
    title: `Raise the ${code(part.name)} chart from ${from.version} to ${to.version}${hasTag ? ', with its image tag' : ''}`,
    why,
    span: locateVersion(part),
    version,
    edit: steps && { effect: 'Helm upgrades the release, which restarts its pods.', steps },
  };
}

/** The releases that ship another chart's CRDs, version for version. */
const listCrdReleases = ({ declared }: ChartPart, { contents }: Position): ChartPart[] =>
  contents.addons.filter(isChartPart).filter((other) => {
    const sameAs = findPublishedProfile(other.declared)?.crdOptions?.sameAs;
    return sameAs !== undefined && sameAs === declared.chart?.chart?.id;
  });

function planCrdReleases(part: ChartPart, to: ChartRelease, position: Position): Task[] {
  return listCrdReleases(part, position).flatMap((other) => {
    const current = findCurrentRelease(other, position);
    const later = current ? listLaterReleases(other.declared, current) : [];
    const same = later.find(({ version }) => stripVPrefix(version) === stripVPrefix(to.version));
    const why = `It ships the CRDs of ${code(part.name)}, so the two versions go together.`;
    return current && same ? [planBump(other, current, same, why)] : [];
  });
}

function describeCrdUpgrade(part: ChartPart, to: ChartRelease, position: Position): string | undefined {
  const range = findPublishedProfile(part.declared)?.crdOptions?.skippableIn;
  if (!range || !satisfiesHelmConstraint(to.version, range) || listCrdReleases(part, position).length > 0) {
    return undefined;
  }
  return `Helm does not upgrade the CRDs in a chart's ${code('crds/')} folder, so apply those of ${to.version} first unless your tool does.`;
}

/**
 * The next move on the way to `target`. That may be a required stop, a version that serves both the old and the new API
 * version of the objects in view, or the conversion of those objects, and only last the target itself.
 */
function planNextMove(
  part: ChartPart,
  from: ChartRelease,
  target: ChartRelease,
  why: string,
  position: Position,
): Task[] {
  const { declared: install } = part;
  const { contents, catalog } = position;
  const findApis = (release: ChartRelease) => findChartApis(install, release, catalog);
  const stop = listRequiredStops(install, from, target)[0]?.release ?? target;
  const [before, after] = [findApis(from), findApis(stop)];
  const objects = before ? listServedObjects(contents, before) : [];

  let to = stop;
  let conversions: Task[] = [];
  if (before && after && !objects.every((object) => serves(after, object))) {
    const advice = findPublishedProfile(install)?.crdOptions?.migration?.advice;
    conversions = planConversions(contents, { part, from: before, to: after, label: `Chart ${stop.version}`, advice });
    const isServedNow = after.source.kinds.some(
      ({ apiVersion, kind }) =>
        before.findSchema(apiVersion, kind) &&
        after.findSchema(apiVersion, kind) &&
        objects.some((each) => each.kind === kind),
    );
    const stopover = listLaterReleases(install, from).findLast((release) => {
      const apis = findApis(release);
      return apis && objects.every((object) => serves(apis, object));
    });
    if (!isServedNow && stopover) [to, conversions] = [stopover, []];
  }

  // What is due at a stop is to leave the API versions that end there. Objects that have all left them show it done.
  const due = findStepBeforeLeaving(install, from, to);
  const endsApis = before?.source.kinds.some(
    ({ apiVersion, kind }) => before.findSchema(apiVersion, kind) && after && !after.findSchema(apiVersion, kind),
  );
  const isDue = due !== undefined && !(endsApis && objects.length > 0);
  // What a new major of the program breaks is in its behaviour, which no check of the values can see.
  const [major, newMajor] = [from, to].map((release) => parseVersion(release.appVersion ?? '')?.major);
  const isNewMajor = major !== newMajor;
  const isManual = isDue || isNewMajor;
  const reason = joinSentences(
    why,
    to !== target && `The way to ${target.version} must stop at ${to.version}.`,
    due && (isDue ? due : `The objects in view are ready, but make sure of this first: ${due}`),
    (isNewMajor || parseVersion(from.version)?.major !== parseVersion(to.version)?.major) &&
      `This is a new major version of the ${isNewMajor ? 'program' : 'chart'}, so read the project's upgrade notes.`,
    describeCrdUpgrade(part, to, position),
  );
  const bumps = [{ ...planBump(part, from, to, reason), isManual }, ...planCrdReleases(part, to, position)];
  return [...conversions, ...bumps.map((task) => ({ ...task, waitsForStage: conversions.length > 0 }))];
}

/** The newest release that a range such as `~1.1.0` admits. */
function findNewestInRange({ chart, version }: HelmInstall): ChartRelease | undefined {
  return chart?.version.kind === 'range' && textOf(version) ? chart.version.releases.at(-1) : undefined;
}

/** Which release of a range runs is not in the source, so a person must move it. */
function planRange(part: ChartPart, newest: ChartRelease, target: ChartRelease, why: string): Task {
  const stops = listRequiredStops(part.declared, newest, target).map(({ release }) => release.version);
  return {
    part,
    title: `Let the range of the ${code(part.name)} chart reach ${target.version}`,
    why: joinSentences(
      `The newest version that it admits is ${newest.version}.`,
      why,
      findStepBeforeLeaving(part.declared, newest, target),
      stops.length > 0 && `The way there must stop at ${formatList(stops)}.`,
    ),
    span: locateVersion(part),
  };
}

export function prepareChart(part: ChartPart, position: Position, next: string): Task[] {
  const { declared: install } = part;
  const inRange = findNewestInRange(install);
  const current = findCurrentRelease(part, position) ?? inRange;
  if (!current) return [];
  const standing = judgeRelease(install, current, next, position.catalog);
  const isUntested = standing.verdict === 'untested' && !runsOnOneMinor(install);
  if (standing.verdict !== 'fails' && !isUntested) return [];
  const target = chooseRelease(install, current, standing, position, next);
  if (target) {
    const why = `${standing.reason} Chart ${target.version} is the smallest move that will do for ${formatBothSides(position.minor, next)}.`;
    return inRange ? [planRange(part, inRange, target, why)] : planNextMove(part, current, target, why, position);
  }
  if (isUntested) return [];
  const why = `${standing.reason} No later version in the catalog works on ${formatBothSides(position.minor, next)}.`;
  return [{ part, title: `Change or replace the ${code(part.name)} release`, why, span: locateVersion(part) }];
}

/** Raises an add-on that runs on one minor, once the control plane is there. */
export function followChart(part: ChartPart, position: Position): Task[] {
  const { declared: install } = part;
  const { minor } = position;
  const current = runsOnOneMinor(install) ? findCurrentRelease(part, position) : undefined;
  const app = current && findAppVersion(install, current, minor);
  if (!current || !app || !(kubernetesMinor(toMinorLine(app.version) ?? '') < kubernetesMinor(minor))) return [];
  const why = `Each of its minors is meant for the same minor of Kubernetes, and it runs ${app.version}.`;
  if (!app.tag) {
    const release = chooseReleaseForMinor(install, current, position);
    return release ? [planBump(part, current, release, why)] : [];
  }
  // A module chooses a tag that has no origin, and a chart that ships an image shows that the image exists.
  const shipped = install.chart?.chart?.releases.findLast(({ appVersion }) => toMinorLine(appVersion) === minor);
  if (!app.tag.origin || !shipped?.appVersion) return [];
  const version = stripVPrefix(shipped.appVersion);
  const step = writeImageTag(install, app.tag, app.version, version);
  const chart = chooseReleaseForImage(install, current, version) ?? current;
  const needsRole = `Version ${version} needs permissions that the ClusterRole of chart ${current.version} lacks.`;
  const tasks: Task[] = [
    ...(chart === current ? [] : [planBump(part, current, chart, needsRole)]),
    {
      part,
      title: `Raise the image of ${code(part.name)} to ${version}`,
      why,
      span: app.tag.origin,
      version,
      isImageTag: true,
      edit: step && { effect: 'Its pods restart with the new image.', steps: [step] },
    },
  ];
  return tasks.map((task) => ({ ...task, bundle: part.key }));
}
