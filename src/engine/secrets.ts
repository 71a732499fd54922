import { groupBy } from '../util/group.ts';
import { contains, spanKey, type Span } from '../text/span.ts';
import type { Value } from '../value/value.ts';
import type { RepositoryAnalysis, UnitAnalysis } from './analyse.ts';

/** Where the sensitive values of these units are typed. */
export function findSecretSpans({ project }: RepositoryAnalysis, units: readonly UnitAnalysis[]): Span[] {
  const hidden = units
    .flatMap(({ model }) => model().installs)
    .flatMap((install) => [...install.values.sets, ...(install.kind === 'helm' ? install.unsentSets : [])])
    .filter(({ channel }) => channel === 'set_sensitive' || channel === 'set_wo')
    .flatMap(({ value }) => collectOrigins(value));
  return [...new Map([...project.secrets(), ...hidden].map((span) => [spanKey(span), span])).values()];
}

function collectOrigins(value: Value): Span[] {
  const own = value.origin ? [value.origin] : [];
  if (value.kind === 'unknown') return (value.candidates ?? []).flatMap(collectOrigins);
  if (value.kind !== 'string' && value.kind !== 'partial') return own;
  const pieces = (value.pieces ?? []).flatMap((piece) =>
    'hole' in piece ? collectOrigins(piece.hole) : (piece.origin ?? []),
  );
  return [...own, ...pieces];
}

export function buildSecretTest(secrets: readonly Span[]): (span: Span) => boolean {
  const byFile = groupBy(secrets, ({ file }) => file);
  return (span) => byFile.get(span.file)?.some((secret) => contains(secret, span)) ?? false;
}
