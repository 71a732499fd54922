// What a published chart renders, in the same form as the objects whose text is in the repository.
import type { HelmInstall } from '../../model/install.ts';
import type { Span } from '../../text/span.ts';
import { memoize, memoizeForUnit, once } from '../../util/memoize.ts';
import { toBoolean, valueAt } from '../../value/access.ts';
import { describeValue } from '../../value/strings.ts';
import { renderInstall, type RenderedManifest } from '../installs/rendered-objects.ts';
import type { ClusterObject } from './inventory.ts';

export interface RenderedObjects {
  readonly items: readonly ClusterObject[];
  /** The release creates nothing but these, and what `Model.manifests` lists for it. */
  readonly complete: boolean;
}

/** The innermost value that the user has switched on, among those that decide whether the object is rendered. */
function findSwitch({ switches }: RenderedManifest, { values }: HelmInstall): Span | undefined {
  return switches
    .toSorted((a, b) => b.length - a.length)
    .map((path) => valueAt(values.effective, path))
    .find((value) => toBoolean(value) && value?.origin && !value.assumed)?.origin;
}

function toClusterObject(object: RenderedManifest, release: HelmInstall): ClusterObject {
  const { kind, apiVersion, name, namespace } = object;
  const at = once(() => findSwitch(object, release) ?? release.at);
  return {
    key: `${kind}/${describeValue(name)}`,
    kind,
    apiVersion,
    name,
    namespace,
    conditional: release.conditional || object.rendered !== true,
    assumed: release.assumed || !object.certain,
    isOptional: object.rendered !== true || release.options.hasPostRenderer === true,
    owner: release,
    release,
    target: release.target,
    get at() {
      return at();
    },
    get body() {
      return object.body;
    },
  };
}

// These hooks do not run when the release is installed.
const isInstalled = ({ hooks }: RenderedManifest): boolean =>
  hooks.length === 0 || hooks.some((hook) => hook.endsWith('-install'));

const converterFor = memoizeForUnit((release: HelmInstall) =>
  memoize((object: RenderedManifest) => toClusterObject(object, release)),
);

/** Works out no object of another kind. Without `kinds`, it gives all of them. */
export function findRenderedObjects(release: HelmInstall, ...kinds: readonly string[]): ClusterObject[] {
  if (release.chart?.source === 'local') return [];
  return renderInstall(release, release.catalog)
    .objects(...kinds)
    .filter((each) => isInstalled(each) && !(each.isGivenInValues && each.subchart.length === 0))
    .map(converterFor(release));
}

export const listRenderedObjects = memoizeForUnit((release: HelmInstall): RenderedObjects => ({
  items: findRenderedObjects(release),
  complete: release.chart?.source === 'local' || renderInstall(release, release.catalog).complete,
}));
