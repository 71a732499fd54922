import MarkdownIt from 'markdown-it';
import colours from 'picocolors';
import { formatUpgradeText } from '../../src/github/follow-up/upgrade-text.ts';
import { formatAnnotations } from '../../src/report/annotations.ts';
import { formatCommentBody } from '../../src/report/comment.ts';
import { formatGitLabReport } from '../../src/report/gitlab.ts';
import { formatJsonReport } from '../../src/report/json.ts';
import { formatLogLines } from '../../src/report/log.ts';
import { formatPrettyReport } from '../../src/report/pretty.ts';
import { formatSarifReport } from '../../src/report/sarif.ts';
import { formatSummary } from '../../src/report/summary.ts';
import { buildUpgradeReport } from '../../src/report/upgrade/json.ts';
import { formatMarkdownUpgrade } from '../../src/report/upgrade/markdown.ts';
import { formatPrettyUpgrade } from '../../src/report/upgrade/pretty.ts';

const markdown = new MarkdownIt({ html: true });
const STYLE = { colours: colours.createColors(false), width: 100 };

/** Everything that can be printed or posted about a scan. */
export const formatOutputs = (result) => ({
  pretty: formatPrettyReport(result, STYLE),
  json: formatJsonReport(result),
  sarif: formatSarifReport(result, []),
  gitlab: formatGitLabReport(result),
  log: formatLogLines(result).join('\n'),
  annotations: formatAnnotations(result).join('\n').replace(/^::/gm, ''),
  summary: formatSummary(result),
  comments: result.findings.map((finding) => formatCommentBody(result, [finding])).join('\n\n'),
});

export function formatUpgradeOutputs(plan) {
  const report = buildUpgradeReport(plan);
  return {
    pretty: formatPrettyUpgrade(report, STYLE),
    summary: formatMarkdownUpgrade(report),
    comments: formatUpgradeText(plan, report, 'main', []).body,
  };
}

/** The places where a runner, a terminal or GitHub would act on the `HOSTILE_TEXT` of a repository. */
export function findActiveText({ summary, comments, ...plain }: Record<string, string>): string[] {
  const html = markdown.render(`${summary}\n\n${comments}`).replace(/<code[^>]*>[^<]*<\/code>/g, '');
  return [
    ...Object.values(plain).flatMap((text) => text.match(/.*(?:^\s*::|##\[|(?!\n)\p{Cc}).*/gmu) ?? []),
    ...(html.match(/.*(?:<img|@victim|href="\/\/evil).*/g) ?? []),
  ];
}
