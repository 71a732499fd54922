import {
  openLocalScan,
  runLocalUpgrade,
  Scanner,
  type LocalUpgradeOptions,
  type UpgradePlan,
  type UpgradeReport,
} from '../api.ts';
import { UsageError } from '../product.ts';
import { toSafeJson } from '../report/json.ts';
import { escapeLogLine, escapeRunnerCommands } from '../report/log.ts';
import { formatUnifiedDiff } from '../report/patch.ts';
import { buildUpgradeReport } from '../report/upgrade/json.ts';
import { formatMarkdownUpgrade } from '../report/upgrade/markdown.ts';
import { formatPrettyUpgrade } from '../report/upgrade/pretty.ts';
import { formatClusterHeading, formatStageName, isManualStep } from '../report/upgrade/wording.ts';
import { formatList } from '../text/prose.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { parseChoiceFlag, parseFlags } from './arguments.ts';
import { formatPatch } from './diff.ts';
import { detectTerminalStyle, type Terminal } from './terminal.ts';

const FLAGS = {
  to: { type: 'string' },
  format: { type: 'string' },
  fix: { type: 'boolean' },
  diff: { type: 'boolean' },
  'var-file': { type: 'string', multiple: true },
  config: { type: 'string' },
  online: { type: 'boolean' },
  download: { type: 'boolean' },
  'cache-dir': { type: 'string' },
} as const;

const FORMATS = ['pretty', 'json', 'markdown'] as const;

export async function upgradeCommand(args: readonly string[], terminal: Terminal): Promise<number> {
  const { values: flags, positionals } = parseFlags(args, FLAGS);
  const format = parseChoiceFlag('--format', flags.format, FORMATS) ?? 'pretty';
  if (flags.to === undefined) throw new UsageError('upgrade needs the version to reach, as in --to 1.33.');
  if (flags.fix && flags.diff) throw new UsageError('--fix writes the stage and --diff only prints it: choose one.');

  const { to, ...options } = {
    to: flags.to,
    cwd: terminal.cwd,
    paths: positionals,
    varFiles: flags['var-file'],
    config: flags.config,
    online: flags.online,
    download: flags.download,
    cacheDir: flags['cache-dir'],
    fix: flags.fix,
  } satisfies Record<keyof LocalUpgradeOptions, unknown>;
  const { stdout, stderr } = terminal;
  const printNotes = (notes: readonly string[]): unknown =>
    stderr.write(notes.map((note) => `${escapeLogLine(note)}\n`).join(''));
  const local = await openLocalScan(options, { onWarning: (message) => stderr.write(`${message}\n`) });
  const { workspace } = local;
  const scanner = new Scanner();

  if (flags.diff) {
    const plan = await scanner.planUpgrade(local.request, { to, nextOnly: true });
    const { patch, notes } = buildStagePatch(plan, workspace, terminal);
    stdout.write(patch);
    printNotes([...describeNextStages(buildUpgradeReport(plan, workspace.displayPath)), ...notes]);
    return exitStatus(plan);
  }
  const { plan, done, written } = await runLocalUpgrade(scanner, local, to);
  if (done && written.length > 0) {
    const stages = describeNextStages(buildUpgradeReport(done, workspace.displayPath));
    printNotes([...stages, `Wrote ${formatList(written)}. Apply this stage before you write the next.`, '']);
  } else if (done) {
    printNotes([
      exitStatus(done) === 0 ? 'Nothing was written.' : 'Nothing was written: the next step needs a person.',
    ]);
  }
  stdout.write(formatUpgrade(format, buildUpgradeReport(plan, workspace.displayPath), terminal));
  return exitStatus(plan);
}

const exitStatus = ({ clusters }: UpgradePlan): number => (clusters.some(({ stages }) => stages.length > 0) ? 1 : 0);

function formatUpgrade(format: (typeof FORMATS)[number], report: UpgradeReport, terminal: Terminal): string {
  if (format === 'json') return toSafeJson(report);
  if (format === 'pretty') return formatPrettyUpgrade(report, detectTerminalStyle(terminal));
  return `${formatMarkdownUpgrade(report).split('\n').map(escapeRunnerCommands).join('\n')}\n`;
}

const describeNextStages = ({ clusters }: UpgradeReport): string[] =>
  clusters.flatMap((cluster) =>
    cluster.stages
      .filter(({ next }) => next)
      .flatMap((stage) => [
        `${formatClusterHeading(cluster)}. ${formatStageName(stage)}:`,
        ...stage.steps.map((step) =>
          isManualStep(step)
            ? `- By hand: ${step.title}. ${step.why}`
            : `- ${step.title}. ${step.why} ${step.fix?.effect ?? ''}`.trimEnd(),
        ),
      ]),
  );

/** A stage is proved as a whole, so no part of it is printed if another part cannot be. */
function buildStagePatch(
  { text, files }: UpgradePlan,
  workspace: Workspace,
  terminal: Terminal,
): { patch: string; notes: string[] } {
  if (files.size === 0) return { patch: '', notes: ['There is no patch to print.'] };
  if ([...files].some(([path, after]) => formatUnifiedDiff(text, path, after) === undefined)) {
    return {
      patch: '',
      notes: ['The patch is not printed, because it would show a sensitive value. --fix writes it.'],
    };
  }
  return formatPatch(text, files, workspace, terminal);
}
