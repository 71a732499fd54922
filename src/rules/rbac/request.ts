import {
  isWellFormedRule,
  looksLikeRule,
  readPolicyRule,
  type PolicyRule,
} from '../../sources/terraform/kubernetes/rbac-rules.ts';
import type { FixStep } from '../../findings/intent.ts';
import type { ValuesLayer } from '../../helm/values/types.ts';
import type { Span } from '../../text/span.ts';
import { inheritMarks, possibleValues } from '../../value/access.ts';
import { FlatText } from '../../value/strings.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { decodeYaml } from '../../value/yaml.ts';

/** Rules that a release asks for in a way that grants nothing. */
export interface RbacRequest {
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
  readonly removal: readonly FixStep[];
  /** The layers that hold them, if they are a list that a chart can take as it is. */
  readonly movable?: readonly ValuesLayer[];
}

/** The data in a string of JSON or YAML; any other value as it is. */
export function decodeIfRulesText(value: Value): Value {
  const isText = value.kind === 'string' || value.kind === 'partial';
  if (!isText || !/verbs/i.test(new FlatText(value).text)) return value;
  const result = decodeYaml(value, 'helm');
  return 'value' in result ? inheritMarks(result.value, value) : value;
}

/** The items of a list of rules, or a lone rule. */
function listRuleItems(value: Value): Value[] {
  const data = decodeIfRulesText(value);
  return data.kind === 'list' ? data.items.map((item) => inheritMarks(decodeIfRulesText(item), data)) : [data];
}

export const holdsRules = (value: Value): boolean =>
  possibleValues(value).flatMap(listRuleItems).flatMap(possibleValues).some(looksLikeRule);

/** Undefined unless every item is a sound rule that is known in full. */
export function readRuleList(value: Value): PolicyRule[] | undefined {
  const data = decodeIfRulesText(value);
  const items = listRuleItems(data);
  const rules = items.flatMap((item) => readPolicyRule(item) ?? []).filter(isWellFormedRule);
  const isOpen = data.kind === 'list' && data.open;
  return !isOpen && rules.length > 0 && rules.length === items.length ? rules : undefined;
}

/** `clusterRoleRules` and `efs-csi-role` as lower-case words. */
export const splitNamesIntoWords = (names: readonly (string | number | undefined)[]): string[] =>
  names
    .flatMap((name) => (typeof name === 'string' && name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g)) || [])
    .map((word) => word.toLowerCase());
