import { memoizeByText } from '../../../util/memoize.ts';
import { getProperty, isEmpty } from '../../../value/plain.ts';
import type { Plain } from '../../../value/value.ts';
import { isDefaultKept } from '../key-facts.ts';
import { StepBudget, UnanalysableChartError } from '../limits.ts';
import type { ValuesNode } from '../reads/abstract-values.ts';
import { type ChartSource, readChartText } from '../source.ts';
import type { ChartFact, ChartFiles } from '../types.ts';
import { findGivenObject, listWholeObjectLines } from './given-objects.ts';
import { type Guard, splitOutputLines } from './lines.ts';
import { areMutuallyExclusive, buildYamlOutline, type OutlineNode } from './outline.ts';
import { plainToTerm, projectEntries, repeatedCollection } from './project.ts';
import { FIELDS_BY_KIND, FIELDS_OF_COMPUTED_KIND, type FieldShape, HEADER_FIELDS } from './recorded-fields.ts';
import { textToData } from './select.ts';
import { isProse, TermStore } from './store.ts';
import { allTerm, collectValuesPaths, isOperation, type Term, UNKNOWN_TERM } from './term.ts';

type Document = readonly OutlineNode[];

const CRD_FILE = /^crds\/.*\.(?:ya?ml|json)$/;
/** Nearly all of a CRD is its schema, which is indented further than any field that is recorded. */
const DEEP_LINES = /^ {11}.*\n/gm;
const MAX_CACHED_CHARACTERS = 32 * 1024 * 1024;
const MAX_DEFAULT_LENGTH = 4000;
/** Templates, digests and credentials are left out of the defaults. */
const UNRECORDED_TEXT = /[{$]\{|\n|[\da-f]{40}/;
const SECRET_KEY = /password$|token$/i;
/** A default that is not recorded, but is known not to be empty. */
const FILLED: Term = ['filled'];

// CRDs seldom change from one version of a chart to the next.
const outlineCrdText = memoizeByText(MAX_CACHED_CHARACTERS, (text) =>
  buildYamlOutline(splitOutputLines(text.replace(DEEP_LINES, ''), new StepBudget())),
);

const outlinesByContent = new WeakMap<Uint8Array, Document[]>();

function outlineCrdFile(files: ChartFiles, file: string): Document[] {
  const bytes = files.get(file) ?? new Uint8Array();
  const outline = outlinesByContent.get(bytes) ?? outlineCrdText(readChartText(files, file) ?? '');
  outlinesByContent.set(bytes, outline);
  return outline;
}

const defaultText = (text: string, key: string): Term =>
  text !== '' && (isProse(text) || UNRECORDED_TEXT.test(text) || SECRET_KEY.test(key)) ? FILLED : text;

/**
 * Collects the facts of every object that a chart can render:
 * - `['manifest', file, kind, condition, header, rest, ...loops]`: an object, once for each item of the loops around it.
 * - `['manifest-given', file, condition, object, ...loops]`: the same for an object that the values hold whole.
 * - `['manifest-gap', condition]`: the chart may then render objects that these facts leave out.
 * - `['manifest-default', path, term]`: a default that these facts use and that the facts of the keys do not keep.
 * - `['dependency', dependency]`: a subchart.
 */
export class ManifestFactBuilder {
  readonly #source: ChartSource;
  readonly #terms: TermStore;
  readonly #otherKinds: FieldShape;
  readonly #isCompact: boolean;
  readonly #facts: ChartFact[] = [];

  constructor(source: ChartSource, values: ValuesNode, detail: 'compact' | 'full') {
    this.#source = source;
    this.#terms = new TermStore(source, values, { isForManifests: true });
    this.#isCompact = detail === 'compact';
    this.#otherKinds = this.#isCompact ? {} : { spec: true };
  }

  addTemplate(file: string, documents: readonly Document[]): void {
    for (const document of documents) {
      for (const line of listWholeObjectLines(document)) this.#addGiven(file, line);
      for (const entry of document) if (entry.key === 'kind') this.#addObject(file, document, entry);
    }
  }

  finish(): ChartFact[] {
    for (const file of this.#source.files.keys()) if (CRD_FILE.test(file)) this.#addCrdFile(file);
    const facts = [...this.#facts, ...this.#source.dependencies.map((each): ChartFact => ['dependency', each])];
    facts.push(...this.#defaultsFor([...facts, ...this.#terms.definitionsFor(facts)]));
    return [...facts, ...this.#terms.definitionsFor(facts)];
  }

  #addCrdFile(file: string): void {
    try {
      this.addTemplate(file, outlineCrdFile(this.#source.files, file));
    } catch (error) {
      if (!(error instanceof UnanalysableChartError)) throw error;
      this.#facts.push(['manifest-gap', true]);
    }
  }

  #storeGuard(guard: Guard): { condition: Term; loops: Term[] } {
    const loops = guard.map(repeatedCollection).filter((collection) => collection !== undefined);
    const others = guard.filter((condition) => repeatedCollection(condition) === undefined);
    return {
      condition: this.#terms.storeCondition(allTerm(others)),
      loops: loops.map((collection) => this.#terms.store(collection)),
    };
  }

  #addGiven(file: string, { value, guard }: OutlineNode): void {
    const given = findGivenObject(value);
    if (!given) {
      this.#facts.push(['manifest-gap', this.#terms.storeCondition(allTerm(guard))]);
      return;
    }
    const { condition, loops } = this.#storeGuard(guard);
    const object: Term = given.isExtended ? ['merge', ['tpl', given.data], UNKNOWN_TERM] : ['tpl', given.data];
    this.#facts.push(['manifest-given', file, condition, this.#terms.store(object), ...loops]);
  }

  #addObject(file: string, document: Document, { value, guard }: OutlineNode): void {
    const kind = textToData(value);
    // The outline has a document for each item of a list.
    if (kind === 'List') return;
    const entries = document.filter((entry) => !areMutuallyExclusive(entry.guard, guard));
    const isHeader = ({ kind: form, key }: OutlineNode): boolean => form === 'block' || String(key) in HEADER_FIELDS;
    const shape = isOperation(kind) ? FIELDS_OF_COMPUTED_KIND : (FIELDS_BY_KIND.get(String(kind)) ?? this.#otherKinds);
    const header = projectEntries(entries.filter(isHeader), HEADER_FIELDS, guard);
    const rest = projectEntries(
      entries.filter((entry) => !isHeader(entry)),
      shape,
      guard,
    );
    const { condition, loops } = this.#storeGuard(guard);
    const store = (term: Term): Term => this.#terms.store(term);
    this.#facts.push(['manifest', file, store(kind), condition, store(header), store(rest), ...loops]);
  }

  #defaultsFor(facts: readonly ChartFact[]): ChartFact[] {
    const { defaults, subcharts } = this.#source;
    const passedDown = subcharts.length > 0 ? [...subcharts, 'global'].map((key) => [key]) : [];
    const used = collectValuesPaths(['list', ...facts.flatMap(termsIn)], 'with conditions');
    return [...used, ...passedDown].flatMap((path): ChartFact[] => {
      const plain = path.reduce<Plain | undefined>(getProperty, defaults);
      const key = path.at(-1) ?? '';
      if (plain === undefined || isEmpty(plain) || isDefaultKept(key, plain)) return [];
      const term = plainToTerm(plain, defaultText, key);
      const isTooLarge =
        this.#isCompact && !passedDown.includes(path) && JSON.stringify(term).length > MAX_DEFAULT_LENGTH;
      return term === FILLED || isTooLarge ? [] : [['manifest-default', path, this.#terms.store(term)]];
    });
  }
}

function termsIn(fact: ChartFact): Term[] {
  if (fact[0] === 'manifest' || fact[0] === 'manifest-given' || fact[0] === 'manifest-term') return fact.slice(2);
  return fact[0] === 'manifest-gap' ? [fact[1]] : [];
}
