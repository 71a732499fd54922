// Gives each plan to the root and the environment that it was made from, in the head and in the base.
import { posix } from 'node:path';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { SourceOptions } from '../sources/source.ts';
import { LazyModule } from '../terraform/modules/module.ts';
import { compareVariables, findDifferences } from '../terraform/plan/compare.ts';
import { RootPlan, type PlannedVariables } from '../terraform/plan/root-plan.ts';
import type { Plan, PlanFile } from '../terraform/plan/types.ts';
import type { Configuration, ProjectOptions, SkippedFile } from '../terraform/types.ts';
import { code, formatList } from '../text/prose.ts';
import { groupBy } from '../util/group.ts';
import { once } from '../util/memoize.ts';
import { isTerraformFile } from './reach.ts';
import { readSources, type SourcedUnit } from './sources.ts';
import type { ScanRequest } from './types.ts';

export interface MatchedPlans {
  readonly head?: ProjectOptions['findPlan'];
  readonly base?: ProjectOptions['findPlan'];
  readonly refused: readonly SkippedFile[];
}

interface Root {
  readonly folder: string;
  readonly configuration: Configuration;
  readonly top: LazyModule;
}

interface Match extends Root {
  readonly plan: Plan;
  readonly variables: PlannedVariables;
}

const configurationKey = (folder: string, varFiles: readonly string[]): string => JSON.stringify([folder, varFiles]);
const keyOf = ({ folder, varFiles }: Configuration): string => configurationKey(folder, varFiles);

/** A plan is judged by the source as the user has it, so that it still applies while fixes edit that source. */
export function matchPlans(
  { plans = [], change }: ScanRequest,
  snapshot: Snapshot,
  options: SourceOptions,
): MatchedPlans {
  if (plans.length === 0) return { refused: [] };
  const readRoots = (findPlan?: ProjectOptions['findPlan']): Root[] =>
    readSources(snapshot.withoutEdits(), { ...options, findPlan }).units.flatMap(toRoot);
  const roots = groupBy(readRoots(), ({ folder }) => folder);

  const matches = new Map<string, Match>();
  const refused = plans.flatMap((given): SkippedFile[] => {
    const refuse = (why: string): SkippedFile[] => [
      { file: given.file, reason: `was not used as a plan, because ${why}` },
    ];
    const found = matchPlan(given, roots);
    if (typeof found === 'string') return refuse(found);
    if (found.some(({ configuration }) => matches.has(keyOf(configuration)))) {
      return refuse('an earlier plan is for the same root and var files: scan once for each');
    }
    for (const match of found) matches.set(keyOf(match.configuration), match);
    return [];
  });

  const head: MatchedPlans['head'] = (folder, varFiles) => {
    const match = matches.get(configurationKey(folder, varFiles));
    return match && new RootPlan(match.plan, match.variables);
  };
  const plannedRoots = once(
    () => new Map(readRoots(head).map(({ configuration }) => [keyOf(configuration), configuration])),
  );
  const renamedTo = new Map(Array.from(change?.renames ?? [], ([now, before]) => [before, now]));
  const base: MatchedPlans['base'] = (folder, varFiles) => {
    const files = varFiles.map((file) => renamedTo.get(file) ?? file);
    const movedTo = [...renamedTo]
      .filter(([before]) => isTerraformFile(before) && posix.dirname(before) === folder)
      .map(([, now]) => posix.dirname(now));
    const key = [folder, ...movedTo].map((each) => configurationKey(each, files)).find((each) => matches.has(each));
    const match = matches.get(key ?? '');
    return match && new RootPlan(match.plan, match.variables, () => plannedRoots().get(key ?? ''));
  };
  return { head, base, refused };
}

const toRoot = ({ folder, configuration }: SourcedUnit): Root[] =>
  configuration?.top instanceof LazyModule ? [{ folder, configuration, top: configuration.top }] : [];

/** The environments that the plan fits, or why there are none. */
function matchPlan(given: PlanFile, roots: ReadonlyMap<string, readonly [Root, ...Root[]]>): Match[] | string {
  if ('failure' in given) return given.failure;
  const { plan, file } = given;
  const named = roots.get(given.root ?? posix.dirname(file));
  if (!named && given.root !== undefined) return `${code(given.root)} is not a root module`;

  const candidates = (named ? [named] : [...roots.values()]).map((environments) => {
    const [{ folder, top }] = environments;
    const [difference] = findDifferences(plan, top);
    return { folder, environments, difference };
  });
  const [only, another] = candidates;
  if (only?.difference && !another) {
    return `it was not made from ${code(only.folder)} as that is now: ${only.difference}. Make the plan again`;
  }
  const fitting = candidates.filter(({ difference }) => !difference);
  const [root] = fitting;
  if (root && fitting.length === 1) return matchEnvironments(plan, root.environments);
  const fits = root ? formatList(fitting.map(({ folder }) => code(folder))) : 'no root module';
  return `it fits ${fits}: name its root, as in ${code('ROOT=FILE')}`;
}

function matchEnvironments(plan: Plan, environments: readonly Root[]): Match[] | string {
  const conflicts = new Set<string>();
  const fitting = environments.flatMap((root) => {
    const variables = compareVariables(plan, root.top);
    if (!('conflict' in variables)) return [{ ...root, plan, variables }];
    conflicts.add(code(`var.${variables.conflict}`));
    return [];
  });
  if (fitting.length === 0) return `its value of ${formatList([...conflicts], 'or')} is not the one in the var files`;
  // A var file that sets nothing relevant conflicts with no plan. The right one leaves the fewest values unexplained.
  const fewest = Math.min(...fitting.map(({ variables }) => variables.given.size));
  return fitting.filter(({ variables }) => variables.given.size === fewest);
}
