import type { Install } from '../model/install.ts';
import type { Manifest } from '../model/objects.ts';
import type { ValuesLayer } from '../helm/values/types.ts';
import type { Span } from '../text/span.ts';
import type { KeyPath, Plain, StringValue, Value } from '../value/value.ts';

/**
 * What to write: data, which is quoted and escaped for its place, or an HCL expression, which must be valid in the
 * module that it is written into. Inside YAML text an expression is taken to be a string.
 */
export type ValueToWrite = { readonly data: Plain } | { readonly expression: string };

/**
 * Edits a Kubernetes object where its fields were typed. Paths are from the top of its body. The problem must have the
 * manifest's address. A step that would recreate the object, or edit a chart's template, is declined.
 */
export type FieldStep = { readonly manifest: Manifest } & (
  | { readonly kind: 'move-field'; readonly from: KeyPath; readonly to: KeyPath }
  | { readonly kind: 'remove-field'; readonly path: KeyPath }
  | { readonly kind: 'add-field' | 'replace-field'; readonly path: KeyPath; readonly value: ValueToWrite }
);

export const isFieldStep = (step: FixStep): step is FieldStep => 'manifest' in step;

export interface NewBlock {
  /** Lines to put above it, without `#`. */
  readonly comment?: readonly string[];
  readonly type: string;
  readonly labels?: readonly string[];
  /** In order. A blank line separates blocks from what is around them. */
  readonly body: readonly (NewBlock | { readonly name: string; readonly value: ValueToWrite })[];
}

/** Settings that one version of a provider takes as a nested block, and another as an attribute. */
export interface NestedSetting {
  readonly block: string;
  readonly attribute: string;
  /** For a block that may be repeated, which is a list as an attribute: the names inside each. */
  readonly fields?: { readonly required: readonly string[]; readonly optional: readonly string[] };
  /** The repeated blocks form a set, which cannot be indexed as the list can. */
  readonly unordered?: boolean;
  /** The provider computes it, so it is never written, but `ignore_changes` may name it. */
  readonly computed?: boolean;
  readonly inner?: readonly NestedSetting[];
}

/** One change, said without syntax. `block` is a block's span; `member`, an attribute's, object item's or nested block's. */
export type FixStep =
  | FieldStep
  /** Adds a reference to the `depends_on` of a resource. */
  | { readonly kind: 'add-dependency'; readonly block: Span; readonly reference: string }
  | { readonly kind: 'move-value'; readonly layer: ValuesLayer; readonly from: KeyPath; readonly to: KeyPath }
  | { readonly kind: 'remove-value'; readonly layer: ValuesLayer; readonly path: KeyPath }
  | { readonly kind: 'add-value'; readonly install: Install; readonly path: KeyPath; readonly value: ValueToWrite }
  /** Rewrites a value where it was typed, in HCL, a var file or YAML. Nothing is escaped for `set`. */
  | { readonly kind: 'replace-value'; readonly old: Value; readonly value: ValueToWrite }
  /** Rewrites the characters from `start` to `end` of a string. A hole counts as one character. */
  | {
      readonly kind: 'replace-text';
      readonly old: Value;
      readonly start: number;
      readonly end: number;
      readonly text: string;
    }
  /** Adds or replaces an attribute of the block, or an item of the object, at that span. */
  | {
      readonly kind: 'set-attribute';
      readonly block: Span;
      readonly name: string;
      readonly value: ValueToWrite;
      /** It changes one Helm value and nothing else, so that it can be proved together with others. */
      readonly changesOneValue?: boolean;
    }
  /** Gives the value of a map's key another type, where the two are typed. */
  | { readonly kind: 'convert-value'; readonly key: StringValue; readonly to: 'string' | 'number' | 'bool' }
  /** Changes the last name of the reference that the value was read through. */
  | { readonly kind: 'rename-reference'; readonly old: Value; readonly name: string }
  /** Gives the value of the attribute or item whose name stands at that span under each of these names instead. */
  | { readonly kind: 'split-member'; readonly name: Span; readonly names: readonly [string, ...string[]] }
  | {
      readonly kind: 'convert-nestings';
      readonly block: Span;
      readonly to: 'attributes' | 'blocks';
      readonly nestings: readonly NestedSetting[];
    }
  | { readonly kind: 'rename-member'; readonly member: Span; readonly name: string }
  | { readonly kind: 'remove-member'; readonly member: Span }
  | { readonly kind: 'add-nested-block'; readonly block: Span; readonly nested: NewBlock }
  | { readonly kind: 'replace-block'; readonly block: Span; readonly blocks: readonly NewBlock[] }
  /** Only if nothing in its module's folder refers to the resource. */
  | {
      readonly kind: 'replace-resource';
      readonly block: Span;
      readonly folder: string;
      readonly blocks: readonly NewBlock[];
    }
  /** These two take an attribute that holds a list in brackets, and keep its comments. */
  | { readonly kind: 'add-items'; readonly member: Span; readonly items: readonly ValueToWrite[] }
  | { readonly kind: 'replace-list'; readonly member: Span; readonly value: ValueToWrite }
  /** Adds data to a list in brackets, in HCL or JSON, after the item that was typed at that span. */
  | { readonly kind: 'insert-items'; readonly after: Span; readonly data: readonly Plain[] }
  | { readonly kind: 'insert-blocks'; readonly after: Span; readonly blocks: readonly NewBlock[] }
  /** The same, for blocks that take over from what the fix removes: its comments go above them. */
  | { readonly kind: 'insert-successors'; readonly after: Span; readonly blocks: readonly NewBlock[] }
  /** Creates the file if need be. */
  | { readonly kind: 'append-blocks'; readonly file: string; readonly blocks: readonly NewBlock[] };

export type FixStepOfKind<Kind extends FixStep['kind']> = Extract<FixStep, { kind: Kind }>;

/** A fix as a rule asks for it: all of its steps, or none. */
export interface Intent {
  readonly title: string;
  /** What will change in the cluster. */
  readonly effect: string;
  readonly steps: readonly FixStep[];
  /** The edit is right whatever this value is, as a conversion of its type is, so the proof need not vary it. */
  readonly holdsForAny?: Value;
  /** It adopts CoreDNS, so `follow-up: imports` carries it. */
  readonly imports?: boolean;
}
