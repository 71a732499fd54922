// Checks the add-ons that local charts wrap. Each rule runs again with the dependencies in place of their wrappers.
//
// What it newly says has no fix, since its paths start below the dependency's key. It is not certain either, since the
// wrapper's own templates may redefine the dependency's helpers.
import type { Problem } from '../findings/finding.ts';
import type { Model } from '../model/model.ts';
import type { Rule, RuleContext } from '../rules/rule.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { listWrappedReleases, type WrappedRelease } from '../sources/dependencies.ts';
import { code, formatList, joinSentences } from '../text/prose.ts';
import { spanKey } from '../text/span.ts';

/** A problem at the release's header does not show that it is about a dependency. */
function pointToSections(problem: Problem, releases: readonly WrappedRelease[]): Problem {
  const keys = formatList(
    releases.map(({ key }) => code(key)),
    'or',
    3,
  );
  const sections = releases.flatMap(({ key, sectionAt: span }) =>
    span ? [{ message: `The values of ${code(key)} stand here`, span }] : [],
  );
  return {
    ...problem,
    detail: joinSentences(problem.detail, `The add-on is a dependency, whose values stand below ${keys}.`),
    related: [...(problem.related ?? []), ...sections],
  };
}

/** Gives a function that adds to the problems which a rule has found in the unit as it is declared. */
export function createWrappedCheck(
  context: RuleContext,
  snapshot: Snapshot,
): (rule: Rule, known: readonly Problem[]) => Problem[] {
  const wrapped = new Map<string, WrappedRelease[]>(
    context.model.installs.map((install) => [
      install.address,
      listWrappedReleases(install, snapshot).filter(({ isOff }) => !isOff),
    ]),
  );
  if ([...wrapped.values()].flat().length === 0) return () => [];
  const installs = context.model.installs.flatMap((install) => {
    const releases = (wrapped.get(install.address) ?? []).map(({ release }) => release);
    return releases.length > 0 ? releases : [install];
  });
  const model: Model = { ...context.model, installs };
  const unwrapped = { ...context, model, base: undefined };
  const headers = new Set(installs.map(({ at }) => spanKey(at)));
  // Several faults may be reported at a release's header. Other text has one, whose subject may name the dependency.
  const identify = ({ address, subject, span }: Problem): string =>
    [address, spanKey(span), headers.has(spanKey(span)) && subject].join('\n');
  return (rule, known) => {
    if (rule.readsSubcharts) return [];
    const identities = new Set(known.map(identify));
    return [...rule.check(unwrapped)].flatMap((problem) => {
      const releases = wrapped.get(problem.address) ?? [];
      if (releases.length === 0 || identities.has(identify(problem))) return [];
      const located = headers.has(spanKey(problem.span)) ? pointToSections(problem, releases) : problem;
      return [{ ...located, certain: false, intent: undefined, covers: undefined, cause: undefined }];
    });
  };
}
