import type { Span } from '../../text/span.ts';
import type { MapValue, Value } from '../../value/value.ts';

export type SetChannel = 'set' | 'set_list' | 'set_sensitive' | 'set_wo';

export interface SetEntry {
  readonly channel: SetChannel;
  readonly name: Value;
  readonly value: Value;
  readonly type?: Value;
  /** The block or object that holds the name and the value. */
  readonly span: Span;
  /** It comes from a list that an expression puts together, and not from one that is written out. */
  readonly isComputed?: boolean;
}

/**
 * What one values document or one `set` entry contributes. Each key of the tree has the origin at which it was typed:
 * for a `set`, that segment of the name.
 */
export type ValuesLayer = {
  readonly tree: MapValue;
  /** Added by a module from outside the repository: there is nothing to report or edit. */
  readonly injected?: boolean;
  /** It may not be applied: it stands in one branch of an unknown condition. */
  readonly conditional?: boolean;
} & ({ readonly kind: 'document'; readonly source: Value } | { readonly kind: 'set'; readonly entry: SetEntry });

/** A release's Helm values, or a managed add-on's `configuration_values`. */
export interface InstallValues {
  /** Lowest precedence first. */
  readonly layers: readonly ValuesLayer[];
  /** The user's values documents as text, in every branch of an unknown condition, those that are unknown or do not parse included. */
  readonly documents?: readonly Value[];
  /** The values.yaml of a local chart that wraps others. Only its sections for those are among `layers`. */
  readonly wrapperFile?: Value;
  /** Every entry, those that do not parse included. */
  readonly sets: readonly SetEntry[];
  /** The layers merged, without the chart's defaults. Open or unknown wherever something out of view could reach. */
  readonly effective: MapValue;
  /** Why some of the values cannot be seen; empty when every key is in view. */
  readonly gaps: readonly string[];
  /** Why there may be a layer that is not among `layers`, and so may set any key. Undefined when all are listed. */
  readonly unreadLayer?: string;
}
