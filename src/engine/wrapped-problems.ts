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
      const keys = (wrapped.get(problem.address) ?? []).map(({ key }) => code(key));
      if (keys.length === 0 || identities.has(identify(problem))) return [];
      const where = `The release gets this add-on as a dependency, whose values stand below ${formatList(keys, 'or', 3)}.`;
      const detail = joinSentences(problem.detail, where);
      return [{ ...problem, detail, certain: false, intent: undefined, covers: undefined, cause: undefined }];
    });
  };
}
