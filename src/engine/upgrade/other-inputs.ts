// With `version = var.env == "prod" ? "1.30" : "1.31"`, the plan sees only the cluster that the default of `env` picks.
// The other one reads the same add-on versions, so a bump must suit it too.
import { readKubernetesVersion } from '../../analysis/upgrades/kubernetes-versions.ts';
import { formatList } from '../../text/prose.ts';
import { isSpanWithin } from '../../text/span.ts';
import { getOrCreate } from '../../util/memoize.ts';
import { possibleValues } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { readSnapshot, type Inventory, type PlanContext } from './inventory.ts';
import { listParts, partKey, type Part } from './parts.ts';
import { suitsMinor, type EditedUnits } from './side-effects.ts';
import type { Task } from './task.ts';

type Choices = ReadonlyMap<string, readonly Value[]>;

const choicesByInventory = new WeakMap<Inventory, Promise<Choices>>();

/** The versions that each part may have when the variables that no var file sets are unknown, by the part's key. */
function readChoices(context: PlanContext, inventory: Inventory): Promise<Choices> {
  const assumed = [...inventory.clusters.values()].filter(({ controlPlane }) => controlPlane.version?.assumed);
  const keys = new Set(assumed.map(({ controlPlane }) => partKey(controlPlane.unit, '')));
  return readSnapshot(
    context,
    inventory.text.snapshot,
    ({ units }) => {
      const parts = units.filter((unit) => keys.has(partKey(unit, ''))).flatMap(listParts);
      return new Map(parts.map(({ key, version }) => [key, version ? possibleValues(version) : []]));
    },
    { unknownInputs: {} },
  );
}

/** The other texts that the same expression chooses among. None when the version is simply a variable's default. */
function listOtherChoices({ key, version }: Part, choices: Choices): Value[] {
  const all = choices.get(key) ?? [];
  const others = all.filter(({ origin }) => !isSpanWithin(origin, version?.origin));
  return others.length < all.length ? others : [];
}

/** Why the tasks' edit cannot be made, if a variable can choose another cluster version that it does not suit. */
export async function explainUnsuitedChoice(
  tasks: readonly Task[],
  inventory: Inventory,
  { parts }: EditedUnits,
  context: PlanContext,
): Promise<string | undefined> {
  const unsuited = new Set<string>();
  for (const { part } of tasks) {
    const [controlPlane, after] = [inventory.owners.get(part.key)?.controlPlane, parts.get(part.key)];
    if (!after || part.kind === 'control-plane' || !controlPlane?.version?.assumed) continue;
    const choices = await getOrCreate(choicesByInventory, inventory, () => readChoices(context, inventory));
    if (listOtherChoices(part, choices).length > 0) continue;
    for (const choice of listOtherChoices(controlPlane, choices)) {
      const minor = readKubernetesVersion(choice)?.version;
      if (minor !== undefined && !suitsMinor(part, after, minor, context.catalog)) unsuited.add(minor);
    }
  }
  if (unsuited.size === 0) return undefined;
  return `Another value of a variable puts the cluster on ${formatList([...unsuited], 'or')}, where the change is not known to be safe. Give each environment a var file, so that each gets a plan, or a version of its own for this.`;
}
