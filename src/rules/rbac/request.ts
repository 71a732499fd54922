import { isWellFormed, looksLikeRule, ruleIn, type PolicyRule } from '../../eks/kubernetes/rbac-rules.ts';
import type { Step } from '../../findings/intent.ts';
import type { Layer } from '../../helm/values/types.ts';
import type { Span } from '../../text/span.ts';
import { inheriting, possibilitiesOf } from '../../value/access.ts';
import { FlatText } from '../../value/strings.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { decodeYaml } from '../../value/yaml.ts';

/** Rules that a release asks for in a way that grants nothing. */
export interface Request {
  readonly at: Span;
  /** All the text that asks for them. */
  readonly spans: readonly Span[];
  /** The key that holds them; undefined for a patch. */
  readonly path?: KeyPath;
  /** The role that a patch is aimed at. */
  readonly target?: { readonly kind?: string; readonly name?: string; readonly namespace?: string };
  /** Undefined unless it is certain what is asked for. */
  readonly rules?: readonly PolicyRule[];
  /** Helm's parser refuses one of the `set` entries. */
  readonly failsApply?: boolean;
  readonly removal: readonly Step[];
  /** The layers that hold them, if they are a list that a chart can take as it is. */
  readonly movable?: readonly Layer[];
}

/** The data in a string of JSON or YAML; any other value as it is. */
export function decoded(value: Value): Value {
  const isText = value.kind === 'string' || value.kind === 'partial';
  if (!isText || !/verbs/i.test(new FlatText(value).text)) return value;
  const result = decodeYaml(value, 'helm');
  return 'value' in result ? inheriting(result.value, value) : value;
}

/** The items of a list of rules, or a lone rule. */
function itemsIn(value: Value): Value[] {
  const data = decoded(value);
  return data.kind === 'list' ? data.items.map((item) => inheriting(decoded(item), data)) : [data];
}

export const holdsRules = (value: Value): boolean =>
  possibilitiesOf(value).flatMap(itemsIn).flatMap(possibilitiesOf).some(looksLikeRule);

/** Undefined unless every item is a sound rule that is known in full. */
export function rulesIn(value: Value): PolicyRule[] | undefined {
  const data = decoded(value);
  const items = itemsIn(data);
  const rules = items.flatMap((item) => ruleIn(item) ?? []).filter(isWellFormed);
  const isOpen = data.kind === 'list' && data.open;
  return !isOpen && rules.length > 0 && rules.length === items.length ? rules : undefined;
}

/** `clusterRoleRules` and `efs-csi-role` as lower-case words. */
export const wordsOf = (names: readonly (string | number | undefined)[]): string[] =>
  names
    .flatMap((name) => (typeof name === 'string' && name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g)) || [])
    .map((word) => word.toLowerCase());
