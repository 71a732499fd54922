// What the terminal and Markdown forms of an upgrade plan share.
import { code, formatCount, formatList, joinSentences } from '../../text/prose.ts';
import type {
  UpgradeReport,
  UpgradeReportCluster,
  UpgradeReportPart,
  UpgradeReportStage,
  UpgradeReportStep,
} from '../json-types.ts';

export const isManualStep = ({ fix, fixWithheld }: UpgradeReportStep): boolean => fix === null && !fixWithheld;

/** Whether `--fix` writes any of it now. */
export const isWrittenNext = ({ next, steps }: UpgradeReportStage): boolean => next && !steps.every(isManualStep);

export function formatClusterHeading({ name, address, root, varFiles, from, to }: UpgradeReportCluster): string {
  const where = root === '.' ? '' : ` in ${code(root)}`;
  const when = varFiles.length > 0 ? ` with ${formatList(varFiles.map(code))}` : '';
  const label = name === null ? `${code(address)}${where}${when}` : `${code(name)} (${code(address)}${where}${when})`;
  return `Cluster ${label}: ${from ?? 'an unknown version'} to ${to}`;
}

const STAGE_NAMES: Readonly<Record<UpgradeReportStage['phase'], string>> = {
  prepare: 'Prepare for',
  'control-plane': 'Upgrade the control plane to',
  nodes: 'Upgrade the nodes to',
  follow: 'Bring the add-ons up to',
};

export const formatStageName = ({ phase, kubernetes }: UpgradeReportStage): string =>
  `${STAGE_NAMES[phase]} ${kubernetes}`;

export interface TableCell {
  readonly text: string;
  readonly status?: UpgradeReportPart['minors'][number]['status'];
}

export const TABLE_LEGEND =
  'A version is what the plan moves to. "follows" moves with the control plane, and "?" could not be checked.';

function formatCell({ status, version }: UpgradeReportPart['minors'][number]): TableCell {
  const texts = {
    keep: 'ok',
    follows: 'follows',
    unknown: '?',
    change: version ?? 'edit',
    manual: version ? `${version} by hand` : 'by hand',
  };
  return { status, text: texts[status] };
}

/** The header and a row for each part. Undefined when the plan covers no minor. */
export function buildTable({ parts }: UpgradeReportCluster): { header: string[]; rows: TableCell[][] } | undefined {
  const minors = parts[0]?.minors.map(({ kubernetes }) => kubernetes) ?? [];
  if (minors.length === 0) return undefined;
  const rows = parts.map((part) => [
    { text: part.kind === 'nodes' ? `nodes: ${part.name}` : part.name },
    { text: part.version ?? '-' },
    ...part.minors.map(formatCell),
  ]);
  return { header: ['Kubernetes', 'Now', ...minors], rows };
}

/** Says how much is left, and who must act next. */
export function formatUpgradeResultLine({ clusters }: UpgradeReport): string {
  const stages = clusters.flatMap((cluster) => cluster.stages);
  const unchecked = clusters.flatMap((cluster) => cluster.unchecked).length;
  const caveat = unchecked > 0 && `The plan cannot vouch for ${formatCount(unchecked, 'item')}.`;
  if (stages.length === 0) return joinSentences('Nothing is left to do in the source.', caveat);
  const manual = stages.flatMap(({ steps }) => steps).filter(isManualStep).length;
  return joinSentences(
    `${formatCount(stages.length, 'stage remains', 'stages remain')}, and each is an apply of its own.`,
    manual > 0 && `${formatCount(manual, 'step needs', 'steps need')} a person.`,
    caveat,
  );
}
