import type { Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import type { Problem } from '../../findings/finding.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { code } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { textOf } from '../../value/access.ts';
import type { RuleContext } from '../rule.ts';

const installsByAddress = memoizeWeak(
  (model: Model) => new Map<string, Install>(model.installs.map((each) => [each.address, each])),
);

/** Whatever was installed at this address before the change. */
export const findBaseInstallAt = (address: string, { base }: RuleContext): Install | undefined =>
  base?.model && installsByAddress(base.model).get(address);

/** The install of the same chart or add-on at the same address, before the change. */
export function findSameInstallInBase<Kind extends Install>(install: Kind, context: RuleContext): Kind | undefined {
  const isSame = (other: Install | undefined): other is Kind =>
    other?.kind === install.kind && other.name === install.name;
  const before = findBaseInstallAt(install.address, context);
  return isSame(before) ? before : undefined;
}

/**
 * An install's problems. Those that a change of version alone brings about stand on the version, since that is the
 * line which the pull request touches. One that `isPathUnread` stays where its ignore comment is.
 */
export function attributeToUpgrade<Kind extends Install>(
  install: Kind,
  context: RuleContext,
  check: (install: Kind) => Problem[],
  isIgnored?: (span: Span) => boolean,
): Problem[] {
  const problems = check(install);
  const span = install.version?.origin;
  const before = problems.length > 0 ? findSameInstallInBase(install, context) : undefined;
  const former = before?.version?.sensitive ? undefined : textOf(before?.version);
  if (!span || !before || former === undefined || former === textOf(install.version)) return problems;

  const collectSubjects = (each: Kind): Set<string> => new Set(check(each).map(({ subject }) => subject));
  const old = collectSubjects(before);
  const withOldValues = collectSubjects({ ...install, values: before.values });
  return problems.map((problem) => {
    if (old.has(problem.subject) || !withOldValues.has(problem.subject) || isIgnored?.(problem.span)) return problem;
    return {
      ...problem,
      span,
      related: [{ message: 'This is what has to change', span: problem.span }, ...(problem.related ?? [])],
      detail: `${problem.detail} The same values worked with ${code(former)}.`,
    };
  });
}
