// The import blocks that each root needs.
import { posix } from 'node:path';
import type { Cluster } from '../../eks/clusters/types.ts';
import { hasUnknownLifecycle } from '../../eks/lifecycle.ts';
import { withoutKeys, type Part } from '../../eks/part.ts';
import { importingModules, importsOf, isImported } from '../../eks/state-blocks.ts';
import type { NewBlock, Step } from '../../findings/intent.ts';
import type { Configuration } from '../../terraform/types.ts';
import { groupBy } from '../../text/group.ts';
import { spanKey } from '../../text/span.ts';
import { isNewCluster } from './cluster.ts';
import { repetitionOf } from './repetition.ts';
import { isDeployed, unanimous, type Use } from './uses.ts';
import { excludes, SINCE, versionNote } from './versions.ts';

/** Something to import, in one environment of one root. */
export interface Wanted extends Use {
  readonly cluster: Cluster;
  /** Each when it is known. The expression is valid in the root. */
  readonly id: { readonly text?: string; readonly expression?: string };
}

/** Why no block is written. */
export type Obstacle = 'no-caller' | 'old-terraform' | 'new-cluster' | 'unknown-address' | 'unknown-id';

type ImportPlan =
  | { readonly obstacle: Obstacle }
  | { readonly obstacle?: undefined; readonly steps: readonly Step[]; readonly notes: readonly string[] };

type RootPlan = Obstacle | { readonly root: Configuration; readonly blocks: NewBlock[]; readonly since: string };

/** An import with `for_each` is the author's own gate, even where its keys cannot be followed. */
export function lacksImport(configuration: Configuration, { address, declaredBy }: Part): boolean {
  const isOutOfView = importingModules(configuration, address).some(({ incomplete }) => incomplete);
  if (isOutOfView || hasUnknownLifecycle(declaredBy) || isImported(configuration, address)) return false;
  const isGate = importsOf(configuration, address).some((block) => block.written('for_each') !== undefined);
  return !(isGate && declaredBy.address === address && !address.includes('["'));
}

/** Takes out the import blocks of these parts, wherever they stand. */
export function dropImports(uses: readonly Use[]): Step[] {
  const blocks = uses.flatMap(({ context, part }) => importsOf(context.model.configuration, part.address));
  const spans = new Map(blocks.map(({ span }) => [spanKey(span), span]));
  return Array.from(spans.values(), (member) => ({ kind: 'remove-member', member }));
}

/** The blocks for all roots, or none at all. */
export function planImports(all: readonly Wanted[]): ImportPlan {
  const lacking = all.filter(({ context, part }) => lacksImport(context.model.configuration, part));
  if (lacking.length > 0 && !all.some(isDeployed)) return { obstacle: 'no-caller' };
  const byRoot = groupBy(lacking.filter(isDeployed), ({ context }) => context.model.configuration.folder);
  const plans = Array.from(byRoot.values(), (wanted) => planRoot(wanted, all));
  const obstacle = plans.find((plan) => typeof plan === 'string');
  if (obstacle) return { obstacle };

  const roots = plans.filter((plan) => typeof plan !== 'string');
  const steps = roots.map(({ root, blocks }): Step => ({
    kind: 'append-blocks',
    file: posix.join(root.folder, 'imports.tf'),
    blocks,
  }));
  const notes = roots.flatMap(({ root, since }) => versionNote([root], since)).toSorted();
  return { steps: [...steps, ...misplacedImports(lacking)], notes: notes.slice(-1) };
}

/** Before 1.16, Terraform refuses or ignores an import block in a child module. */
function misplacedImports(lacking: readonly Use[]): Step[] {
  const inChildren = lacking.filter(({ context, part }) => {
    const { configuration } = context.model;
    const modules = importingModules(configuration, part.address);
    const working = modules.flatMap((module) => [...module.blocks('import'), ...module.idleBlocks('import')]);
    const spans = new Set(working.map(({ span }) => spanKey(span)));
    return importsOf(configuration, part.address).every(({ span }) => !spans.has(spanKey(span)));
  });
  return dropImports(inChildren);
}

function planRoot(wanted: readonly [Wanted, ...Wanted[]], all: readonly Wanted[]): RootPlan {
  const [{ context }] = wanted;
  const root = context.model.configuration;
  if (excludes(root, SINCE.import)) return 'old-terraform';
  if (wanted.some((one) => isNewCluster(one.context, one.cluster))) return 'new-cluster';

  const environments = root.reaching(root.folder).filter(({ folder }) => folder === root.folder);
  const plans = [...groupBy(wanted, ({ part }) => withoutKeys(part.address)).values()].flatMap((instances) => {
    const targets = targetsOf(instances, environments, all);
    return targets ? targets.map((target) => importBlock(root, target)) : ['unknown-address' as const];
  });
  const obstacle = plans.find((plan) => typeof plan === 'string');
  if (obstacle) return obstacle;
  const written = plans.filter((plan) => typeof plan !== 'string');
  const since = written.reduce<string>((newest, plan) => (plan.since > newest ? plan.since : newest), SINCE.import);
  return { root, blocks: written.map(({ block }) => block), since };
}

interface Target {
  readonly to: string;
  readonly forEach?: string;
  readonly instances: readonly Wanted[];
}

/** Addresses that exist in every environment, or else one that follows the `count` or `for_each` that decides. */
function targetsOf(
  instances: readonly [Wanted, ...Wanted[]],
  environments: readonly Configuration[],
  all: readonly Wanted[],
): Target[] | undefined {
  const fixed = Array.from(
    groupBy(instances, ({ part }) => part.address),
    ([to, same]) => ({ to, instances: same }),
  );
  const existEverywhere = fixed.every(
    (target) =>
      target.instances.length === environments.length &&
      target.instances.every(({ part }) => !part.conditional) &&
      !/\[\*\]|[$%]\{|\\/.test(target.to),
  );
  if (existEverywhere && !instances.some(({ part }) => part.assumed)) return fixed;
  const repeated = repeatedTarget(instances, all);
  return repeated ? [repeated] : existEverywhere ? fixed : undefined;
}

function repeatedTarget(instances: readonly [Wanted, ...Wanted[]], all: readonly Wanted[]): Target | undefined {
  const [{ context, part }] = instances;
  const root = context.model.configuration;
  const repetition = repetitionOf(part.declaredBy, part.address);
  if (!repetition || excludes(root, SINCE.repeatedImport) || !instances.every(isAlwaysCoreDns)) return undefined;
  // An instance that has an import already would get a second.
  const inRoot = all.filter((one) => one.context.model.configuration.folder === root.folder);
  const ofBlock = inRoot.filter((one) => withoutKeys(one.part.address) === withoutKeys(part.address));
  return ofBlock.length === instances.length ? { ...repetition, instances } : undefined;
}

/** A loop over add-ons has instances that are not to be imported. */
const isAlwaysCoreDns = ({ part: { declaredBy } }: Wanted): boolean =>
  [undefined, '"coredns"'].includes(declaredBy.written('addon_name'));

function importBlock(root: Configuration, target: Target): Obstacle | { block: NewBlock; since: string } {
  const { to, forEach, instances } = target;
  const text = unanimous(instances.map(({ id }) => id.text));
  const expression = excludes(root, SINCE.computedId) ? undefined : unanimous(instances.map(({ id }) => id.expression));
  const id = expression === undefined ? text && { data: text } : { expression };
  if (!id) return 'unknown-id';
  const body = [
    ...(forEach === undefined ? [] : [{ name: 'for_each', value: { expression: forEach } }]),
    { name: 'to', value: { expression: to } },
    { name: 'id', value: id },
  ];
  const since = forEach ? SINCE.repeatedImport : expression ? SINCE.computedId : SINCE.import;
  return { block: { type: 'import', body }, since };
}
