// The objects that a Helm release puts in its cluster, worked out from the facts of its chart and subcharts.
import { satisfiesHelmConstraint } from '../../catalog/constraint.ts';
import type { Catalog } from '../../catalog/types.ts';
import type {
  ChartKnowledge,
  ChartManifest,
  ReleaseInputs,
  RenderEnvironment,
  SubchartUse,
} from '../../helm/chart/types.ts';
import type { HelmInstall } from '../../model/install.ts';
import { memoizeForUnit, memoizeWeak, once } from '../../util/memoize.ts';
import { textOf, toBoolean, unknown, valueAt } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { listCandidateVersions, toTemplateInputs } from './rendering.ts';
import { areAllValueKeysKnown } from './values-completeness.ts';

const MAX_SUBCHART_DEPTH = 4;
/** For a release and all its subcharts together. */
const MAX_CHARTS = 60;

/** An object that a release renders. Its parts are worked out when they are first read. */
export interface RenderedManifest {
  readonly kind: string;
  readonly apiVersion: Value;
  readonly name: Value;
  /** The release's, unless the object gives one. Also set for a kind that has no namespace. */
  readonly namespace: Value;
  /** Helm's hooks, such as `pre-install`. Empty for an ordinary object. */
  readonly hooks: readonly string[];
  /** Its file in its chart, such as `templates/deployment.yaml`. */
  readonly file: string;
  /** It lies in crds/, so Helm creates it before all else and never upgrades it. */
  readonly isInCrdsFolder: boolean;
  /** The values hold the whole object, as in `extraObjects`, and the chart only prints it. */
  readonly isGivenInValues: boolean;
  /** Where its subchart's values lie among the release's. Empty for the chart's own objects. */
  readonly subchart: readonly string[];
  /** Whether the values in view render it; undefined when that cannot be told. */
  readonly rendered: boolean | undefined;
  /** It is rendered whatever is out of view: the chart's version is pinned, and nothing else can supply values. */
  readonly certain: boolean;
  /** The values paths that decide whether it is rendered, such as `crds.enabled`. */
  readonly switches: readonly KeyPath[];
  /**
   * The object. A field that cannot be worked out, or that is not recorded (helm/chart/output/recorded-fields.ts), is
   * unknown, and one that is missing or null is absent. What the user typed keeps its origin. Text that depends on
   * the cluster's version is an unknown with each possibility among its `candidates`.
   */
  readonly body: Value;
  /** The release's values paths that a part of `body` was made from, whether the user or the chart set them. */
  valuesPathsOf(part: Value | undefined): KeyPath[];
}

export interface InstallRendering {
  /** Those that are or may be rendered, subcharts' too, but no tests. Without `kinds`, all of them. */
  objects(...kinds: readonly string[]): RenderedManifest[];
  /** Those that the chart has but that these values, or `skipCrds`, leave out. */
  switchedOff(...kinds: readonly string[]): RenderedManifest[];
  /** True when the release is certain to render nothing besides `objects()`. */
  readonly complete: boolean;
  /** The chart version that the answer is for. Unless it is pinned, that is the newest one that may be installed. */
  readonly version?: string;
  readonly isVersionPinned: boolean;
}

/** What a template's `.Capabilities` reports. By default the minors are the cluster's, and no API is known. */
export type ClusterCapabilities = Pick<RenderEnvironment, 'kubernetesMinors' | 'serves'>;

/** A chart or a subchart, with what it is given. */
interface ChartInstance {
  readonly knowledge: ChartKnowledge;
  readonly version: string;
  readonly appVersion?: string;
  readonly release: ReleaseInputs;
  readonly path: readonly string[];
  /** Whether its parents install it, and the values that decide that. */
  readonly enabled: boolean | undefined;
  readonly switches: readonly KeyPath[];
  /** Nothing out of view can change its version or switch it off. */
  readonly isSettled: boolean;
}

type FoundSubchart = Pick<ChartInstance, 'knowledge' | 'version' | 'appVersion' | 'isSettled'>;

const bothHold = (a: boolean | undefined, b: boolean | undefined): boolean | undefined =>
  a === false || b === false ? false : a && b;

const minorOf = (version: string): string | undefined => /\d+\.\d+/.exec(version)?.[0];

function findSubchart(parent: ChartKnowledge, use: SubchartUse, catalog: Catalog): FoundSubchart | undefined {
  const bundled = parent.bundledChart(use.name);
  if (bundled) return { ...bundled, isSettled: true };
  const releases = catalog.resolveSubchart(use)?.version.releases ?? [];
  const newest = releases.at(-1);
  const knowledge = newest?.knowledge();
  // A range such as `5.25.*` leaves only patch releases open, and those do not add or remove objects.
  const isSettled = new Set(releases.map(({ version }) => minorOf(version))).size === 1;
  return newest && knowledge && { ...newest, knowledge, isSettled };
}

class RenderedEntry implements RenderedManifest {
  readonly kind: string;
  readonly #manifest: ChartManifest;
  readonly #chart: ChartInstance;
  readonly #installsCrds: boolean | undefined;

  constructor(kind: string, manifest: ChartManifest, chart: ChartInstance, installsCrds: boolean | undefined) {
    this.kind = kind;
    this.#manifest = manifest;
    this.#chart = chart;
    this.#installsCrds = installsCrds;
  }

  #headerField(...path: KeyPath): Value {
    return valueAt(this.#manifest.header, path) ?? { kind: 'null' };
  }

  get apiVersion(): Value {
    return this.#headerField('apiVersion');
  }

  get name(): Value {
    const name = this.#headerField('metadata', 'name');
    return name.kind === 'null' ? unknown('Kubernetes generates it') : name;
  }

  get namespace(): Value {
    const namespace = this.#headerField('metadata', 'namespace');
    return namespace.kind === 'null' || textOf(namespace) === '' ? this.#chart.release.namespace : namespace;
  }

  get hooks(): string[] {
    const hooks = textOf(this.#headerField('metadata', 'annotations', 'helm.sh/hook'));
    return hooks ? hooks.split(',').map((hook) => hook.trim()) : [];
  }

  get file(): string {
    return this.#manifest.file;
  }

  get isInCrdsFolder(): boolean {
    return this.file.startsWith('crds/');
  }

  get isGivenInValues(): boolean {
    return this.#manifest.isGivenInValues;
  }

  get subchart(): readonly string[] {
    return this.#chart.path;
  }

  get rendered(): boolean | undefined {
    const isInstalled = bothHold(this.#chart.enabled, this.isInCrdsFolder ? this.#installsCrds : true);
    return isInstalled === false ? false : bothHold(isInstalled, this.#manifest.rendered);
  }

  get certain(): boolean {
    return this.rendered === true && this.#chart.isSettled && !this.#manifest.assumed;
  }

  get switches(): KeyPath[] {
    return [...this.#chart.switches, ...this.#manifest.switches.map((path) => this.#fromTop(path))];
  }

  get body(): Value {
    return this.#manifest.body;
  }

  valuesPathsOf(part: Value | undefined): KeyPath[] {
    return part?.valuesPaths?.map((path) => this.#fromTop(path)) ?? [];
  }

  #fromTop(path: KeyPath): KeyPath {
    return path[0] === 'global' ? path : [...this.#chart.path, ...path];
  }
}

function instantiateSubchart(
  parent: ChartInstance,
  use: SubchartUse,
  found: FoundSubchart,
  isOn: Value,
): ChartInstance {
  return {
    ...found,
    release: { ...parent.release, values: use.values },
    path: [...parent.path, use.key],
    enabled: bothHold(parent.enabled, toBoolean(isOn)),
    switches: [...parent.switches, ...use.conditions.map((condition) => [...parent.path, ...condition.split('.')])],
    isSettled: parent.isSettled && found.isSettled && !isOn.assumed,
  };
}

function renderCharts(
  top: ChartInstance,
  catalog: Catalog,
  cluster: ClusterCapabilities,
  installsCrds: boolean | undefined,
) {
  const objects: RenderedManifest[] = [];
  let complete = true;
  const charts = [top];
  for (const chart of charts) {
    const { version: chartVersion, appVersion } = chart;
    const environment = { ...cluster, chartVersion, appVersion, satisfiesConstraint: satisfiesHelmConstraint };
    const own = chart.knowledge.manifests(chart.release, environment);
    if (chart.enabled !== false) complete &&= own.complete && chart.isSettled;
    for (const manifest of own.manifests) {
      if (manifest.kind === undefined) continue;
      objects.push(new RenderedEntry(manifest.kind, manifest, chart, installsCrds));
      // Another value for an assumed one could switch it on.
      if (chart.enabled !== false && manifest.rendered === false && manifest.assumed) complete = false;
    }
    for (const use of own.subcharts) {
      const isWithinLimits = chart.path.length < MAX_SUBCHART_DEPTH && charts.length < MAX_CHARTS;
      const found = isWithinLimits ? findSubchart(chart.knowledge, use, catalog) : undefined;
      const isOn = use.isEnabled(found?.knowledge);
      const isCertainlyOff = chart.enabled === false || (toBoolean(isOn) === false && !isOn.assumed);
      if (found) charts.push(instantiateSubchart(chart, use, found, isOn));
      if (!isCertainlyOff && (found ? isOn.assumed : !isLibrary(use))) complete = false;
    }
  }
  return { objects, complete };
}

/** By convention, these are libraries of template helpers that install nothing. */
const isLibrary = ({ name }: SubchartUse): boolean => name === 'common' || name === 'library';

/** The cluster's own minor, or else every one that the catalog covers. */
function listKubernetesMinors(install: HelmInstall, catalog: Catalog): string[] {
  const { cluster, guessed } = install.target();
  const version = guessed ? undefined : cluster.definition?.version;
  const minor = version?.assumed ? undefined : /^1\.\d+$/.exec(textOf(version) ?? '')?.[0];
  if (minor !== undefined) return [minor];
  const [oldest = 0, newest = 0] = [catalog.kubernetes.oldest, catalog.kubernetes.newest].map((each) =>
    Number(each.slice(2)),
  );
  return Array.from({ length: newest - oldest + 1 }, (_, at) => `1.${oldest + at}`);
}

function isSwitchedOn(option: Value | undefined): boolean | undefined {
  if (!option || option.kind === 'null') return false;
  return option.assumed ? undefined : toBoolean(option);
}

function buildRendering(install: HelmInstall, catalog: Catalog, cluster: ClusterCapabilities): InstallRendering {
  const release = listCandidateVersions(install).findLast((candidate) => candidate.knowledge());
  const isVersionPinned =
    install.chart?.version.kind === 'exact' && (install.chart.source === 'local' || !install.version?.assumed);
  const all = once(() => {
    const knowledge = release?.knowledge();
    if (!release || !knowledge) return { objects: [], complete: false };
    const isSettled =
      isVersionPinned &&
      !install.options.hasPostRenderer &&
      areAllValueKeysKnown(install) &&
      !install.callerMaySupplyValues();
    const top = {
      ...release,
      knowledge,
      release: toTemplateInputs(install),
      path: [],
      enabled: true,
      switches: [],
      isSettled,
    };
    const skipsCrds = isSwitchedOn(install.options.skipCrds);
    const kubernetesMinors = cluster.kubernetesMinors ?? listKubernetesMinors(install, catalog);
    return renderCharts(
      top,
      catalog,
      { ...cluster, kubernetesMinors },
      skipsCrds === undefined ? undefined : !skipsCrds,
    );
  });
  const select = (kinds: readonly string[], isOff: boolean): RenderedManifest[] =>
    all()
      .objects.filter(({ kind }) => kinds.length === 0 || kinds.includes(kind))
      .filter(
        (object) => (object.rendered === false) === isOff && !object.hooks.some((hook) => hook.startsWith('test')),
      );
  return {
    objects: (...kinds) => select(kinds, false),
    switchedOff: (...kinds) => select(kinds, true),
    get complete() {
      return all().complete;
    },
    version: release?.version,
    isVersionPinned,
  };
}

const cachedRendering = memoizeForUnit((catalog: Catalog) =>
  memoizeWeak((install: HelmInstall) => buildRendering(install, catalog, {})),
);

/**
 * What a release renders, for a chart of the catalog, a local one or a downloaded one. The chart's facts are loaded when
 * the result is first asked for objects. Give `cluster` to ask about another Kubernetes version, or to say which APIs
 * it serves; that result is not cached.
 */
export const renderInstall = (
  install: HelmInstall,
  catalog: Catalog,
  cluster?: ClusterCapabilities,
): InstallRendering => (cluster ? buildRendering(install, catalog, cluster) : cachedRendering(catalog)(install));
