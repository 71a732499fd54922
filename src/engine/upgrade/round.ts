// One round of a plan takes the next stage of every cluster, as `--fix` does. Clusters may share the text of a version,
// so their stages are settled together.
import { compareVersions } from '../../catalog/constraint.ts';
import type { TextEdit } from '../../text/edits.ts';
import { code, formatList, joinSentences } from '../../text/prose.ts';
import { overlaps, spanKey } from '../../text/span.ts';
import { groupBy } from '../../util/group.ts';
import { toCallerSpan } from '../mounted-code.ts';
import type { Inventory, PlanContext } from './inventory.ts';
import type { WantedStage } from './next-stage.ts';
import { formatUnit } from './parts.ts';
import { listReaders } from './side-effects.ts';
import type { Task } from './task.ts';
import { areSoundTogether, tryTasks, type Trial } from './trial.ts';
import type { UpgradeStep } from './types.ts';

export interface ClusterTurn {
  /** The key of the cluster's control plane. */
  readonly key: string;
  readonly wanted: WantedStage;
  readonly followsManualStep: boolean;
}

/** Tasks that are written together or not at all, with what became of them. */
export interface Change {
  readonly entries: readonly { readonly turn: ClusterTurn; readonly task: Task }[];
  readonly trial: Trial;
  readonly isManual: boolean;
}

type Entry = Change['entries'][number];

/** A control plane waits while another that shares its version is still preparing. */
function dropWaitingTurns(turns: readonly ClusterTurn[], { clusters }: Inventory): ClusterTurn[] {
  const versionText = ({ key }: ClusterTurn): string => {
    const origin = clusters.get(key)?.controlPlane.version?.origin;
    return origin ? spanKey(origin) : key;
  };
  const busy = new Set(turns.filter(({ wanted }) => wanted.phase !== 'control-plane').map(versionText));
  return turns.filter((turn) => turn.wanted.phase !== 'control-plane' || !busy.has(versionText(turn)));
}

/** Where clusters want different versions in one place, the highest is tried. It must then suit the others too. */
function dropLowerVersions(entries: readonly Entry[]): Entry[] {
  const byPlace = groupBy(entries, ({ task }) => spanKey(task.span));
  const isOutbid = ({ task }: Entry): boolean =>
    (byPlace.get(spanKey(task.span)) ?? []).some(
      (other) =>
        other.task.part.name === task.part.name && compareVersions(other.task.version ?? '', task.version ?? '') > 0,
    );
  const dropped = new Set(
    entries.filter(isOutbid).map(({ turn, task }) => `${turn.key} ${task.bundle ?? task.part.key}`),
  );
  return entries.filter(({ turn, task }) => !dropped.has(`${turn.key} ${task.bundle ?? task.part.key}`));
}

/** The connected components of the tasks, where a bundle or an edit to the same text connects two of them. */
function groupEntries(entries: readonly Entry[]): Entry[][] {
  let groups: { links: Set<string>; members: Set<Entry> }[] = [];
  for (const entry of entries) {
    const { turn, task } = entry;
    const links = [...(task.edit ? [spanKey(task.span)] : []), ...(task.bundle ? [`${turn.key} ${task.bundle}`] : [])];
    const linked = groups.filter((group) => links.some((link) => group.links.has(link)));
    const merged = {
      links: new Set([...links, ...linked.flatMap((group) => [...group.links])]),
      members: new Set([...linked.flatMap(({ members }) => [...members]), entry]),
    };
    groups = [...groups.filter((group) => !linked.includes(group)), merged];
  }
  return groups.map(({ members }) => entries.filter((entry) => members.has(entry)));
}

const collide = (a: readonly TextEdit[], b: readonly TextEdit[]): boolean =>
  a.some((edit) => b.some((other) => other.file === edit.file && overlaps(edit, other)));

export const listEdits = (changes: readonly Change[]): TextEdit[] => changes.flatMap(({ trial }) => trial.edits);

/** The changes of this round. One that collides with another is left for the next round. */
export async function settleRound(
  turns: readonly ClusterTurn[],
  inventory: Inventory,
  context: PlanContext,
): Promise<Change[]> {
  const settingFor = (entries: readonly Entry[]) => ({
    ...context,
    inventory,
    followsManualStep: entries.some(({ turn }) => turn.followsManualStep),
  });
  const all = dropWaitingTurns(turns, inventory).flatMap((turn) => turn.wanted.tasks.map((task) => ({ turn, task })));
  const changes: Change[] = [];
  for (const entries of groupEntries(dropLowerVersions(all))) {
    const tasks = entries.map(({ task }) => task);
    const trial = await tryTasks(tasks, settingFor(entries));
    const isManual =
      trial.edits.length === 0 || trial.needs.length > 0 || tasks.some((task) => !task.edit || task.isManual);
    if (!collide(trial.edits, listEdits(changes))) changes.push({ entries, trial, isManual });
  }

  // Changes can affect each other only if some unit reads both.
  const written = changes.filter(({ isManual }) => !isManual);
  const readers = written.map(({ trial }) =>
    listReaders(
      inventory,
      trial.edits.map(({ file }) => file),
    ),
  );
  const meets = (index: number, others: typeof readers): boolean =>
    others.some((other) => other !== readers[index] && other.some((unit) => readers[index]?.includes(unit)));
  const together = written.filter((_, index) => meets(index, readers));
  const setting = settingFor(together.flatMap(({ entries }) => entries));
  if (together.length === 0 || (await areSoundTogether(listEdits(together), setting))) return changes;
  const postponed = written.filter((_, index) => meets(index, readers.slice(0, index)));
  return changes.filter((change) => !postponed.includes(change));
}

/** The steps of one cluster in a change. Each edit is in the fix of one of them. */
export function describeChange({ entries, trial, isManual }: Change, turn: ClusterTurn): UpgradeStep[] {
  const own = entries.filter((entry) => entry.turn === turn).map(({ task }) => task);
  const others = new Set(entries.filter((entry) => entry.turn !== turn).map(({ task }) => formatUnit(task.part.unit)));
  const byPlace = [...groupBy(own, (task) => (task.edit ? `${spanKey(task.span)} ${task.version}` : task)).values()];
  const ownerOf = (edit: TextEdit): Task | undefined =>
    (byPlace.find(([{ span }]) => span.file === edit.file && overlaps(span, edit)) ?? byPlace[0])?.[0];
  const fixes = [...new Set(trial.fixed.flatMap(({ fix }) => (fix ? `${fix.title}. ${fix.effect}` : [])))];
  const carried = (trial.carried ?? []).map(({ name, unit }) =>
    unit === own[0]?.part.unit ? code(name) : `${code(name)} in ${formatUnit(unit)}`,
  );
  const addonOf = ({ part }: Task): string | undefined => (part.kind === 'addon' ? part.name : undefined);

  const steps = byPlace.map(([task, ...same], index): UpgradeStep => {
    const { part, title, edit } = task;
    const sharing = [...new Set(same.map((each) => each.part.name))].filter((name) => name !== part.name);
    const brings = index === 0 && fixes.length > 0 && `The new version also needs this: ${fixes.join(' ')}`;
    const why = joinSentences(
      task.why,
      sharing.length > 0 && `The same text sets the version of ${formatList(sharing.map(code))}.`,
      others.size > 0 && `It is shared with a cluster of ${formatList([...others])}, which changes too.`,
      index === 0 && carried.length > 0 && `The edit also changes the version of ${formatList([...new Set(carried)])}.`,
      edit && trial.refusal,
      isManual && brings,
      isManual && edit && !task.isManual && !trial.refusal && 'It waits for the other manual steps of this stage.',
    );
    const span = toCallerSpan(part.unit, part.declared.address, task.span);
    const edits = trial.edits.filter((each) => ownerOf(each) === task);
    const fix = edit && !isManual ? { title, effect: joinSentences(edit.effect, brings), edits } : undefined;
    return { title, why, addon: addonOf(task), span, fix };
  });
  const [first] = own;
  return first ? [...trial.needs.map((need) => ({ ...need, addon: addonOf(first) })), ...steps] : [];
}
