// What the AppProjects of the repository permit. They are often applied by hand, so every file counts.
import type { ProjectLimits } from '../../model/application.ts';
import { textOf } from '../../value/access.ts';
import { listItems } from '../../value/collections.ts';
import { fieldAt, textAt } from '../../value/fields.ts';
import type { Value } from '../../value/value.ts';
import { isKind, type ObjectDocument } from '../gitops/documents.ts';
import { UnitFiles } from '../gitops/files.ts';
import { normaliseGitUrl } from '../gitops/git-url.ts';
import { compileGlob } from '../gitops/globs.ts';
import { createFileSearch } from '../gitops/search.ts';

const findProjectFiles = createFileSearch(/^[ -]*kind *: *["']?AppProject["']? *\r?$|globalProjects/m);

const isProject = (document: ObjectDocument): boolean => isKind(document, 'argoproj.io', 'AppProject');

/** A pattern that is unknown, a placeholder or a negation may match anything. */
function mayMatchPattern(pattern: string | undefined, text: string): boolean {
  if (pattern === undefined || /^!|[$<]|\{\{/.test(pattern)) return true;
  return pattern === text || (pattern !== '' && /[*?[{]/.test(pattern) && (compileGlob(pattern, true)?.(text) ?? true));
}

/** An empty text stands for a field that is left out. */
const readPattern = (item: Value, field: string): string | undefined =>
  item.kind === 'map' && !fieldAt(item, field) ? '' : textAt(item, field);

/** Undefined unless the project is declared, and nothing may widen it, as a JSON patch or a global project does. */
export function readProjectLimits(name: string, files: UnitFiles): ProjectLimits | undefined {
  const own = new UnitFiles(files.snapshot);
  const byFile = findProjectFiles(files.snapshot).map((file) => ({
    file,
    projects: own.readObjects(file).documents.filter(isProject),
  }));
  const mayWiden = ({ file, projects }: (typeof byFile)[number]): boolean =>
    projects.length === 0 && /globalProjects|^[ -]*target *:/m.test(files.snapshot.textOf(file));
  const all = byFile.flatMap(({ projects }) => projects);
  const declared = all.filter(({ body }) => textAt(body, 'metadata', 'name') === name);
  const [first] = declared;
  if (!first || byFile.some(mayWiden)) return undefined;
  for (const { span } of declared) files.read(span.file);

  // Of several texts for one project, any may be the one that is applied.
  const mayList = (field: string, test: (item: Value) => boolean): boolean =>
    declared.some(({ body }) => {
      const { items, hidden } = listItems(fieldAt(body, 'spec', field));
      return hidden !== undefined || items.some(test);
    });
  return {
    name,
    locate: (field) => {
      const spec = fieldAt(first.body, 'spec');
      return (spec?.kind === 'map' ? spec.entries.get(field)?.key.origin : undefined) ?? first.at;
    },
    mayPermitSource: (url) =>
      mayList('sourceRepos', (item) => mayMatchPattern(normaliseGitUrl(textOf(item)), normaliseGitUrl(url) ?? '')),
    mayPermitNamespace: (namespace) =>
      mayList('destinations', (item) => mayMatchPattern(readPattern(item, 'namespace'), namespace)),
    mayPermitClusterKind: (group, kind) =>
      mayList(
        'clusterResourceWhitelist',
        (item) =>
          mayMatchPattern(readPattern(item, 'group'), group) && mayMatchPattern(readPattern(item, 'kind'), kind),
      ),
  };
}
