// `npm run catalog:table`: rewrites the table of charts in docs/catalog.md from the files in catalog/.
import { readFileSync, writeFileSync } from 'node:fs';
import { openCatalog } from '../../src/catalog/catalog.ts';
import type { ChartSource } from '../../src/catalog/chart-source.ts';
import type { ChartKnowledge } from '../../src/helm/chart/types.ts';
import { packagePath } from '../../src/product.ts';
import { compareText } from '../../src/util/group.ts';
import { sourceId } from './source.ts';
import { CHART_SOURCES } from './sources.ts';

const PAGE = packagePath('docs/catalog.md');
/** The first group is the table's heading with the line below it. */
const TABLE = /^(\| Chart +\| Repository .*\n.*\n)(?:\|.*\n)+/m;

const catalog = openCatalog({});

/** The percentage of the chart's keys that would be reported as ignored if their last step were misspelt. */
function measureCheckedKeys(knowledge: ChartKnowledge): number {
  const paths = knowledge.keys().map(({ path }) => path);
  const named = paths.filter((path) => !path.includes('*'));
  const checked = named.filter((path) => knowledge.hasNoEffect(path.with(-1, `${path.at(-1)}Misspelt`)));
  return Math.round((100 * checked.length) / Math.max(named.length, 1));
}

function formatRow(source: ChartSource): string {
  const releases = catalog.chartNamed(sourceId(source))?.releases ?? [];
  const analysed = releases.filter((release) => release.knowledge());
  const newest = analysed.findLast(({ version }) => !version.includes('-')) ?? analysed.at(-1);
  const knowledge = newest?.knowledge();
  if (!newest || !knowledge) throw new Error(`${sourceId(source)} has no facts. Run \`npm run catalog\` first.`);
  const repositories = new Set(source.git.map(({ repository }) => repository));
  const cells = [
    `\`${source.name}\``,
    `\`${source.addresses[0].url}\``,
    releases.length,
    analysed.length,
    newest.version,
    `${measureCheckedKeys(knowledge)}%`,
    Array.from(repositories, (name) => `[${name}](https://github.com/${name})`).join(', '),
  ];
  return `| ${cells.join(' | ')} |\n`;
}

const rows = CHART_SOURCES.toSorted((a, b) => compareText(a.name, b.name)).map(formatRow);
const page = readFileSync(PAGE, 'utf8');
if (!TABLE.test(page)) throw new Error(`${PAGE} has no table of charts.`);
writeFileSync(
  PAGE,
  page.replace(TABLE, (_, heading: string) => heading + rows.join('')),
);
