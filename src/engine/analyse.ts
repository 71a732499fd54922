import type { Catalog } from '../catalog/types.ts';
import { buildModel } from '../sources/terraform/build.ts';
import type { Model } from '../model/model.ts';
import { decideSeverity, type Problem, type Severity } from '../findings/finding.ts';
import { RULES } from '../rules/index.ts';
import type { RuleContext } from '../rules/rule.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { loadProject } from '../terraform/project.ts';
import type { Configuration, Project, ProjectOptions } from '../terraform/types.ts';
import { groupBy } from '../util/group.ts';
import { once } from '../util/memoize.ts';
import { isSpanWithin } from '../text/span.ts';
import { ignoreTestFor, withoutIgnoredIntent } from './ignored-text.ts';
import type { TerraformModel } from '../sources/terraform/model.ts';

export interface RuleProblem extends Problem {
  readonly rule: string;
  readonly severity: Severity;
}

/** One configuration, modelled and checked only when that is asked for. */
export interface UnitAnalysis {
  readonly configuration: Configuration;
  readonly model: () => TerraformModel;
  readonly problems: () => readonly RuleProblem[];
}

/** One version of the repository. */
export interface RepositoryAnalysis {
  readonly snapshot: Snapshot;
  readonly project: Project;
  readonly configurations: readonly UnitAnalysis[];
}

export interface AnalysisOptions extends ProjectOptions {
  readonly catalog: Catalog;
  readonly importCoreDns: boolean;
  readonly isRuleOff?: (id: string) => boolean;
  /** The base's model of a configuration. Undefined when there is no base. */
  readonly findBaseModel?: (configuration: Configuration) => Model | undefined;
}

export function analyseRepository(snapshot: Snapshot, options: AnalysisOptions): RepositoryAnalysis {
  const { catalog, importCoreDns, findBaseModel, isRuleOff = () => false } = options;
  const project = loadProject(snapshot, options);
  const isIgnored = ignoreTestFor(snapshot);
  const configurations = project.configurations.map((configuration): UnitAnalysis => {
    const model = once(() => buildModel(configuration, catalog, snapshot));
    const base = findBaseModel && {
      get model() {
        return findBaseModel(configuration);
      },
    };
    return {
      configuration,
      model,
      problems: once(() =>
        runRules({ model: model(), catalog, importCoreDns, base, isRuleOff, isIgnored }, configuration),
      ),
    };
  });
  return { snapshot, project, configurations };
}

function runRules(context: RuleContext, configuration: Configuration): RuleProblem[] {
  const problems = RULES.flatMap((rule) =>
    Array.from(rule.check(context), (problem) => ({
      ...problem,
      rule: rule.id,
      severity: decideSeverity(problem, configuration),
    })),
  );
  // A lowered severity or an ignore comment is the user's verdict on that text, so such a finding still covers others.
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
