// Reads a trust policy from `aws_iam_policy_document`, `jsonencode`, JSON text or a template.
import type { Configuration } from '../../../terraform/types.ts';
import type { Span } from '../../../text/span.ts';
import { inheritMarks, possibleValues, string, textOf, unknown, valueAt } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import { decodeYaml } from '../../../value/yaml.ts';
import { listItems, NOT_GIVEN, unlessNull } from '../../../value/collections.ts';
import { isSameText, mayMatch } from '../../../value/matching.ts';
import { blockSettings, type Settings } from '../settings.ts';
import type { PolicyCondition, Principal, PolicyStatement, TrustPolicy } from '../../../model/identity.ts';

export const UNREADABLE = unknown('it cannot be read in full');
const UNREADABLE_TRUST: TrustPolicy = { statements: [], open: true, assumed: false };
export const ALLOW = string('Allow');
const AUDIENCE = 'sts.amazonaws.com';
const UNKNOWN_PRINCIPAL: Principal = { type: UNREADABLE, identifiers: [UNREADABLE] };
/** Policy documents that include each other can multiply. Past this many, the rest of a policy is unknown. */
export const MAX_DOCUMENTS = 100;

export const mergeTrustPolicies = (trusts: readonly TrustPolicy[]): TrustPolicy => ({
  statements: trusts.flatMap(({ statements }) => statements),
  open: trusts.some(({ open }) => open),
  assumed: trusts.some(({ assumed }) => assumed),
});

/** IAM takes one item or a list of them. */
export function toValueList(given: Value | undefined): Value[] {
  return (given ? possibleValues(given) : []).flatMap((branch) => {
    if (branch.kind !== 'list') return unlessNull(branch) ?? [];
    const { items, hidden, assumed } = listItems(branch);
    // A list that is empty only by default is one that the caller is meant to fill.
    return hidden || (assumed && items.length === 0) ? [...items, UNREADABLE] : items;
  });
}

/** The entries of a map, those whose key is only partly known included. */
function listKeyValuePairs(map: Value): { key: Value; value: Value }[] {
  if (map.kind !== 'map') return [];
  const pairs = [...map.entries.values(), ...(map.unkeyed ?? [])];
  return pairs.map(({ key, value }) => ({ key, value: inheritMarks(value, map) }));
}

const isFullyKnownMap = (map: Value): boolean => map.kind === 'map' && !map.open;

function readJsonPrincipals(principal: Value | undefined): Principal[] {
  if (!principal || !isFullyKnownMap(principal)) return [UNKNOWN_PRINCIPAL];
  return listKeyValuePairs(principal).map(({ key, value }) => ({ type: key, identifiers: toValueList(value) }));
}

export function readJsonStatement(statement: Value, fallback: Span): PolicyStatement {
  const at = statement.origin ?? fallback;
  const member = (name: string): Value | undefined => unlessNull(valueAt(statement, [name]));
  const block = member('Condition');
  const tests = block ? listKeyValuePairs(block) : [];
  const conditions = tests.flatMap(({ key: test, value: keys }) =>
    listKeyValuePairs(keys).map(({ key, value }): PolicyCondition => ({
      at: key.origin ?? at,
      test,
      key,
      values: toValueList(value),
      conditional: keys.conditional || key.conditional || (value.conditional && !statement.conditional),
    })),
  );
  const hidesKeys = (keys: Value): boolean => keys.kind !== 'map' || (keys.open === true && !keys.unkeyed);
  return {
    at,
    effect: member('Effect') ?? UNREADABLE,
    actions: toValueList(member('Action') ?? UNREADABLE),
    principals: readJsonPrincipals(member('Principal')),
    conditions,
    mayNotApply:
      statement.conditional || (block && !isFullyKnownMap(block)) || tests.some(({ value }) => hidesKeys(value)),
  };
}

function readJsonTrustPolicy(text: Value, at: Span): TrustPolicy {
  const decoded = decodeYaml(text, 'json');
  const statements = 'value' in decoded ? valueAt(decoded.value, ['Statement']) : undefined;
  if (!statements) return UNREADABLE_TRUST;
  return {
    statements: toValueList(statements).map((statement) => readJsonStatement(statement, at)),
    open: false,
    assumed: statements.assumed === true,
  };
}

/** A `statement` block, or an object of the same shape in a module's input. */
export function readStatementBlock(statement: Settings): PolicyStatement {
  const principals = statement.nested('principals');
  const conditions = statement.nested('condition');
  const seen = principals.items.map((principal) => ({
    type: principal.get('type') ?? UNREADABLE,
    identifiers: toValueList(principal.get('identifiers')),
  }));
  return {
    at: statement.at,
    effect: statement.get('effect') ?? ALLOW,
    actions: toValueList(statement.get('actions') ?? UNREADABLE),
    principals: principals.hidden || seen.length === 0 ? [UNKNOWN_PRINCIPAL] : seen,
    conditions: mergeConditions(conditions.items),
    mayNotApply: statement.conditional || conditions.hidden !== undefined,
  };
}

/** The provider makes one condition of blocks with the same test and variable, which admits the values of any. */
function mergeConditions(blocks: readonly Settings[]): PolicyCondition[] {
  const conditions = blocks.map((block): PolicyCondition => ({
    at: block.at,
    test: block.get('test') ?? NOT_GIVEN,
    key: block.get('variable') ?? NOT_GIVEN,
    values: toValueList(block.get('values')),
    conditional: block.conditional,
  }));
  const isAudience = ({ values }: PolicyCondition): boolean => values.every((value) => textOf(value) === AUDIENCE);
  const mayBeOne = (a: PolicyCondition, b: PolicyCondition): boolean =>
    mayMatch(a.test, b.test) && mayMatch(a.key, b.key) && (isSameText(a.key, b.key) || isAudience(a) === isAudience(b));
  return conditions.map((condition) => ({
    ...condition,
    values: conditions.filter((other) => mayBeOne(condition, other)).flatMap(({ values }) => values),
  }));
}

/** With what `source_policy_documents` and `override_policy_documents` add. */
export function mergePolicyDocuments(
  own: TrustPolicy,
  documents: { readonly sources?: Value; readonly overrides?: Value },
  read: (document: Value) => TrustPolicy,
): TrustPolicy {
  const overrides = toValueList(documents.overrides);
  const all = mergeTrustPolicies([own, ...[...toValueList(documents.sources), ...overrides].map(read)]);
  // A statement may be replaced by one with the same `sid`: it can then admit no more than it does here.
  const mayBeReplaced = overrides.length > 0 || documents.sources !== undefined;
  return mayBeReplaced ? { ...all, statements: all.statements.map((each) => ({ ...each, mayNotApply: true })) } : all;
}

function readPolicyDocument(document: Settings, read: (document: Value) => TrustPolicy): TrustPolicy {
  const { items, hidden, assumed } = document.nested('statement');
  const own = { statements: items.map(readStatementBlock), open: hidden !== undefined, assumed };
  const sources = document.get('source_policy_documents') ?? document.get('source_json');
  const overrides = document.get('override_policy_documents') ?? document.get('override_json');
  return mergePolicyDocuments(own, { sources, overrides }, read);
}

/** `at` stands in for the places that a computed policy lacks. */
export function readTrustPolicy(
  policy: Value,
  at: Span,
  configuration: Configuration,
  budget = { documents: MAX_DOCUMENTS },
): TrustPolicy {
  const branches = possibleValues(policy).map((branch) => {
    if (branch.kind === 'string' || branch.kind === 'partial') return readJsonTrustPolicy(branch, at);
    const source = branch.reference && configuration.instanceAt(branch.reference.address);
    if (!source || !('type' in source) || source.type !== 'aws_iam_policy_document' || budget.documents-- <= 0) {
      return UNREADABLE_TRUST;
    }
    return readPolicyDocument(blockSettings(source), (inner) => readTrustPolicy(inner, at, configuration, budget));
  });
  const { statements, open, assumed } = mergeTrustPolicies(branches);
  return {
    statements: branches.length > 1 ? statements.map((each) => ({ ...each, mayNotApply: true })) : statements,
    open,
    assumed: assumed || (policy.kind === 'unknown' && policy.assumed === true),
  };
}
