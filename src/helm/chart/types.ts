import type { KeyPath, Plain, Value } from '../../value/value.ts';

/** One statement about a chart version, tagged by its first item. The catalog stores each once, with its versions. */
export type Fact = readonly [tag: string, ...details: Plain[]];

/** A chart's files, by path from the folder that holds Chart.yaml. Only unpacked subcharts' helpers are followed. */
export type ChartFiles = ReadonlyMap<string, Uint8Array>;

export interface ChartAnalysis {
  readonly name: string;
  readonly version: string;
  readonly appVersion?: string;
  readonly facts: readonly Fact[];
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

export interface SchemaViolation {
  readonly path: KeyPath;
  readonly problem: 'unknown-key' | 'type' | 'enum' | 'missing';
  /** The types or values that are accepted. */
  readonly expected: readonly string[];
}

/** What a JSON schema accepts, as far as that is certain. */
export interface ValuesSchema {
  keys(): readonly ChartKey[];
  /** Nothing unknown is a violation. */
  violations(values: Value): SchemaViolation[];
}

/** What one version of a chart does with its values. */
export interface ChartKnowledge {
  /** Why no key can be called ignored: a template does not parse, or the chart passes on all its values. */
  readonly opaque?: string;
  readonly schema?: ValuesSchema;
  keys(): readonly ChartKey[];
  /**
   * True only when setting this path, or anything below it, cannot change what the chart renders. Given the user's
   * values it knows more: a stray key in a list item changes nothing if the item also has a key that is read.
   */
  ignores(path: KeyPath, values?: Value): boolean;
  /** Whether the chart passes any value to `tpl`, through which a user's string can read other keys. */
  readonly rendersUserTemplates: boolean;
  /** The default in values.yaml, where it is one that we keep. */
  defaultAt(path: KeyPath): Plain | undefined;
  /** The keys of the built-in output that setting this path switches off: `podAntiAffinity` for `affinity`. */
  displacedBy(path: KeyPath): readonly string[];
}
