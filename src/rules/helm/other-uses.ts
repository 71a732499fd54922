// Why a key that a chart ignores may be there on purpose.
import type { Install } from '../../model/install.ts';
import type { PartLister } from '../../model/other-units.ts';
import { groupBy } from '../../util/group.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { spanKey } from '../../text/span.ts';
import { toPieces } from '../../value/strings.ts';
import type { KeyPath, StringValue, Value } from '../../value/value.ts';
import { splitIntoWords } from '../../text/similar.ts';
import type { RuleContext } from '../rule.ts';
import { listFields, type ValueField } from './fields.ts';
import type { UnusedKey } from '../../analysis/keys/unused-keys.ts';
import { isUnusedPath, getReleaseContracts } from '../../analysis/keys/subchart-contracts.ts';

const listFieldsDeep = (value: Value, path: KeyPath): ValueField[] =>
  listFields(value, path).flatMap((field) => [field, ...listFieldsDeep(field.entry.value, field.path)]);

const keyOriginId = ({ origin, value }: StringValue): string | undefined => origin && `${spanKey(origin)} ${value}`;

const listUses = (install: Install): (ValueField & { install: Install })[] =>
  install.values.layers.flatMap(({ tree }) => listFieldsDeep(tree, []).map((field) => ({ ...field, install })));

const usesByKey = memoizeWeak(({ model }: RuleContext) =>
  groupBy(model.installs.flatMap(listUses), ({ entry }) => keyOriginId(entry.key)),
);

const listGitOpsUses: PartLister<ValueField & { install: Install }> = (model) =>
  (model.definesClusters ? [] : model.installs.flatMap(listUses)).flatMap((use) => {
    const id = keyOriginId(use.entry.key);
    return id === undefined ? [] : [[id, use] as const];
  });

/** Another GitOps release that is given the same typed key has a chart, or a version of the chart, that reads it. */
export function isReadByOtherRelease({ key }: UnusedKey, own: Install, context: RuleContext): boolean {
  const id = keyOriginId(key);
  if (id === undefined || context.model.definesClusters) return false;
  const elsewhere = context.otherUnits.findAll(listGitOpsUses, id).map(({ part }) => part);
  return [...(usesByKey(context).get(id) ?? []), ...elsewhere].some(({ install, path }) => {
    if (install === own || install.kind !== 'helm') return false;
    const contracts = getReleaseContracts(install, context.catalog);
    return contracts ? contracts.at(path).pinned && !isUnusedPath(path, contracts) : install.name !== own.name;
  });
}

/** The same typed key also reaches an install, or a section, that may read it. */
export function isReadElsewhere({ key }: UnusedKey, context: RuleContext): boolean {
  const mayRead = (install: Install, path: KeyPath): boolean => {
    const contracts = install.kind === 'helm' && getReleaseContracts(install, context.catalog);
    return !contracts || !isUnusedPath(path, contracts);
  };
  const uses = key.origin && usesByKey(context).get(keyOriginId(key));
  return uses?.some(({ install, path }) => mayRead(install, path)) ?? false;
}

/** Whether the same typed key also goes to another chart, as in an ApplicationSet's template. */
export const isGivenToOtherChart = ({ key }: UnusedKey, own: Install, context: RuleContext): boolean =>
  key.origin !== undefined &&
  (usesByKey(context).get(keyOriginId(key)) ?? []).some(({ install }) => install.name !== own.name);

const CLOCK_OR_HASH = /time|date|uuid|md5|sha\d/;
const TRIGGER_WORDS = new Set(['checksum', 'hash', 'trigger']);

/**
 * Whether the value is there for Terraform's sake: a changing value forces an upgrade, and a reference to another
 * release orders the two.
 */
export function isUpgradeTrigger({ path, value }: UnusedKey): boolean {
  const isComputed = toPieces(value).some(
    (piece) => 'hole' in piece && piece.hole.kind === 'unknown' && CLOCK_OR_HASH.test(piece.hole.resultOf ?? ''),
  );
  const waitsForRelease = /(?:^|\.)helm_release\./.test(value.reference?.address ?? '');
  return isComputed || waitsForRelease || splitIntoWords(String(path.at(-1))).some((word) => TRIGGER_WORDS.has(word));
}
