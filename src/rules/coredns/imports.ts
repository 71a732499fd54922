// The import blocks that each root needs.
import { posix } from 'node:path';
import type { Cluster } from '../../model/cluster.ts';
import { hasUnknownLifecycle } from '../../sources/terraform/lifecycle.ts';
import { stripInstanceKeys } from '../../model/declaration.ts';
import { listImportingModules, findResourceImports, isImported } from '../../sources/terraform/state-blocks.ts';
import type { NewBlock, FixStep } from '../../findings/intent.ts';
import type { Configuration } from '../../terraform/types.ts';
import { groupBy } from '../../util/group.ts';
import { spanKey } from '../../text/span.ts';
import { isNewCluster } from './cluster.ts';
import { buildImportForEach } from './repetition.ts';
import { isDeployed, commonValue, type DeclarationUse } from './uses.ts';
import { requiresTerraformBelow, MIN_TERRAFORM_VERSION, describeRequiredVersion } from './versions.ts';
import type { TerraformDeclaration } from '../../sources/terraform/model.ts';

/** Something to import, in one environment of one root. */
export interface ImportRequest extends DeclarationUse {
  readonly cluster: Cluster;
  /** Each when it is known. The expression is valid in the root. */
  readonly id: { readonly text?: string; readonly expression?: string };
}

/** Why no block is written. */
export type ImportObstacle = 'no-caller' | 'old-terraform' | 'new-cluster' | 'unknown-address' | 'unknown-id';

type ImportPlan =
  | { readonly obstacle: ImportObstacle }
  | { readonly obstacle?: undefined; readonly steps: readonly FixStep[]; readonly notes: readonly string[] };

type RootPlan = ImportObstacle | { readonly root: Configuration; readonly blocks: NewBlock[]; readonly since: string };

/** An import with `for_each` is the author's own gate, even where its keys cannot be followed. */
export function lacksImport(configuration: Configuration, { address, declaredBy }: TerraformDeclaration): boolean {
  const isOutOfView = listImportingModules(configuration, address).some(({ incomplete }) => incomplete);
  if (isOutOfView || hasUnknownLifecycle(declaredBy) || isImported(configuration, address)) return false;
  const isGate = findResourceImports(configuration, address).some(
    (block) => block.attributeSourceText('for_each') !== undefined,
  );
  return !(isGate && declaredBy.address === address && !address.includes('["'));
}

/** Takes out the import blocks of these parts, wherever they stand. */
export function planImportRemoval(uses: readonly DeclarationUse[]): FixStep[] {
  const blocks = uses.flatMap(({ context, declaration }) =>
    findResourceImports(context.model.configuration, declaration.address),
  );
  const spans = new Map(blocks.map(({ span }) => [spanKey(span), span]));
  return Array.from(spans.values(), (member) => ({ kind: 'remove-member', member }));
}

/** The blocks for all roots, or none at all. */
export function planImports(all: readonly ImportRequest[]): ImportPlan {
  const lacking = all.filter(({ context, declaration }) => lacksImport(context.model.configuration, declaration));
  if (lacking.length > 0 && !all.some(isDeployed)) return { obstacle: 'no-caller' };
  const byRoot = groupBy(lacking.filter(isDeployed), ({ context }) => context.model.configuration.folder);
  const plans = Array.from(byRoot.values(), (requests) => planRootImports(requests, all));
  const obstacle = plans.find((plan) => typeof plan === 'string');
  if (obstacle) return { obstacle };

  const roots = plans.filter((plan) => typeof plan !== 'string');
  const steps = roots.map(({ root, blocks }): FixStep => ({
    kind: 'append-blocks',
    file: posix.join(root.folder, 'imports.tf'),
    blocks,
  }));
  const notes = roots.flatMap(({ root, since }) => describeRequiredVersion([root], since)).toSorted();
  return { steps: [...steps, ...removeChildModuleImports(lacking)], notes: notes.slice(-1) };
}

/** Before 1.16, Terraform refuses or ignores an import block in a child module. */
function removeChildModuleImports(lacking: readonly DeclarationUse[]): FixStep[] {
  const inChildren = lacking.filter(({ context, declaration }) => {
    const { configuration } = context.model;
    const modules = listImportingModules(configuration, declaration.address);
    const working = modules.flatMap((module) => [
      ...module.blocks('import'),
      ...module.blocksWithoutInstances('import'),
    ]);
    const spans = new Set(working.map(({ span }) => spanKey(span)));
    return findResourceImports(configuration, declaration.address).every(({ span }) => !spans.has(spanKey(span)));
  });
  return planImportRemoval(inChildren);
}

function planRootImports(
  requests: readonly [ImportRequest, ...ImportRequest[]],
  all: readonly ImportRequest[],
): RootPlan {
  const [{ context }] = requests;
  const root = context.model.configuration;
  if (requiresTerraformBelow(root, MIN_TERRAFORM_VERSION.import)) return 'old-terraform';
  if (requests.some((one) => isNewCluster(one.context, one.cluster))) return 'new-cluster';

  const environments = root.configurationsReaching(root.folder).filter(({ folder }) => folder === root.folder);
  const plans = [...groupBy(requests, ({ declaration }) => stripInstanceKeys(declaration.address)).values()].flatMap(
    (instances) => {
      const targets = findImportTargets(instances, environments, all);
      return targets ? targets.map((target) => buildImportBlock(root, target)) : ['unknown-address' as const];
    },
  );
  const obstacle = plans.find((plan) => typeof plan === 'string');
  if (obstacle) return obstacle;
  const written = plans.filter((plan) => typeof plan !== 'string');
  const since = written.reduce<string>(
    (newest, plan) => (plan.since > newest ? plan.since : newest),
    MIN_TERRAFORM_VERSION.import,
  );
  return { root, blocks: written.map(({ block }) => block), since };
}

interface ImportTarget {
  readonly to: string;
  readonly forEach?: string;
  readonly instances: readonly ImportRequest[];
}

/** Addresses that exist in every environment, or else one that follows the `count` or `for_each` that decides. */
function findImportTargets(
  instances: readonly [ImportRequest, ...ImportRequest[]],
  environments: readonly Configuration[],
  all: readonly ImportRequest[],
): ImportTarget[] | undefined {
  const fixed = Array.from(
    groupBy(instances, ({ declaration }) => declaration.address),
    ([to, same]) => ({ to, instances: same }),
  );
  const existEverywhere = fixed.every(
    (target) =>
      target.instances.length === environments.length &&
      target.instances.every(({ declaration }) => !declaration.conditional) &&
      !/\[\*\]|[$%]\{|\\/.test(target.to),
  );
  if (existEverywhere && !instances.some(({ declaration }) => declaration.assumed)) return fixed;
  const repeated = findRepeatedTarget(instances, all);
  return repeated ? [repeated] : existEverywhere ? fixed : undefined;
}

function findRepeatedTarget(
  instances: readonly [ImportRequest, ...ImportRequest[]],
  all: readonly ImportRequest[],
): ImportTarget | undefined {
  const [{ context, declaration }] = instances;
  const root = context.model.configuration;
  const repetition = buildImportForEach(declaration.declaredBy, declaration.address);
  if (
    !repetition ||
    requiresTerraformBelow(root, MIN_TERRAFORM_VERSION.repeatedImport) ||
    !instances.every(isAlwaysCoreDns)
  )
    return undefined;
  // An instance that has an import already would get a second.
  const inRoot = all.filter((one) => one.context.model.configuration.folder === root.folder);
  const ofBlock = inRoot.filter(
    (one) => stripInstanceKeys(one.declaration.address) === stripInstanceKeys(declaration.address),
  );
  return ofBlock.length === instances.length ? { ...repetition, instances } : undefined;
}

/** A loop over add-ons has instances that are not to be imported. */
const isAlwaysCoreDns = ({ declaration: { declaredBy } }: ImportRequest): boolean =>
  [undefined, '"coredns"'].includes(declaredBy.attributeSourceText('addon_name'));

function buildImportBlock(
  root: Configuration,
  target: ImportTarget,
): ImportObstacle | { block: NewBlock; since: string } {
  const { to, forEach, instances } = target;
  const text = commonValue(instances.map(({ id }) => id.text));
  const expression = requiresTerraformBelow(root, MIN_TERRAFORM_VERSION.computedId)
    ? undefined
    : commonValue(instances.map(({ id }) => id.expression));
  const id = expression === undefined ? text && { data: text } : { expression };
  if (!id) return 'unknown-id';
  const body = [
    ...(forEach === undefined ? [] : [{ name: 'for_each', value: { expression: forEach } }]),
    { name: 'to', value: { expression: to } },
    { name: 'id', value: id },
  ];
  const since = forEach
    ? MIN_TERRAFORM_VERSION.repeatedImport
    : expression
      ? MIN_TERRAFORM_VERSION.computedId
      : MIN_TERRAFORM_VERSION.import;
  return { block: { type: 'import', body }, since };
}
