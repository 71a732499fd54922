import MarkdownIt from 'markdown-it';
import colours from 'picocolors';
import { formatAnnotations } from '../../src/report/annotations.ts';
import { formatCommentBody } from '../../src/report/comment.ts';
import { formatJsonReport } from '../../src/report/json.ts';
import { formatLogLines } from '../../src/report/log.ts';
import { formatPrettyReport } from '../../src/report/pretty.ts';
import { formatSarifReport } from '../../src/report/sarif.ts';
import { formatSummary } from '../../src/report/summary.ts';

const markdown = new MarkdownIt({ html: true });

/** Everything that can be printed or posted about a scan. */
export const formatOutputs = (result) => ({
  pretty: formatPrettyReport(result, { colours: colours.createColors(false), width: 100 }),
  json: formatJsonReport(result),
  sarif: formatSarifReport(result, []),
  log: formatLogLines(result).join('\n'),
  annotations: formatAnnotations(result).join('\n').replace(/^::/gm, ''),
  summary: formatSummary(result),
  comments: result.findings.map((finding) => formatCommentBody(result, [finding])).join('\n\n'),
});

/** The places where a runner, a terminal or GitHub would act on the `HOSTILE_TEXT` of a repository. */
export function findActiveText({ summary, comments, ...plain }: ReturnType<typeof formatOutputs>): string[] {
  const html = markdown.render(`${summary}\n\n${comments}`).replace(/<code[^>]*>[^<]*<\/code>/g, '');
  return [
    ...Object.values(plain).flatMap((text) => text.match(/.*(?:^\s*::|##\[|(?!\n)\p{Cc}).*/gmu) ?? []),
    ...(html.match(/.*(?:<img|@victim|href="\/\/evil).*/g) ?? []),
  ];
}
