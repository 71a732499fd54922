import type { KeyPath, Plain, Value } from '../../value/value.ts';
import type { Term } from './output/term.ts';

type ValuesPath = readonly string[];

/** How the templates use a key. `tested` means that its truth or presence matters, so one more key below it may too. */
export type KeyUse = 'open' | 'tested' | 'read' | 'unread';

/** A step of a path in a schema: a key, null for any other key, or 0 for a list's items. */
export type SchemaStep = string | null | 0;

/**
 * One statement about a chart version. Facts are tuples because the catalog stores many thousands of them as JSON.
 * The function that derives each kind explains it.
 */
export type ChartFact =
  | readonly [tag: 'key', path: ValuesPath, use: KeyUse, type: ValueType | null]
  | readonly [tag: 'key', path: ValuesPath, use: KeyUse, type: ValueType | null, storedDefault: readonly Plain[]]
  | readonly [tag: 'passed', path: ValuesPath]
  | readonly [tag: 'opaque', reason: string]
  | readonly [tag: 'tpl']
  | readonly [tag: 'subchart', key: string, name: string, repository: string, version: string]
  | readonly [tag: 'form', path: ValuesPath, form: ValueForm]
  | readonly [tag: 'displaces', path: ValuesPath, key: string]
  | readonly [tag: 'refuses', condition: Term, ...paths: ValuesPath[]]
  | readonly [tag: 'object', id: string, kind: Term, condition: Term, ...switches: ValuesPath[]]
  | readonly [tag: 'field', objectId: string, name: string, term: Term, ...sources: ValuesPath[]]
  | readonly [tag: 'unlisted', condition: Term]
  | readonly [tag: 'term', hash: string, term: Term]
  | readonly [tag: 'kube-version', constraint: string]
  | readonly [tag: 'objects-at', path: ValuesPath]
  | readonly [tag: 'manifest', file: string, kind: Term, condition: Term, header: Term, rest: Term, ...loops: Term[]]
  | readonly [tag: 'manifest-given', file: string, condition: Term, object: Term, ...loops: Term[]]
  | readonly [tag: 'manifest-gap', condition: Term]
  | readonly [tag: 'manifest-term', hash: string, term: Term]
  | readonly [tag: 'manifest-default', path: ValuesPath, term: Term]
  | readonly [tag: 'dependency', dependency: Dependency]
  | readonly [tag: 'bundled', name: string, fact: ChartFact]
  | readonly [tag: 'bundled-release', name: string, version: string, appVersion: string | null]
  | readonly [tag: 'schema', path: readonly SchemaStep[], types: string]
  | readonly [tag: 'schema-enum', path: readonly SchemaStep[], ...strings: string[]]
  | readonly [tag: 'schema-limit', path: readonly SchemaStep[], keyword: string, limit: number | string]
  | readonly [tag: 'schema-required', path: readonly SchemaStep[], ...keys: string[]]
  | readonly [tag: 'schema-merged'];

export type FactTag = ChartFact[0];
export type TaggedFact<Tag extends FactTag> = Extract<ChartFact, { readonly 0: Tag }>;
export type FactsByTag = <Tag extends FactTag>(tag: Tag) => readonly TaggedFact<Tag>[];

/** A chart's files, by path from the folder that holds Chart.yaml. Only unpacked subcharts' helpers are followed. */
export type ChartFiles = ReadonlyMap<string, Uint8Array>;

export interface ChartAnalysis {
  readonly name: string;
  readonly version: string;
  readonly appVersion?: string;
  readonly facts: readonly ChartFact[];
}

export type ValueType = 'string' | 'number' | 'bool' | 'list' | 'map';

export interface ChartKey {
  /** `*` stands for any key or index. */
  readonly path: readonly string[];
  /** Everything below it is passed on as it is. */
  readonly open: boolean;
  /** A template reads it; otherwise only values.yaml names it. */
  readonly read: boolean;
  readonly type?: ValueType;
}

/** A dependency that Helm downloads. */
export interface Subchart {
  /** It gets the values below this key. */
  readonly key: string;
  readonly name: string;
  readonly repository: string;
  /** A version or a range. */
  readonly version: string;
}

/** Any subchart. `repository` and `version` are empty when Chart.yaml gives none. */
export type Dependency = Readonly<Subchart> & {
  /** Dotted values paths. The first that holds a bool switches the subchart on or off. */
  readonly conditions: readonly string[];
  readonly tags: readonly string[];
};

export interface SchemaViolation {
  readonly path: KeyPath;
  readonly problem: 'unknown-key' | 'type' | 'enum' | 'limit' | 'missing';
  /** The types or values that are accepted. For a limit, phrases such as "at least 2". */
  readonly expected: readonly string[];
}

/** What a JSON schema accepts, as far as that is certain. */
export interface ValuesSchema {
  keys(): readonly ChartKey[];
  /** Nothing unknown is a violation. A null deletes its key, unless `keepsNull` says that there is no default to delete. */
  violations(values: Value, keepsNull?: (path: KeyPath) => boolean): SchemaViolation[];
}

/** What a chart is installed with. Any of it may be unknown. */
export interface ReleaseInputs {
  readonly name: Value;
  readonly namespace: Value;
  /** The user's effective values, without the chart's defaults. */
  readonly values: Value;
}

export interface RenderedField {
  /**
   * What the chart prints there, with its built-in entries and defaults: null when nothing, unknown or open as far as
   * that cannot be told. What comes unchanged from the user's values keeps its origin and reference.
   */
  readonly value: Value;
  /** The values paths that can feed it, in the order in which the template names them. */
  readonly sources: readonly (readonly string[])[];
}

export interface RenderedObject {
  /** Its file below templates/, without the extension. */
  readonly template: string;
  /** Undefined when that cannot be told. */
  readonly rendered: boolean | undefined;
  /** `rendered` rests on a value that is only assumed. */
  readonly assumed: boolean;
  /** The values paths that decide whether it is rendered. */
  readonly switches: readonly (readonly string[])[];
  readonly name: RenderedField;
  /** The release's, unless the template gives one. */
  readonly namespace: RenderedField;
}

export interface RenderedServiceAccount extends RenderedObject {
  readonly annotations: RenderedField;
}

export interface RenderedRole extends RenderedObject {
  readonly kind: 'Role' | 'ClusterRole';
  /** The values paths that take a list of whole rules. */
  readonly ruleSources: readonly (readonly string[])[];
}

export interface RenderedWorkload extends RenderedObject {
  readonly kind: 'Deployment' | 'DaemonSet' | 'StatefulSet';
  readonly replicas: RenderedField;
  /** `default` when the template gives none. */
  readonly serviceAccountName: RenderedField;
  readonly podLabels: RenderedField;
  readonly nodeSelector: RenderedField;
  /** The pod's `affinity.nodeAffinity`. */
  readonly nodeAffinity: RenderedField;
  readonly tolerations: RenderedField;
  readonly hostNetwork: RenderedField;
  readonly dnsPolicy: RenderedField;
  /** Whether any container is privileged; undefined when that cannot be told. */
  readonly privileged: boolean | undefined;
  readonly hostPath: boolean | undefined;
  /** The values paths that feed the containers' `env` and `envFrom`. */
  readonly envSources: readonly (readonly string[])[];
}

/** The objects that a chart's own templates can render, those that these values switch off included, but no tests. */
export interface ChartObjects {
  /** False when there may be others: a subchart's, or manifests given as values. */
  readonly complete: boolean;
  readonly serviceAccounts: readonly RenderedServiceAccount[];
  readonly roles: readonly RenderedRole[];
  readonly workloads: readonly RenderedWorkload[];
}

/** What templates find in `.Chart` and `.Capabilities`. Whatever is left out is unknown. */
export interface RenderEnvironment {
  readonly chartVersion?: string;
  readonly appVersion?: string;
  /** The Kubernetes minors that the cluster may run, such as `1.33`. An answer is known when they all agree on it. */
  readonly kubernetesMinors?: readonly string[];
  /** Whether the cluster serves `group/version` or `group/version/Kind`. */
  readonly serves?: (api: string) => boolean | undefined;
  readonly satisfiesConstraint?: (version: string, constraint: string) => boolean;
}

/** One object that a chart may render. Each part is worked out when it is first read. */
export interface ChartManifest {
  /** Its file in the chart, such as `templates/deployment.yaml` or `crds/nodepools.yaml`. */
  readonly file: string;
  /** Undefined when it cannot be told. */
  readonly kind: string | undefined;
  /** Whether these values render it; undefined when that cannot be told. */
  readonly rendered: boolean | undefined;
  /** `rendered` rests on a value that is only assumed. */
  readonly assumed: boolean;
  /** The values hold the whole object, as in `extraObjects`, and the chart only prints it. */
  readonly isGivenInValues: boolean;
  /** The values paths that decide whether it is rendered. */
  readonly switches: readonly KeyPath[];
  /** `apiVersion`, `kind` and `metadata`, which are much quicker to work out than the body. */
  readonly header: Value;
  readonly body: Value;
}

/** A subchart, with the values that it gets. */
export interface SubchartUse extends Dependency {
  /** Takes the subchart's facts, since its own defaults can switch it off. Gives a bool or an unknown. */
  isEnabled(subchart: ChartKnowledge | undefined): Value;
  readonly values: Value;
}

/** All that a chart's own templates and its crds/ folder can render. */
export interface ChartManifests {
  /** Also those that these values switch off. */
  readonly manifests: readonly ChartManifest[];
  /** False when the chart's own files may render others. */
  readonly complete: boolean;
  readonly subcharts: readonly SubchartUse[];
}

export interface BundledChart {
  readonly version: string;
  readonly appVersion?: string;
  readonly knowledge: ChartKnowledge;
}

/** A `required` or a `fail` that is certain to stop the install. */
export interface RenderFailure {
  /** `missing`: all of the paths are empty. `rejected`: the chart objects to what some of them hold. */
  readonly kind: 'missing' | 'rejected';
  readonly paths: readonly (readonly string[])[];
}

/**
 * What the place where a value is printed asks of it. The first three are Kubernetes string maps, such as annotations:
 * - `quoted-strings`: the template quotes each value, so any scalar will do.
 * - `typed-strings`: it keeps each value's type, so Kubernetes refuses a bool or a number.
 * - `bare-strings`: it prints each value without quotes, so even the string "true" becomes a bool.
 * - `list`, `map`: it is printed where Kubernetes wants one.
 * - `collection`: the template ranges over it, which fails on a string.
 */
export type ValueForm = 'quoted-strings' | 'typed-strings' | 'bare-strings' | 'list' | 'map' | 'collection';

/** What one version of a chart does with its values. */
export interface ChartKnowledge {
  /** Why no key can be called ignored: a template does not parse, or the chart passes on all its values. */
  readonly opaque?: string;
  readonly schema?: ValuesSchema;
  keys(): readonly ChartKey[];
  /**
   * True only when setting this path, or anything below it, cannot change what the chart renders. Given the user's
   * values it knows more: an unread key in a list item changes nothing if the item also has a key that is read.
   */
  hasNoEffect(path: KeyPath, values?: Value): boolean;
  /** Like `hasNoEffect`, but a key that an opaque chart only passes on with all the others does not count as read. */
  isNeverNamed(path: KeyPath, values?: Value): boolean;
  /** The keys that a template or values.yaml names in this map, also where the map is passed on whole. */
  keyNamesAt(path: KeyPath): readonly string[];
  /** Those whose values the chart's own templates do not pass on whole. */
  subcharts(): readonly Subchart[];
  /** Whether the chart passes any value to `tpl`, through which a user's string can read other keys. */
  readonly rendersUserTemplates: boolean;
  /** The default in values.yaml, where it is one that we keep. */
  defaultAt(path: KeyPath): Plain | undefined;
  /** False only when values.yaml leaves the path out, or gives it a null or an empty string or list. */
  mayHaveDefault(path: KeyPath): boolean;
  /** The keys of the built-in output that setting this path switches off: `podAntiAffinity` for `affinity`. */
  keysDisplacedBy(path: KeyPath): readonly string[];
  /** Undefined when the chart accepts several types there, or when it is not known how the value is printed. */
  formAt(path: KeyPath): ValueForm | undefined;
  /** Takes the user's effective values. Nothing that rests on an unknown or assumed value is among them. */
  renderFailures(values: Value): readonly RenderFailure[];
  objects(release: ReleaseInputs): ChartObjects;
  /** Rules use `renderInstall`, which adds subcharts and the install's options to this. */
  manifests(release: ReleaseInputs, environment: RenderEnvironment): ChartManifests;
  /** The subchart of this name that ships inside the chart, if its facts are here. */
  bundledChart(name: string): BundledChart | undefined;
  /** The values that are printed as whole objects, such as `['extraObjects', '*']`. `*` is any item of a list or map. */
  objectValuePaths(): readonly (readonly string[])[];
  /** Chart.yaml's `kubeVersion`, a constraint that Helm holds the cluster's version to. */
  kubeVersion(): string | undefined;
}
