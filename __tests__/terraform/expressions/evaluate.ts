import { Snapshot } from '../../../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../../../src/snapshot/store.ts';
import { loadProject } from '../../../src/terraform/project.ts';
import { toPlain } from '../../../src/value/access.ts';
import { attempt, outcomeOf, SUPPORT_FILES } from './module.ts';

/** Evaluates an expression in a root module that also holds `declarations`. */
export function evaluate(expression: string, declarations = '', files = {}) {
  const text = `resource "probe" "this" {\n  value = (\n${expression}\n  )\n}\n${declarations}\n`;
  const project = loadProject(Snapshot.of(createMemoryStore({ ...SUPPORT_FILES, ...files, 'main.tf': text })));
  const value: any = project.configurations[0].resources(['probe'])[0].attribute('value');
  return { value, project, textAt: ({ start, end }) => text.slice(start, end) };
}

/** The plain value, FAILS, or undefined when it is not wholly known. */
export function outcome(expression: string) {
  const attempted: any = toPlain(evaluate(attempt(expression)).value);
  return attempted && outcomeOf(attempted);
}
