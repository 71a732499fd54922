import type { Plain } from '../../value/value.ts';

/** A CEL expression that must hold. Only the rules that we write for Kubernetes' own kinds have a message. */
export interface ValidationRule {
  readonly rule: string;
  readonly message?: string;
}

/** Which fields of an object may be given together. These are OpenAPI's keywords, with only `required` as a leaf. */
export interface PresenceRule {
  readonly required?: readonly string[];
  readonly allOf?: readonly PresenceRule[];
  readonly anyOf?: readonly PresenceRule[];
  readonly oneOf?: readonly PresenceRule[];
  readonly not?: PresenceRule;
}

/** What the API server checks of one value. `Child` is a position in a table when stored, and a schema when loaded. */
export interface SchemaNode<Child> {
  /** Without a type, any value passes. */
  readonly type?: 'object' | 'array' | 'string' | 'integer' | 'number' | 'boolean' | 'int-or-string' | 'quantity';
  readonly fields?: Readonly<Record<string, Child>>;
  /** The schema of each value of a map whose keys the user chooses. */
  readonly values?: Child;
  readonly items?: Child;
  /** Fields that are not listed are kept, and not checked. */
  readonly open?: boolean;
  readonly required?: readonly string[];
  readonly presence?: PresenceRule;
  readonly nullable?: boolean;
  readonly default?: Plain;
  readonly enum?: readonly Plain[];
  readonly pattern?: string;
  /** Bounds on a number, on the length of a string or a list, or on the number of an object's fields. */
  readonly min?: number;
  readonly max?: number;
  /** No two items may agree in all of these fields. With no fields, no two items may be equal. */
  readonly uniqueBy?: readonly string[];
  readonly rules?: readonly ValidationRule[];
}

export interface Schema extends SchemaNode<Schema> {}

/** Each entry holds from its version until the next entry. Null, and the time before the first entry, mean "absent". */
export type History = readonly (readonly [since: string, value: number | null])[];

export interface StoredApiSource {
  /** Oldest first. */
  readonly versions: readonly string[];
  /** The position of the schema in `schemas` while the kind is served. The keys are like `apps/v1/Deployment`. */
  readonly kinds: Readonly<Record<string, History>>;
  /** The size of each kind's CRD in bytes, as compact JSON. */
  readonly crdSizes?: Readonly<Record<string, History>>;
  /** The API version that takes over from one that was removed, by the keys of `kinds`. */
  readonly replacements?: Readonly<Record<string, string>>;
}

/** catalog/apis/GROUP.json. All of Kubernetes' own groups share kubernetes.json, since they share most types. */
export interface ApiFile {
  /** By the id of the chart or project that defines the kinds. */
  readonly sources: Readonly<Record<string, StoredApiSource>>;
  /** Each distinct subtree once. */
  readonly schemas: readonly SchemaNode<number>[];
}

/** catalog/apis/index.json */
export interface ApiIndexFile {
  readonly builtInGroups: readonly string[];
  readonly customGroups: readonly string[];
}

/** The names of an object's fields, each with the names inside its value or its items, or with null. */
export interface FieldNames {
  readonly [name: string]: FieldNames | null;
}

/** The name of Kubernetes' own file, and its id as a source. */
export const KUBERNETES = 'kubernetes';

/** The file of `FieldNames` for the parts of the Kubernetes API that charts take as values. */
export const VALUE_SECTIONS = 'value-sections';
