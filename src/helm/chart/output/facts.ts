import { Budget } from '../limits.ts';
import type { ValuesNode } from '../reads/things.ts';
import type { ChartSource } from '../source.ts';
import type { Fact } from '../types.ts';
import { displacementFacts, formFacts } from './form-facts.ts';
import { linesOf } from './lines.ts';
import { objectFacts } from './object-facts.ts';
import { outline } from './outline.ts';
import { type RefusalSite, renderChart } from './render.ts';
import { TermStore } from './store.ts';
import { all, disjuncts, match, pathsIn, type Term, UNKNOWN } from './term.ts';

const conjuncts = (term: Term): Term[] => match('all', term) ?? [term];

/** `['refuses', condition, ...paths objected to]`. One `fail` for many faults is split into a fact for each. */
function refusalFacts({ conditions }: RefusalSite, terms: TermStore): Fact[] {
  const last = conditions.at(-1) ?? true;
  return disjuncts(last).flatMap((objection): Fact[] => {
    const parts = conjuncts(all([...conditions.slice(0, -1), objection]));
    const paths = pathsIn(objection, 'with conditions');
    const neverCertain = parts.some((part) => match('each', part) || terms.store(part) === UNKNOWN || part === false);
    return neverCertain || paths.length === 0 ? [] : [['refuses', terms.store(all(parts)), ...paths]];
  });
}

/** Facts about what the chart prints. Throws `Opaque` past a limit. */
export function outputFacts(source: ChartSource, values: ValuesNode): Fact[] {
  const budget = new Budget();
  const terms = new TermStore(source, values);
  const facts = [...renderChart(source, budget)].flatMap(([file, { output, refusals }]) => {
    const documents = file.endsWith('NOTES.txt') ? [] : outline(linesOf(output, budget));
    return [
      ...refusals.flatMap((refusal) => refusalFacts(refusal, terms)),
      ...objectFacts(file, documents, terms),
      ...documents.flatMap((document) => [...formFacts(document, values), ...displacementFacts(document)]),
    ];
  });
  if (source.subcharts.length > 0) facts.push(['unlisted', true]);
  return [...facts, ...terms.definitionsFor(facts)];
}
