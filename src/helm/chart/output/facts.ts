import { StepBudget } from '../limits.ts';
import type { ValuesNode } from '../reads/abstract-values.ts';
import type { ChartSource } from '../source.ts';
import type { ChartFact } from '../types.ts';
import { deriveDisplacementFacts, deriveFormFacts } from './form-facts.ts';
import { deriveGivenObjectPaths } from './given-objects.ts';
import { splitOutputLines } from './lines.ts';
import type { ManifestFactBuilder } from './manifest-facts.ts';
import { deriveObjectFacts } from './object-facts.ts';
import { buildYamlOutline } from './outline.ts';
import { type FailureSite, partiallyEvaluateChart } from './render.ts';
import { TermStore } from './store.ts';
import { allTerm, disjuncts, matchOperator, collectValuesPaths, type Term, UNKNOWN_TERM } from './term.ts';

const conjuncts = (term: Term): Term[] => matchOperator('all', term) ?? [term];

/** `['refuses', condition, ...paths objected to]`. One `fail` for many faults is split into a fact for each. */
function deriveFailureFacts({ conditions }: FailureSite, terms: TermStore): ChartFact[] {
  const last = conditions.at(-1) ?? true;
  return disjuncts(last).flatMap((failureCondition): ChartFact[] => {
    const parts = conjuncts(allTerm([...conditions.slice(0, -1), failureCondition]));
    const paths = collectValuesPaths(failureCondition, 'with conditions');
    const neverCertain = parts.some(
      (part) => matchOperator('each', part) || terms.store(part) === UNKNOWN_TERM || part === false,
    );
    return neverCertain || paths.length === 0 ? [] : [['refuses', terms.store(allTerm(parts)), ...paths]];
  });
}

/** Facts about what the chart prints. Throws `UnanalysableChartError` past a limit. */
export function deriveOutputFacts(
  source: ChartSource,
  values: ValuesNode,
  manifests?: ManifestFactBuilder,
): ChartFact[] {
  const budget = new StepBudget();
  const terms = new TermStore(source, values);
  const facts = [...partiallyEvaluateChart(source, budget)].flatMap(([file, { output, failures }]) => {
    const documents = file.endsWith('NOTES.txt') ? [] : buildYamlOutline(splitOutputLines(output, budget));
    manifests?.addTemplate(file, documents);
    return [
      ...failures.flatMap((failure) => deriveFailureFacts(failure, terms)),
      ...deriveObjectFacts(file, documents, terms),
      ...deriveGivenObjectPaths(documents),
      ...documents.flatMap((document) => [...deriveFormFacts(document, values), ...deriveDisplacementFacts(document)]),
    ];
  });
  if (source.subcharts.length > 0) facts.push(['unlisted', true]);
  return [...facts, ...terms.definitionsFor(facts)];
}
