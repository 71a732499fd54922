import { analyseChart } from '../../../src/helm/chart/analyse.ts';
import { createChartKnowledge } from '../../../src/helm/chart/knowledge.ts';

export const MANIFEST = 'apiVersion: v2\nname: demo\nversion: 1.0.0\n';

export const filesOf = (texts) =>
  new Map(Object.entries({ 'Chart.yaml': MANIFEST, ...texts }).map(([path, text]) => [path, Buffer.from(text)]));

/** Facts pass through JSON and lose their order, as they do in the catalog. */
export function knowledgeOf(template, values = '', others = {}) {
  const { facts } = analyseChart(filesOf({ 'templates/main.yaml': template, 'values.yaml': values, ...others }));
  return createChartKnowledge(JSON.parse(JSON.stringify(facts)).reverse());
}

export const pathOf = (text) => text.split('.').map((step) => (/^\d+$/.test(step) ? Number(step) : step));
