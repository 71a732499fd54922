// Reads a trust policy from `aws_iam_policy_document`, `jsonencode`, JSON text or a template.
import type { Configuration } from '../../terraform/types.ts';
import type { Span } from '../../text/span.ts';
import { inheriting, possibilitiesOf, string, textOf, unknown, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { decodeYaml } from '../../value/yaml.ts';
import { itemsOf, NOT_GIVEN, unlessNull } from '../collections.ts';
import { isSame, mayMatch } from '../matching.ts';
import { blockSettings, type Settings } from '../settings.ts';
import type { Condition, Principal, Statement, Trust } from './types.ts';

export const UNSEEN = unknown('it cannot be read in full');
const UNSEEN_TRUST: Trust = { statements: [], open: true, assumed: false };
export const ALLOW = string('Allow');
const AUDIENCE = 'sts.amazonaws.com';
const ANYBODY: Principal = { type: UNSEEN, identifiers: [UNSEEN] };
/** Documents that take each other in, in a cycle, end here. */
/** Policy documents that include each other can multiply. Past this many, the rest of a policy is unknown. */
const MOST_DOCUMENTS = 100;

export const joinTrusts = (trusts: readonly Trust[]): Trust => ({
  statements: trusts.flatMap(({ statements }) => statements),
  open: trusts.some(({ open }) => open),
  assumed: trusts.some(({ assumed }) => assumed),
});

/** IAM takes one item or a list of them. */
export function oneOrMany(given: Value | undefined): Value[] {
  return (given ? possibilitiesOf(given) : []).flatMap((branch) => {
    if (branch.kind !== 'list') return unlessNull(branch) ?? [];
    const { items, hidden, assumed } = itemsOf(branch);
    // A list that is empty only by default is one that the caller is meant to fill.
    return hidden || (assumed && items.length === 0) ? [...items, UNSEEN] : items;
  });
}

/** The entries of a map, those whose key is only partly known included. */
function pairsOf(map: Value): { key: Value; value: Value }[] {
  if (map.kind !== 'map') return [];
  const pairs = [...map.entries.values(), ...(map.unkeyed ?? [])];
  return pairs.map(({ key, value }) => ({ key, value: inheriting(value, map) }));
}

const isWhole = (map: Value): boolean => map.kind === 'map' && !map.open;

function jsonPrincipals(principal: Value | undefined): Principal[] {
  if (!principal || !isWhole(principal)) return [ANYBODY];
  return pairsOf(principal).map(({ key, value }) => ({ type: key, identifiers: oneOrMany(value) }));
}

function jsonStatement(statement: Value, fallback: Span): Statement {
  const at = statement.origin ?? fallback;
  const member = (name: string): Value | undefined => unlessNull(valueAt(statement, [name]));
  const block = member('Condition');
  const tests = block ? pairsOf(block) : [];
  const conditions = tests.flatMap(({ key: test, value: keys }) =>
    pairsOf(keys).map(({ key, value }): Condition => ({
      at: key.origin ?? at,
      test,
      key,
      values: oneOrMany(value),
      conditional: keys.conditional || key.conditional || (value.conditional && !statement.conditional),
    })),
  );
  const hidesKeys = (keys: Value): boolean => keys.kind !== 'map' || (keys.open === true && !keys.unkeyed);
  return {
    at,
    effect: member('Effect') ?? UNSEEN,
    actions: oneOrMany(member('Action') ?? UNSEEN),
    principals: jsonPrincipals(member('Principal')),
    conditions,
    doubtful: statement.conditional || (block && !isWhole(block)) || tests.some(({ value }) => hidesKeys(value)),
  };
}

function jsonTrust(text: Value, at: Span): Trust {
  const decoded = decodeYaml(text, 'json');
  const statements = 'value' in decoded ? valueAt(decoded.value, ['Statement']) : undefined;
  if (!statements) return UNSEEN_TRUST;
  return {
    statements: oneOrMany(statements).map((statement) => jsonStatement(statement, at)),
    open: false,
    assumed: statements.assumed === true,
  };
}

/** A `statement` block, or an object of the same shape in a module's input. */
export function writtenStatement(statement: Settings): Statement {
  const principals = statement.nested('principals');
  const conditions = statement.nested('condition');
  const seen = principals.items.map((principal) => ({
    type: principal.get('type') ?? UNSEEN,
    identifiers: oneOrMany(principal.get('identifiers')),
  }));
  return {
    at: statement.at,
    effect: statement.get('effect') ?? ALLOW,
    actions: oneOrMany(statement.get('actions') ?? UNSEEN),
    principals: principals.hidden || seen.length === 0 ? [ANYBODY] : seen,
    conditions: mergedConditions(conditions.items),
    doubtful: statement.conditional || conditions.hidden !== undefined,
  };
}

/** The provider makes one condition of blocks with the same test and variable, which admits the values of any. */
function mergedConditions(blocks: readonly Settings[]): Condition[] {
  const conditions = blocks.map((block): Condition => ({
    at: block.at,
    test: block.get('test') ?? NOT_GIVEN,
    key: block.get('variable') ?? NOT_GIVEN,
    values: oneOrMany(block.get('values')),
    conditional: block.conditional,
  }));
  const isAudience = ({ values }: Condition): boolean => values.every((value) => textOf(value) === AUDIENCE);
  const mayBeOne = (a: Condition, b: Condition): boolean =>
    mayMatch(a.test, b.test) && mayMatch(a.key, b.key) && (isSame(a.key, b.key) || isAudience(a) === isAudience(b));
  return conditions.map((condition) => ({
    ...condition,
    values: conditions.filter((other) => mayBeOne(condition, other)).flatMap(({ values }) => values),
  }));
}

/** With what `source_policy_documents` and `override_policy_documents` add. */
export function withDocuments(
  own: Trust,
  documents: { readonly sources?: Value; readonly overrides?: Value },
  read: (document: Value) => Trust,
): Trust {
  const overrides = oneOrMany(documents.overrides);
  const all = joinTrusts([own, ...[...oneOrMany(documents.sources), ...overrides].map(read)]);
  // A statement may be replaced by one with the same `sid`: it can then admit no more than it does here.
  const mayBeReplaced = overrides.length > 0 || documents.sources !== undefined;
  return mayBeReplaced ? { ...all, statements: all.statements.map((each) => ({ ...each, doubtful: true })) } : all;
}

function documentTrust(document: Settings, read: (document: Value) => Trust): Trust {
  const { items, hidden, assumed } = document.nested('statement');
  const own = { statements: items.map(writtenStatement), open: hidden !== undefined, assumed };
  const sources = document.get('source_policy_documents') ?? document.get('source_json');
  const overrides = document.get('override_policy_documents') ?? document.get('override_json');
  return withDocuments(own, { sources, overrides }, read);
}

/** `at` stands in for the places that a computed policy lacks. */
export function readTrust(
  policy: Value,
  at: Span,
  configuration: Configuration,
  budget = { documents: MOST_DOCUMENTS },
): Trust {
  const branches = possibilitiesOf(policy).map((branch) => {
    if (branch.kind === 'string' || branch.kind === 'partial') return jsonTrust(branch, at);
    const source = branch.reference && configuration.instanceAt(branch.reference.address);
    if (!source || !('type' in source) || source.type !== 'aws_iam_policy_document' || budget.documents-- <= 0) {
      return UNSEEN_TRUST;
    }
    return documentTrust(blockSettings(source), (inner) => readTrust(inner, at, configuration, budget));
  });
  const { statements, open, assumed } = joinTrusts(branches);
  return {
    statements: branches.length > 1 ? statements.map((each) => ({ ...each, doubtful: true })) : statements,
    open,
    assumed: assumed || (policy.kind === 'unknown' && policy.assumed === true),
  };
}
