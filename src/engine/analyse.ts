import { joinModel, type JoinedModel } from '../analysis/joins/join-model.ts';
import type { Model } from '../model/model.ts';
import { decideSeverity, type Problem, type Severity } from '../findings/finding.ts';
import { RULES } from '../rules/index.ts';
import type { RuleContext } from '../rules/rule.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { SourceOptions } from '../sources/source.ts';
import { groupBy } from '../util/group.ts';
import { clearUnitCaches, once } from '../util/memoize.ts';
import { isSpanWithin } from '../text/span.ts';
import { ignoreTestFor, withoutIgnoredIntent } from './ignored-text.ts';
import { limitJoinedProblems } from './joined-problems.ts';
import { toCallerProblem } from './mounted-code.ts';
import { HOUSE_RULES } from './rule-list.ts';
import { readSources, type RepositoryFiles, type SourcedUnit } from './sources.ts';
import { createUnitIndex } from './unit-index.ts';
import { createWrappedCheck } from './wrapped-problems.ts';

export interface RuleProblem extends Problem {
  readonly rule: string;
  readonly severity: Severity;
}

/** One unit, modelled and checked only when that is asked for. */
export interface UnitAnalysis extends SourcedUnit {
  readonly problems: () => readonly RuleProblem[];
  /** The other units in which its rules have found a name so far. */
  readonly joined: ReadonlySet<SourcedUnit>;
}

/** One version of the repository. */
export interface RepositoryAnalysis {
  readonly snapshot: Snapshot;
  readonly project: RepositoryFiles;
  readonly units: readonly UnitAnalysis[];
  /** The unselected units too, each with nothing joined to its model. */
  readonly listAllUnits: () => readonly SourcedUnit[];
}

export interface AnalysisOptions extends SourceOptions {
  readonly importCoreDns: boolean;
  readonly isRuleOff?: (id: string) => boolean;
  /** The base's model of a unit. Undefined when there is no base. */
  readonly findBaseModel?: (unit: SourcedUnit) => Model | undefined;
  /** The units as they were before an edit that only the selected ones read. The others are then not evaluated again. */
  readonly listUnitsBeforeEdit?: () => readonly SourcedUnit[];
}

export function analyseRepository(snapshot: Snapshot, options: AnalysisOptions): RepositoryAnalysis {
  const { catalog, importCoreDns, findBaseModel, isRuleOff = (id) => HOUSE_RULES.has(id) } = options;
  const { units, project } = readSources(snapshot, options);
  const isIgnored = ignoreTestFor(snapshot);
  // Whether a name is unique must not depend on which units were selected.
  let hasReadUnselected = false;
  const listAllUnits = once((): readonly SourcedUnit[] => {
    const { isSelected, listUnitsBeforeEdit } = options;
    if (!isSelected) return units;
    hasReadUnselected = true;
    if (!listUnitsBeforeEdit) return readSources(snapshot, { ...options, isSelected: undefined }).units;
    const isEdited = ({ folder }: SourcedUnit): boolean => isSelected(folder, new Set());
    return [...units.filter(isEdited), ...listUnitsBeforeEdit().filter((unit) => !isEdited(unit))];
  });
  const viewFrom = createUnitIndex(listAllUnits);
  function analyseUnit(unit: SourcedUnit): UnitAnalysis {
    const joined = new Set<SourcedUnit>();
    const base = findBaseModel && {
      get model() {
        return findBaseModel(unit);
      },
    };
    const otherUnits = viewFrom(unit, joined);
    const join = once(() => joinModel(unit.model(), unit.folder, otherUnits));
    const context = { catalog, importCoreDns, base, isRuleOff, isIgnored, otherUnits };
    return {
      ...unit,
      model: () => join().model,
      joined,
      problems: once(() => runRules(context, join(), unit, snapshot)),
    };
  }
  const affectsUnselectedRoots = (files: readonly string[]): boolean =>
    hasReadUnselected || project.affectsUnselectedRoots(files);
  return { snapshot, project: { ...project, affectsUnselectedRoots }, units: units.map(analyseUnit), listAllUnits };
}

function runRules(
  shared: Omit<RuleContext, 'model'>,
  join: JoinedModel,
  unit: SourcedUnit,
  snapshot: Snapshot,
): RuleProblem[] {
  const context = { ...shared, model: join.model };
  const unjoined = { ...shared, model: join.withoutClusters };
  const checkWrapped = createWrappedCheck(context, snapshot);
  const problems: RuleProblem[] = [];
  for (const rule of RULES) {
    if (rule.isHouseRule && context.isRuleOff(rule.id)) continue;
    const own = limitJoinedProblems([...rule.check(context)], join.links, () => rule.check(unjoined));
    for (const found of [...own, ...checkWrapped(rule, own)]) {
      const problem = toCallerProblem(found, unit);
      if (problem) problems.push({ ...problem, rule: rule.id, severity: decideSeverity(problem, unit) });
    }
  }
  clearUnitCaches();
  // A problem hides the ones that it covers even if it is downgraded or ignored, since the user has already judged that
  // text. It stops hiding them only when its rule is off.
  const covering = groupBy(
    problems.filter(({ rule, covers }) => covers && !context.isRuleOff(rule)),
    ({ address }) => address,
  );
  const isCovered = ({ rule, address, span }: RuleProblem): boolean =>
    (covering.get(address) ?? []).some(
      (other) => other.rule !== rule && other.covers?.some((cover) => isSpanWithin(span, cover)),
    );
  return problems
    .filter((problem) => !isCovered(problem))
    .map((problem) => withoutIgnoredIntent(problem, context.isIgnored));
}
