import { Snapshot } from '../../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../../src/snapshot/store.ts';
import { loadProject } from '../../src/terraform/project.ts';
import type { Configuration, ProjectOptions } from '../../src/terraform/types.ts';
import type { Span } from '../../src/text/span.ts';
import type { Value } from '../../src/value/value.ts';

export type Files = Parameters<typeof createMemoryStore>[0];

/** Loads files from memory. A string is `main.tf`. `configuration` is the first one. */
export function load(files: Files | string, options?: ProjectOptions) {
  const snapshot = Snapshot.of(createMemoryStore(typeof files === 'string' ? { 'main.tf': files } : files));
  const project = loadProject(snapshot, options);
  return {
    snapshot,
    project,
    configuration: project.configurations[0] as Configuration,
    /** The source text that a span covers. */
    textAt: (span: Span | undefined) => span && snapshot.textOf(span.file).slice(span.start, span.end),
  };
}

/** Evaluates an expression in the top folder, beside other files. */
export function probe(expression: string, files: Files | string = {}) {
  const others = typeof files === 'string' ? { 'main.tf': files } : files;
  const loaded = load({ ...others, 'probe.tf': `resource "probe" "it" {\n  value = ${expression}\n}\n` });
  const value = loaded.configuration.resources(['probe'])[0]?.attribute('value');
  if (!value) throw new Error(`the expression does not parse: ${loaded.project.syntaxErrors()[0]?.message}`);
  return { ...loaded, value };
}

export const evaluate = (expression: string, files?: Files | string): Value => probe(expression, files).value;

/**
 * A value as plain data for a table of cases. Unknown is `?`, a symbol `<address.path>`, candidates `{ oneOf }`, a hole
 * `${…}`; an open list ends in `...`, and an open map has the key `...`.
 */
export function sketch(value: Value | undefined): unknown {
  switch (value?.kind) {
    case undefined:
      return undefined;
    case 'null':
      return null;
    case 'unknown':
      if (value.candidates) return { oneOf: value.candidates.map(sketch) };
      return value.reference ? `<${[value.reference.address, ...value.reference.path].join('.')}>` : '?';
    case 'partial':
      return value.pieces.map((piece) => ('hole' in piece ? '${…}' : piece.text)).join('');
    case 'list':
      return [...value.items.map(sketch), ...(value.open ? ['...'] : [])];
    case 'map':
      return Object.fromEntries([
        ...Array.from(value.entries, ([key, entry]) => [key, sketch(entry.value)]),
        ...(value.open ? [['...', true]] : []),
      ]);
    default:
      return value.value;
  }
}
