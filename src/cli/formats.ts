import { formatAnnotations } from '../report/annotations.ts';
import { formatJsonReport } from '../report/json.ts';
import { formatLogLines, escapeRunnerCommands } from '../report/log.ts';
import { pathFromRoot } from '../report/locations.ts';
import { formatPrettyReport } from '../report/pretty.ts';
import { RULE_LIST, type ScanResult } from '../api.ts';
import { detectTerminalStyle, type Terminal } from './terminal.ts';
import type { Workspace } from '../workspace/workspace.ts';

export const OUTPUT_FORMATS = ['pretty', 'json', 'sarif', 'markdown', 'github', 'gitlab'] as const;

export async function formatReport(
  format: (typeof OUTPUT_FORMATS)[number],
  result: ScanResult,
  { inGit, displayPath }: Workspace,
  terminal: Terminal,
): Promise<string> {
  // A code host knows a file by its path in the repository, whatever folder the job runs in.
  const repositoryPath = inGit ? pathFromRoot : displayPath;
  switch (format) {
    case 'pretty':
      return formatPrettyReport(result, detectTerminalStyle(terminal), displayPath);
    case 'json':
      return formatJsonReport(result, displayPath);
    case 'sarif':
      return (await import('../report/sarif.ts')).formatSarifReport(result, RULE_LIST, repositoryPath);
    case 'gitlab':
      return (await import('../report/gitlab.ts')).formatGitLabReport(result, repositoryPath);
    case 'markdown': {
      const { formatSummary } = await import('../report/summary.ts');
      return formatSummary(result, { displayPath: repositoryPath, limit: Infinity })
        .split('\n')
        .map(escapeRunnerCommands)
        .join('\n');
    }
    case 'github':
      // GitHub shows only some annotations, so every finding also gets a log line with its location.
      return `${[...formatAnnotations(result, repositoryPath), ...formatLogLines(result, repositoryPath)].join('\n')}\n`;
  }
}
