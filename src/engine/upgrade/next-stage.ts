// What a cluster has to do next. This depends on the source alone, so a plan can be taken up again after any stage.
import { kubernetesMinor } from '../../analysis/upgrades/kubernetes-versions.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import type { ManagedInstall } from '../../model/install.ts';
import { followChart, isChartPart, prepareChart } from './charts.ts';
import { followClassImages, planImageFamilies, prepareClassImages } from './images.ts';
import { followManagedAddon, prepareManagedAddon } from './managed-addons.ts';
import { CONTROL_PLANE_BUNDLE, planControlPlane, planPinnedNodes, planUnversionedNodes } from './nodes.ts';
import { planBuiltInConversions } from './objects.ts';
import type { AddonPart, Part } from './parts.ts';
import type { Position, Task } from './task.ts';
import type { UpgradePhase } from './types.ts';
import { planUndecidedAddons } from './undecided.ts';

export interface WantedStage {
  readonly kubernetes: string;
  readonly phase: UpgradePhase;
  readonly tasks: readonly Task[];
}

export interface StageFilters {
  /** An earlier stage has the task. If a person must do it, the text does not show that it is done. */
  readonly isPlanned: (task: Task) => boolean;
  /** The parts whose versions are chosen by the cluster's, as through a map with a key for each minor. */
  readonly listFollowers: (next: string) => Promise<(part: Part) => boolean>;
}

const isManagedPart = (part: AddonPart): part is AddonPart<ManagedInstall> => part.declared.kind === 'managed';

/** Undefined when nothing is left to do. A cluster finishes the minor that it is on before it starts on the next. */
export async function findNextStage(
  position: Position,
  to: string,
  { isPlanned, listFollowers }: StageFilters,
): Promise<WantedStage | undefined> {
  const { contents, minor } = position;
  const addons = contents.addons.filter(({ declared }) => !isOffByDefault(declared) && !declared.ignoresVersionChanges);
  const [charts, managed] = [addons.filter(isChartPart), addons.filter(isManagedPart)];
  function toStage(kubernetes: string, phase: UpgradePhase, all: readonly Task[]): WantedStage | undefined {
    const open = all.filter((task) => !isPlanned(task));
    const isDue = (task: Task): boolean =>
      !task.waitsForStage ||
      !open.some((other) => !other.waitsForStage && other.part.kind === 'addon' && !other.version);
    return open.length > 0 ? { kubernetes, phase, tasks: open.filter(isDue) } : undefined;
  }

  const unfinished =
    toStage(minor, 'nodes', [
      ...planPinnedNodes(position),
      ...planUnversionedNodes(position),
      ...followClassImages(position),
    ]) ??
    toStage(minor, 'follow', [
      ...managed.flatMap((part) => followManagedAddon(part, position)),
      ...charts.flatMap((part) => followChart(part, position)),
    ]);
  if (unfinished) return unfinished;

  const listBumpsFor = (kubernetes: string): Task[] => [
    ...managed.flatMap((part) => prepareManagedAddon(part, position, kubernetes)),
    ...charts.flatMap((part) => prepareChart(part, position, kubernetes)),
  ];
  // A control plane that was raised without this plan may have left its add-ons behind.
  if (minor === to) return toStage(to, 'follow', listBumpsFor(to));

  const next = `1.${kubernetesMinor(minor) + 1}`;
  const wanted = listBumpsFor(next);
  const isFollower = wanted.length > 0 ? await listFollowers(next) : undefined;
  const bumps = wanted.filter(({ part }) => !isFollower?.(part));
  const isWithControlPlane = ({ bundle }: Task): boolean => bundle === CONTROL_PLANE_BUNDLE;
  return (
    toStage(next, 'prepare', [
      ...bumps.filter((task) => !isWithControlPlane(task)),
      ...planUndecidedAddons(position, next),
      ...planBuiltInConversions(position, next),
      ...planImageFamilies(position, next),
      ...prepareClassImages(position, next),
    ]) ?? toStage(next, 'control-plane', [...planControlPlane(position, next), ...bumps.filter(isWithControlPlane)])
  );
}
