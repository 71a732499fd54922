import { expect } from '@jest/globals';
import { openCatalog } from '../../src/catalog/catalog.ts';
import { buildModel } from '../../src/sources/terraform/build.ts';
import type { HelmInstall, ManagedInstall } from '../../src/model/install.ts';
import type { Model } from '../../src/model/model.ts';
import { Snapshot } from '../../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../../src/snapshot/store.ts';
import { loadProject } from '../../src/terraform/project.ts';
import type { Span } from '../../src/text/span.ts';
import { toPlain, valueAt } from '../../src/value/access.ts';
import type { KeyPath, Value } from '../../src/value/value.ts';

const catalog = openCatalog();

/** The model of the first configuration. A string stands for main.tf. */
export function modelOf(files: string | Record<string, string>): Model & { textAt(span?: Span): string | undefined } {
  const snapshot = Snapshot.of(createMemoryStore(typeof files === 'string' ? { 'main.tf': files } : files));
  const project = loadProject(snapshot);
  const model = buildModel(project.configurations[0], catalog, snapshot);
  expect(project.syntaxErrors()).toEqual([]);
  return { ...model, textAt: (span) => span && snapshot.textOf(span.file).slice(span.start, span.end) };
}

export function onlyInstall(files: string | Record<string, string>): HelmInstall & ManagedInstall {
  const { installs } = modelOf(files);
  expect(installs).toHaveLength(1);
  return installs[0] as HelmInstall & ManagedInstall;
}

/** Undefined for what is absent, and `?` for what is not wholly known. */
export function plain(value: Value | undefined, path: KeyPath = []) {
  const inner = valueAt(value, path);
  const known = inner && toPlain(inner);
  return inner && known === undefined ? '?' : known;
}

/** Inputs that nothing in view gives a value. */
export const UNKNOWNS = 'variable "flag" {}\nvariable "other" {}\n';
