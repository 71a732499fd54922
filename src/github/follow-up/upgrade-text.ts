import { createHash } from 'node:crypto';
import type { UpgradePlan, UpgradeReport, UpgradeReportCluster } from '../../api.ts';
import { PRODUCT } from '../../product.ts';
import { BODY_LIMIT } from '../../report/comment.ts';
import {
  byteLength,
  escapeMarkdown,
  formatCodeBlock,
  formatCollapsible,
  joinParagraphs,
} from '../../report/markdown.ts';
import { formatMarkdownUpgrade } from '../../report/upgrade/markdown.ts';
import { formatStageName, isManualStep, isWrittenNext } from '../../report/upgrade/wording.ts';
import { code, formatCount, formatList } from '../../text/prose.ts';
import type { FollowUp, FollowUpText } from './pulls.ts';

/** The space reserved for the marker and the headings. */
const FRAME_BYTES = 1000;
/** A plan in a note shares its comment with the review's summary. */
const MAX_NOTE_BYTES = 15_000;
const MAX_LISTED = 20;

const listWrittenSteps = ({ stages }: UpgradeReportCluster) =>
  stages.filter(isWrittenNext).flatMap(({ steps }) => steps.filter((step) => !isManualStep(step)));

/** The first line of the body: a hidden record of the stage that the follow-up holds. It names no line or commit. */
export function formatStageRecord({ clusters }: UpgradeReport): string {
  const steps = clusters.flatMap((cluster) =>
    listWrittenSteps(cluster).map(({ title }) => [cluster.root, cluster.varFiles, cluster.address, title]),
  );
  return `<!-- stage ${createHash('sha256').update(JSON.stringify(steps)).digest('hex').slice(0, 16)} -->`;
}

export const holdsStage = ({ text }: FollowUp, record: string): boolean => text?.body.startsWith(record) ?? false;

/** A name from the repository goes into a command only if the shell would leave it alone. */
const toShellWord = (text: string | null, placeholder: string): string =>
  text !== null && /^\w[\w.-]*$/.test(text) ? text : placeholder;

function listChecks({ name, from, parts }: UpgradeReportCluster): string[] {
  const cluster = toShellWord(name, 'CLUSTER_NAME');
  const pinnedAddons = parts.filter(({ kind, version }) => kind === 'addon' && version?.includes('-eksbuild.'));
  return [
    `aws eks describe-cluster --name ${cluster} --query 'cluster.[version,status]'   # ${from} and ACTIVE`,
    ...pinnedAddons.map(
      (addon) =>
        `aws eks describe-addon --cluster-name ${cluster} --addon-name ${toShellWord(addon.name, 'ADDON')} --query addon.addonVersion   # ${toShellWord(addon.version, 'as in the table')}`,
    ),
  ];
}

function formatAppliedQuestion(clusters: readonly UpgradeReportCluster[], base: string): string {
  const commands = [
    ...new Set(clusters.flatMap(listChecks).slice(0, MAX_LISTED)),
    `kubectl get nodes   # the kubelets' versions`,
    'helm list --all-namespaces   # the charts, as under "Now" in the table',
    'terraform plan -detailed-exitcode   # exits 0 when nothing is left to apply',
  ];
  return joinParagraphs([
    '### Was the last stage applied?',
    `Merged is not applied. This stage is safe only if what ${code(base)} declares is already running, so it is a draft. Check that on ${code(base)}, and then mark it ready for review.`,
    formatCodeBlock(commands.join('\n'), 'sh'),
  ]);
}

function formatChanges(clusters: readonly UpgradeReportCluster[], outside: readonly string[]): string {
  const titles = [...new Set(clusters.flatMap(listWrittenSteps).map(({ title }) => `- ${escapeMarkdown(title)}.`))];
  const more = titles.length > MAX_LISTED ? [`- And ${titles.length - MAX_LISTED} more, which the diff shows.`] : [];
  const isBlocked = clusters.some(({ stages }) => stages.some(({ next, steps }) => next && steps.some(isManualStep)));
  return joinParagraphs([
    '### What changes',
    [...titles.slice(0, MAX_LISTED), ...more].join('\n'),
    isBlocked ? 'This stage also has steps for a person. The stage after it waits for them.' : undefined,
    outside.length > 0
      ? `This also changes ${formatList(outside.map(code))}, outside the paths that the job checks. Ask their owners to review it.`
      : undefined,
  ]);
}

export function formatUpgradeText(
  { to }: UpgradePlan,
  report: UpgradeReport,
  base: string,
  outside: readonly string[],
): FollowUpText {
  const clusters = report.clusters.filter(({ stages }) => stages.some(isWrittenNext));
  const [name = '', another] = new Set(
    clusters.flatMap(({ stages }) => stages.filter(isWrittenNext).map(formatStageName)),
  );
  const stage = another ? `the next stage of ${formatCount(clusters.length, 'cluster')}` : name.toLowerCase();
  const opening = joinParagraphs([
    formatStageRecord(report),
    formatAppliedQuestion(clusters, base),
    formatChanges(clusters, outside),
    `${PRODUCT} keeps this up to date until somebody commits to it or closes it.`,
    '## The whole plan',
  ]);
  const plan = formatMarkdownUpgrade(report, BODY_LIMIT - FRAME_BYTES - byteLength(opening));
  return { title: `Kubernetes ${to}: ${stage}`, body: joinParagraphs([opening, plan]) };
}

/** The plan, for when there is no follow-up to show it in. */
export const formatPlanNote = ({ to }: UpgradePlan, report: UpgradeReport): string =>
  formatCollapsible(
    `The plan for Kubernetes ${to}`,
    formatMarkdownUpgrade(report, MAX_NOTE_BYTES),
    `${code(`${PRODUCT} upgrade --to ${to} --fix`)} writes the next stage.`,
  );
