import { kubernetesMinor, readKubernetesVersion } from '../../analysis/upgrades/kubernetes-versions.ts';
import type { Catalog } from '../../catalog/types.ts';
import { code } from '../../text/prose.ts';
import { getOrCreate } from '../../util/memoize.ts';
import { nonSensitiveText } from '../../value/access.ts';
import { toCallerSpan } from '../mounted-code.ts';
import { isTerraformRoot } from '../sources.ts';
import { assessPart, explainOlderThanDefault, isAhead } from './assess.ts';
import { listClusterParts, type ClusterContents } from './inventory.ts';
import { readVersionText, type ControlPlanePart } from './parts.ts';
import { describeChange, type Change, type ClusterTurn } from './round.ts';
import { findCurrentVersion, locateVersion, type Position, type Task } from './task.ts';
import type { ClusterPlan, PartAtMinor, PlannedText, UncheckedPart, UpgradeStage, UpgradeStep } from './types.ts';

const identifyTask = ({ part, title }: Task): string => `${part.key} ${title}`;

function askForVersion(part: ControlPlanePart): UpgradeStep {
  const { version, unit, declared } = part;
  const cause =
    version?.kind === 'unknown' ? `It is unknown because ${version.reason}.` : 'It is not a minor in quotes.';
  const ofRoot = cause.includes('terraform.workspace')
    ? 'Take it from a variable, and set that in a var file for each workspace.'
    : `Write it out, or name the var file that sets it with ${code('--var-file')} or in the config.`;
  // Terragrunt chooses a unit's var files itself.
  const advice = isTerraformRoot(unit)
    ? ofRoot
    : "Write it in the unit's inputs, or in a file whose name does not depend on the environment.";
  return {
    title: "Make the cluster's version readable",
    why: version
      ? `A plan starts from the version that the cluster runs. ${cause} ${advice}`
      : 'The cluster has no version in the source, so it keeps the one that it was created with. Pin that version.',
    span: toCallerSpan(unit, declared.address, locateVersion(part)),
  };
}

/** The plan of one cluster, as it grows round by round. */
export class ClusterProgress {
  readonly key: string;
  readonly from: string | undefined;
  readonly #initial: ClusterContents;
  readonly #to: string;
  readonly #stages: UpgradeStage[] = [];
  readonly #planned = new Set<string>();
  readonly #assumedVersions = new Map<string, string>();
  /** For each minor, the cell of each part. */
  readonly #columns = new Map<string, Map<string, PartAtMinor>>();
  readonly #doubts = new Map<string, UncheckedPart>();
  /** The version that the table has shown last for each part. */
  readonly #shownVersions: Map<string, string | undefined>;

  constructor(contents: ClusterContents, to: string, text: PlannedText) {
    const { controlPlane } = contents;
    this.key = controlPlane.key;
    this.from = readKubernetesVersion(controlPlane.version)?.version;
    this.#initial = contents;
    this.#to = to;
    this.#shownVersions = new Map(listClusterParts(contents).map((part) => [part.key, readVersionText(part)]));
    if (this.from === undefined && controlPlane.unit.configuration?.role === 'library') {
      this.addDoubt('This module leaves its version to its callers, and none is in view.');
    } else if (this.from === undefined) {
      this.#stages.push({ kubernetes: to, phase: 'prepare', steps: [askForVersion(controlPlane)], text, isNext: true });
    } else if (isAhead(this.from, to)) this.addDoubt(`It runs ${this.from}, which is past ${to}, so it is left alone.`);
  }

  get canMove(): boolean {
    return this.from !== undefined && !isAhead(this.from, this.#to);
  }

  get hasManualStep(): boolean {
    return this.#stages.some(({ steps }) => steps.some(({ fix }) => !fix));
  }

  isPlanned(task: Task): boolean {
    return this.#planned.has(identifyTask(task));
  }

  locate(contents: ClusterContents, catalog: Catalog): Position {
    const assumedVersions = this.#assumedVersions;
    const minor = findCurrentVersion(contents.controlPlane, assumedVersions) ?? this.#to;
    return { contents, catalog, minor, assumedVersions };
  }

  addDoubt(reason: string): void {
    this.#doubts.set(reason, { address: this.#initial.controlPlane.declared.address, reason });
  }

  addStage(turn: ClusterTurn, changes: readonly Change[], text: PlannedText, isNext: boolean): void {
    const { kubernetes, phase } = turn.wanted;
    const steps = changes.flatMap((change) => describeChange(change, turn));
    if (steps.length === 0) return;
    this.#stages.push({ kubernetes, phase, steps, text, isNext });
    const column = this.#column(kubernetes);
    for (const { entries, trial, isManual } of changes) {
      for (const { task } of entries.filter((entry) => entry.turn === turn)) {
        const { key } = task.part;
        const earlier = column.get(key);
        this.#planned.add(identifyTask(task));
        const status = isManual || earlier?.status === 'manual' ? 'manual' : 'change';
        const version = task.isImageTag ? `image ${task.version}` : (task.version ?? earlier?.version);
        column.set(key, { kubernetes, status, version });
        if (task.version === undefined || task.isImageTag) continue;
        this.#shownVersions.set(key, task.version);
        if (!task.edit || trial.edits.length === 0) this.#assumedVersions.set(key, task.version);
      }
    }
  }

  /** Fills in the parts that the minor has asked nothing of. Call it when the cluster has finished the minor. */
  finishMinor(position: Position): void {
    const { contents, minor: kubernetes } = position;
    if (kubernetes === this.from && kubernetes !== this.#to && !this.#columns.has(kubernetes)) return;
    const column = this.#column(kubernetes);
    for (const part of listClusterParts(contents)) {
      const isLast = kubernetes === this.#to;
      const { status, doubt = isLast && explainOlderThanDefault(part, position) } = assessPart(part, position);
      const cell = column.get(part.key);
      const { address } = part.declared;
      if (doubt && cell?.status !== 'manual' && !this.#doubts.has(part.key)) {
        this.#doubts.set(part.key, { address, reason: doubt });
      }
      if (cell) continue;
      // A version also changes when it is shared with another cluster, or picked by the cluster's version.
      const version = findCurrentVersion(part, position.assumedVersions);
      const hasChanged = status === 'keep' && version !== this.#shownVersions.get(part.key);
      this.#shownVersions.set(part.key, version);
      column.set(part.key, hasChanged ? { kubernetes, status: 'change', version } : { kubernetes, status });
    }
  }

  toPlan(clusterDoubts: readonly UncheckedPart[]): ClusterPlan {
    const { unit, declared } = this.#initial.controlPlane;
    const minors = [...this.#columns.keys()].toSorted((a, b) => kubernetesMinor(a) - kubernetesMinor(b));
    const parts = listClusterParts(this.#initial).map((part) => ({
      kind: part.kind,
      name: part.name,
      address: part.declared.address,
      version: readVersionText(part),
      minors: minors.map(
        (kubernetes): PartAtMinor => this.#column(kubernetes).get(part.key) ?? { kubernetes, status: 'unknown' },
      ),
    }));
    return {
      root: unit.folder,
      varFiles: unit.varFiles,
      address: declared.address,
      name: nonSensitiveText(declared.name),
      from: this.from,
      parts,
      stages: this.#stages,
      unchecked: [...(this.canMove ? clusterDoubts : []), ...this.#doubts.values()],
    };
  }

  #column(kubernetes: string): Map<string, PartAtMinor> {
    return getOrCreate(this.#columns, kubernetes, () => new Map<string, PartAtMinor>());
  }
}
