import { annotations } from '../report/annotations.ts';
import { jsonReport } from '../report/json.ts';
import { logLines, withoutCommands } from '../report/log.ts';
import { fromRoot } from '../report/places.ts';
import { prettyReport } from '../report/pretty.ts';
import { RULE_LIST } from '../scan/rule-list.ts';
import type { ScanResult } from '../scan/types.ts';
import { styleOf, type Terminal } from './terminal.ts';
import type { Workspace } from './workspace.ts';

export const FORMATS = ['pretty', 'json', 'sarif', 'markdown', 'github'] as const;

export async function formatted(
  format: (typeof FORMATS)[number],
  result: ScanResult,
  { inGit, nameOf }: Workspace,
  terminal: Terminal,
): Promise<string> {
  // A code host knows a file by its path in the repository, whatever folder the job runs in.
  const hostName = inGit ? fromRoot : nameOf;
  switch (format) {
    case 'pretty':
      return prettyReport(result, styleOf(terminal), nameOf);
    case 'json':
      return jsonReport(result, nameOf);
    case 'sarif':
      return (await import('../report/sarif.ts')).sarifReport(result, RULE_LIST, hostName);
    case 'markdown': {
      const { summary } = await import('../report/summary.ts');
      return summary(result, { nameOf: hostName, limit: Infinity }).split('\n').map(withoutCommands).join('\n');
    }
    case 'github':
      // The log keeps the findings past GitHub's limit on annotations, with their places.
      return `${[...annotations(result, hostName), ...logLines(result, hostName)].join('\n')}\n`;
  }
}
