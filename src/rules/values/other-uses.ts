// Why a key that a chart ignores may be there on purpose.
import type { Install } from '../../eks/model.ts';
import { groupBy } from '../../text/group.ts';
import { perObject } from '../../text/once.ts';
import { spanKey } from '../../text/span.ts';
import { piecesOf } from '../../value/strings.ts';
import type { KeyPath, StringValue, Value } from '../../value/value.ts';
import { wordsOf } from '../common/similar.ts';
import type { RuleContext } from '../rule.ts';
import { fieldsOf, type Field } from './fields.ts';
import type { Stray } from './strays.ts';
import { isRefused, readersOf } from './subchart-reader.ts';

const allFields = (value: Value, path: KeyPath): Field[] =>
  fieldsOf(value, path).flatMap((field) => [field, ...allFields(field.entry.value, field.path)]);

const typedAs = ({ origin, value }: StringValue): string | undefined => origin && `${spanKey(origin)} ${value}`;

const usesByKey = perObject(({ model }: RuleContext) =>
  groupBy(
    model.installs.flatMap((install) =>
      install.values.layers.flatMap(({ tree }) => allFields(tree, []).map((field) => ({ ...field, install }))),
    ),
    ({ entry }) => typedAs(entry.key),
  ),
);

/** The same typed key also reaches an install, or a section, that may read it. */
export function isReadElsewhere({ key }: Stray, context: RuleContext): boolean {
  const mayRead = (install: Install, path: KeyPath): boolean => {
    const readers = install.kind === 'helm' && readersOf(install, context.catalog);
    return !readers || !isRefused(path, readers);
  };
  const uses = key.origin && usesByKey(context).get(typedAs(key));
  return uses?.some(({ install, path }) => mayRead(install, path)) ?? false;
}

const CLOCK_OR_HASH = /time|date|uuid|md5|sha\d/;
const TRIGGER_WORDS = new Set(['checksum', 'hash', 'trigger']);

/** A value also steers Terraform: one that changes forces an upgrade, and another release's orders the two. */
export function isTrigger({ path, value }: Stray): boolean {
  const isComputed = piecesOf(value).some(
    (piece) => 'hole' in piece && piece.hole.kind === 'unknown' && CLOCK_OR_HASH.test(piece.hole.resultOf ?? ''),
  );
  const waitsForRelease = /(?:^|\.)helm_release\./.test(value.reference?.address ?? '');
  return isComputed || waitsForRelease || wordsOf(String(path.at(-1))).some((word) => TRIGGER_WORDS.has(word));
}
