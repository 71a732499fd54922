// Plans a Kubernetes upgrade by carrying it out in memory.
//
// Each round reads the clusters from the text (inventory.ts), asks what each must do next (next-stage.ts), proves those
// edits (round.ts, trial.ts) and applies them. So the plan is what running `--fix` again and again would do. A step for
// a person is taken as done, so that the stages behind it can be shown too.
//
// For example, a cluster on 1.31 with Karpenter 1.1.2 and a pinned kube-proxy takes three rounds to reach 1.32: Karpenter
// goes to 1.2.0, which runs on both minors, then the control plane moves, and then kube-proxy follows it.
import { kubernetesMinor } from '../../analysis/upgrades/kubernetes-versions.ts';
import type { Catalog } from '../../catalog/types.ts';
import { unlessDeclined } from '../../fix/decline.ts';
import { draftEdits } from '../../fix/plan.ts';
import { UsageError } from '../../product.ts';
import { code } from '../../text/prose.ts';
import { ScanScope } from '../scope.ts';
import type { ScanRequest, UnreadInstaller } from '../types.ts';
import { UnreadSearch } from '../unread/find.ts';
import { isAhead, listClusterDoubts } from './assess.ts';
import { readInventory, readSnapshot, type ClusterContents, type Inventory, type PlanContext } from './inventory.ts';
import { findNextStage } from './next-stage.ts';
import { readVersionText, unitReads, type Part } from './parts.ts';
import { ClusterProgress } from './progress.ts';
import { listEdits, settleRound, type Change, type ClusterTurn } from './round.ts';
import { readEditedUnits } from './side-effects.ts';
import { rewriteVersion } from './task.ts';
import type { UpgradeGoal, UpgradePlan } from './types.ts';

const MAX_ROUNDS = 200;

export async function planUpgrade(request: ScanRequest, goal: UpgradeGoal, catalog: Catalog): Promise<UpgradePlan> {
  const to = checkTarget(goal.to, catalog);
  const context = { request: { ...request, change: undefined }, catalog, analysedBases: new WeakMap() };
  const initial = await readInventory(context, request.snapshot);
  const scope = new ScanScope(context.request);
  const selected = [...initial.clusters.values()].filter(({ controlPlane }) => scope.needs(controlPlane.unit));
  const clusters = selected.map((contents) => ({
    contents,
    progress: new ClusterProgress(contents, to, initial.text),
  }));
  checkClusters(
    clusters.map(({ progress }) => progress.from),
    to,
  );

  let inventory = initial;
  let moving = clusters.map(({ progress }) => progress).filter(({ canMove }) => canMove);
  let files: ReadonlyMap<string, string> = new Map();
  for (let round = 0; moving.length > 0; round++) {
    if (round === MAX_ROUNDS) {
      for (const progress of moving) progress.addDoubt(`The plan ends here, at the limit of ${MAX_ROUNDS} stages.`);
      break;
    }
    const turns = await listTurns(moving, to, inventory, context);
    const changes = await settleRound([...turns.values()], inventory, context);
    for (const [progress, turn] of turns) progress.addStage(turn, changes, inventory.text, round === 0);
    if (round === 0) files = listWrittenFiles(changes, inventory);
    if (goal.nextOnly) break;
    moving = [...turns.keys()];
    const edits = listEdits(changes);
    if (edits.length > 0) inventory = await readInventory(context, inventory.text.snapshot.withEdits(edits));
  }

  const unread = goal.nextOnly ? [] : await findUnread(context, scope);
  const plans = clusters.map(({ contents, progress }) =>
    progress.toPlan(
      listClusterDoubts(
        contents,
        unread.filter((each) => mayConcern(each, contents, initial)),
      ),
    ),
  );
  return { to, clusters: plans, text: initial.text, files };
}

function checkTarget(written: string, { kubernetes, date }: Catalog): string {
  const to = written.trim().replace(/^v/, '');
  const minor = /^1\.[1-9]\d*$/.test(to) ? kubernetesMinor(to) : Number.NaN;
  if (minor > kubernetesMinor(kubernetes.newest)) {
    throw new UsageError(
      `Kubernetes ${to} is newer than the catalog of ${date}, which ends at ${kubernetes.newest}. Plan up to ${kubernetes.newest}, or use a newer release of this program.`,
    );
  }
  if (minor >= kubernetesMinor(kubernetes.oldest)) return to;
  const quoting = minor < 10 ? ` In YAML, write it in quotes: without them ${to}0 is read as ${to}.` : '';
  throw new UsageError(
    `${code(written)} is not a version to upgrade to. Give a minor from ${kubernetes.oldest} to ${kubernetes.newest}.${quoting}`,
  );
}

function checkClusters(versions: readonly (string | undefined)[], to: string): void {
  if (versions.length === 0) {
    throw new UsageError(
      `There is no cluster to upgrade. A plan needs an ${code('aws_eks_cluster')} or a call of the EKS module in the paths.`,
    );
  }
  if (versions.every((from) => from !== undefined && isAhead(from, to))) {
    const subject =
      versions.length > 1 ? 'Every cluster runs a later version' : `The cluster already runs ${versions[0]}`;
    throw new UsageError(`${subject}, so ${to} would be a downgrade. Give a later version.`);
  }
}

/** The clusters that have a stage left, each with that stage. */
async function listTurns(
  clusters: readonly ClusterProgress[],
  to: string,
  inventory: Inventory,
  context: PlanContext,
): Promise<Map<ClusterProgress, ClusterTurn>> {
  const turns = new Map<ClusterProgress, ClusterTurn>();
  for (const progress of clusters) {
    const contents = inventory.clusters.get(progress.key);
    if (!contents) continue;
    const position = progress.locate(contents, context.catalog);
    const wanted = await findNextStage(position, to, {
      isPlanned: (task) => progress.isPlanned(task),
      listFollowers: (next) => findFollowers(contents, next, inventory, context),
    });
    if (wanted?.kubernetes !== position.minor) progress.finishMinor(position);
    if (wanted) turns.set(progress, { key: progress.key, wanted, followsManualStep: progress.hasManualStep });
  }
  return turns;
}

/** Raises the cluster's version alone, to see which other versions change with it. */
async function findFollowers(
  { controlPlane: { version } }: ClusterContents,
  next: string,
  inventory: Inventory,
  context: PlanContext,
): Promise<(part: Part) => boolean> {
  const { snapshot } = inventory.text;
  const edits = version && unlessDeclined(() => draftEdits([rewriteVersion(version, next)], snapshot));
  if (!edits) return () => false;
  const files = edits.map(({ file }) => file);
  const { parts } = await readEditedUnits(context, inventory, snapshot.withEdits(edits), files);
  return (part) => {
    const after = parts.get(part.key);
    return after !== undefined && readVersionText(after) !== readVersionText(part);
  };
}

function listWrittenFiles(changes: readonly Change[], { text: { snapshot } }: Inventory): Map<string, string> {
  const edits = listEdits(changes.filter(({ isManual }) => !isManual));
  const edited = snapshot.withEdits(edits);
  return new Map(edits.map(({ file }) => [file, edited.textOf(file)]));
}

function findUnread(context: PlanContext, scope: ScanScope): Promise<readonly UnreadInstaller[]> {
  const search = new UnreadSearch(context.request, scope);
  search.requestFiles();
  return readSnapshot(context, context.request.snapshot, ({ units, snapshot, project }) => {
    const inScope = units.filter((unit) => scope.needs(unit));
    const unread = search.find(inScope, inScope, snapshot);
    const broken = project.syntaxErrors().filter(({ span }) => scope.includes(span.file));
    return [...unread, ...broken.map(({ span }) => ({ span, what: 'this file', reason: 'it does not parse' }))];
  });
}

/** What one of a cluster's own units reads concerns it. So does anything else, if there is no other cluster. */
const mayConcern = ({ span }: UnreadInstaller, { members }: ClusterContents, { clusters }: Inventory): boolean =>
  clusters.size === 1 || members.some(({ unit }) => unitReads(unit, span.file));
