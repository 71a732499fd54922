// What one source of an Application applies: a chart, a kustomization or a folder of manifests.
import { posix } from 'node:path';
import { code } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { mapFromEntries, textOf, toBoolean } from '../../value/access.ts';
import { explainUnknown, listEntries } from '../../value/collections.ts';
import { fieldAt, textAt } from '../../value/fields.ts';
import type { Value } from '../../value/value.ts';
import type { DocumentList } from '../gitops/documents.ts';
import type { UnitFiles } from '../gitops/files.ts';
import { compileGlob, listFoldersBelow } from '../gitops/globs.ts';
import { buildKustomization, type BuildResult } from '../kustomize/build.ts';
import { findKustomizationFile } from '../kustomize/kustomizations.ts';
import type { SourceFolder } from './helm.ts';
import { followsDefaultBranch, type OwnRepository } from './repository.ts';

export type Contents =
  | { readonly kind: 'chart'; readonly local?: SourceFolder }
  | ({ readonly kind: 'objects'; readonly folder?: string } & BuildResult)
  /** `reason` follows "because". */
  | { readonly kind: 'unread'; readonly reason: string; readonly missingFolder?: Value };

/** The settings under `kustomize` that a kustomization spells in the same way. */
const OVERLAY_FIELDS = new Set([
  'namespace',
  'namePrefix',
  'nameSuffix',
  'commonLabels',
  'commonAnnotations',
  'patches',
  'components',
  'replicas',
]);

/** Argo CD drops a section that holds only zero values before it decides what kind of source it has. */
const isGiven = (section: Value | undefined): boolean =>
  listEntries(section).items.some(
    ({ value }) => value.kind !== 'null' && !['', 'false'].includes(textOf(value) ?? '?'),
  );

export function readContents(source: Value, files: UnitFiles, repository: OwnRepository, at: Span): Contents {
  const unread = (reason: string): Contents => ({ kind: 'unread', reason });
  if (source.kind !== 'map') return unread(`its source is unknown: ${explainUnknown(source)}`);
  const given = (field: string): Value | undefined =>
    textAt(source, field) === '' ? undefined : fieldAt(source, field);
  const [chart, path] = [given('chart'), given('path')];
  if (source.entries.has('plugin')) return unread('a plugin renders its source');
  if (chart && (chart.kind !== 'unknown' || textOf(path) === undefined)) {
    return chart.kind === 'unknown' && path ? unread('its chart and its path are unknown') : { kind: 'chart' };
  }
  if (textAt(source, 'repoURL')?.startsWith('oci://')) return { kind: 'chart' };
  if (!path)
    return given('ref') ? { kind: 'objects', documents: [], charts: [], unread: [] } : unread('its source has no path');

  const relative = textOf(path);
  if (relative === undefined) return unread(`its path is unknown: ${explainUnknown(path)}`);
  const root = repository.findRoot(source, relative, at.file);
  const folder = root === undefined ? undefined : files.findFolder(`${root}/${relative}`);
  files.foldersReached.add(posix.join(root ?? '.', relative, '.'));
  if (root === undefined) return unread('its source is another repository');
  if (folder === undefined) {
    const isMissing =
      repository.isLikelyOwn(source) && followsDefaultBranch(source) && files.isCertainlyAbsent(`${root}/${relative}`);
    const reason = `${code(relative)} is not in this repository`;
    return { kind: 'unread', reason, missingFolder: isMissing ? path : undefined };
  }

  const directory = fieldAt(source, 'directory');
  const hasChart = files.list(folder).files.includes(posix.join(folder, 'Chart.yaml'));
  const isKustomization = findKustomizationFile(files, folder) !== undefined;
  if (hasChart && !isGiven(directory) && (!isKustomization || isGiven(fieldAt(source, 'helm')))) {
    return { kind: 'chart', local: { root, folder } };
  }
  if (isKustomization && !isGiven(directory)) {
    const fields = listEntries(fieldAt(source, 'kustomize')).items.filter(({ key }) => OVERLAY_FIELDS.has(key.value));
    const overlay = fields.length > 0 ? mapFromEntries(fields) : undefined;
    return { kind: 'objects', folder, ...buildKustomization(files, folder, overlay) };
  }
  const list = readDirectory(folder, directory, files, at);
  return list ? { kind: 'objects', charts: [], ...list } : unread('its `include` or `exclude` cannot be evaluated');
}

function readDirectory(
  folder: string,
  settings: Value | undefined,
  files: UnitFiles,
  at: Span,
): DocumentList | undefined {
  const [includes, excludes] = ['include', 'exclude'].map((field) => {
    const pattern = fieldAt(settings, field);
    return pattern && textOf(pattern) !== '' ? compileGlob(textOf(pattern) ?? '', true) : () => field === 'include';
  });
  if (!includes || !excludes) return undefined;
  const lists = (toBoolean(fieldAt(settings, 'recurse')) ? listFoldersBelow(files, folder) : [folder])
    .flatMap((each) => files.list(each).files)
    .filter((file) => /\.(?:ya?ml|json|jsonnet)$/.test(file))
    .filter((file) => includes(posix.relative(folder, file)) && !excludes(posix.relative(folder, file)))
    .map((file): DocumentList => {
      if (file.endsWith('.jsonnet'))
        return { documents: [], unread: [{ span: at, what: code(file), reason: 'it is Jsonnet' }] };
      const isSkipped = textOf(files.readText(file))?.includes('+argocd:skip-file-rendering');
      return isSkipped ? { documents: [], unread: [] } : files.readObjects(file, at);
    });
  return {
    documents: lists.flatMap(({ documents }) => documents).filter(({ body }) => fieldAt(body, 'metadata')),
    unread: lists.flatMap(({ unread }) => unread),
  };
}
