// What the AppProjects of the repository permit. They are often applied by hand, so every file counts.
import type { ProjectLimits } from '../../model/application.ts';
import { textOf } from '../../value/access.ts';
import { listItems } from '../../value/collections.ts';
import { fieldAt, textAt } from '../../value/fields.ts';
import type { Value } from '../../value/value.ts';
import { isKind, type ObjectDocument } from '../gitops/documents.ts';
import { UnitFiles } from '../gitops/files.ts';
import { isStandInUrl, normaliseGitUrl } from '../gitops/git-url.ts';
import { compileGlob } from '../gitops/globs.ts';
import { createFileSearch } from '../gitops/search.ts';

const findProjectFiles = createFileSearch(/\bkind *: *["']?AppProject\b|globalProjects/);
/** A patch, a replacement, or a project within a chart's values. */
const MAY_EDIT_PROJECT = /\b(?:targets?|sourceRepos|destinations|clusterResourceWhitelist) *:/;
const findSecretFiles = createFileSearch(/argocd\.argoproj\.io\/secret-type/);
const EXAMPLE_FOLDER = /(?:^|\/)(?:examples?|samples?|docs?)(?:\/|$)/;

const isExample = (path: string): boolean => EXAMPLE_FOLDER.test(path);

const isProject = (document: ObjectDocument): boolean => isKind(document, 'argoproj.io', 'AppProject');

/** A pattern that is unknown, a placeholder or a negation may match anything. */
function mayMatchPattern(pattern: string | undefined, text: string): boolean {
  if (pattern === undefined || /^!|[$<]|\{\{/.test(pattern)) return true;
  return pattern === text || (pattern !== '' && /[*?[{]/.test(pattern) && (compileGlob(pattern, true)?.(text) ?? true));
}

/** An empty text stands for a field that is left out. */
const readPattern = (item: Value, field: string): string | undefined =>
  item.kind === 'map' && !fieldAt(item, field) ? '' : textAt(item, field);

/** Argo CD adds a repository or a cluster whose Secret names a project to that project's lists. */
const hasScopedSecret = (name: string, { snapshot }: UnitFiles): boolean =>
  findSecretFiles(snapshot).some((file) =>
    [...snapshot.textOf(file).matchAll(/^ *project *: *["']?([\w.-]+)/gm)].some(([, project]) => project === name),
  );

/**
 * Undefined unless the project is declared, and nothing may widen it, as a patch or a global project does. A project
 * among examples counts only for the Applications among examples.
 */
export function readProjectLimits(name: string, unitFolder: string, files: UnitFiles): ProjectLimits | undefined {
  const own = new UnitFiles(files.snapshot);
  const byFile = findProjectFiles(files.snapshot)
    .filter((file) => isExample(unitFolder) || !isExample(file))
    .map((file) => ({
      file,
      projects: own.readObjects(file).documents.filter(isProject),
    }));
  const mayWiden = ({ file, projects }: (typeof byFile)[number]): boolean => {
    const text = files.snapshot.textOf(file);
    return text.includes('globalProjects') || (projects.length === 0 && MAY_EDIT_PROJECT.test(text));
  };
  const all = byFile.flatMap(({ projects }) => projects);
  const declared = all.filter(({ body }) => textAt(body, 'metadata', 'name') === name);
  const [first] = declared;
  if (!first || byFile.some(mayWiden) || hasScopedSecret(name, files)) return undefined;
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
      isStandInUrl(url) ||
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
