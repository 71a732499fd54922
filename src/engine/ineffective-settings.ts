// The flags and config entries that have no effect on this scan. Each is listed with the skipped files.
import { locateChart, normaliseUrl } from '../catalog/location.ts';
import type { Catalog } from '../catalog/types.ts';
import { CONFIG_FILES } from '../config/types.ts';
import type { Install } from '../model/install.ts';
import { readSourceFile } from '../terraform/source/files.ts';
import { isConfigurationFile } from '../terraform/source/paths.ts';
import type { Configuration, SkippedFile } from '../terraform/types.ts';
import { code } from '../text/prose.ts';
import { textOf } from '../value/access.ts';
import type { UnitAnalysis } from './analyse.ts';
import type { ScanScope } from './scope.ts';
import { isTerraformRoot } from './sources.ts';
import type { ScanRequest } from './types.ts';

const LIBRARY = 'a module that another calls, or that lies in a `modules` folder, takes no var files';

export function findIneffectiveSettings(
  request: ScanRequest,
  scope: ScanScope,
  inScope: readonly UnitAnalysis[],
  catalog: Catalog,
): SkippedFile[] {
  const roots = inScope
    .filter(isTerraformRoot)
    .flatMap(({ configuration }) => configuration ?? [])
    .filter(({ role }) => role === 'root');
  return [
    ...findUnusedVarFileFlags(request, roots),
    ...findUnusedVarFileEntries(request, scope, roots),
    ...findUnusedMirrors(request, scope, inScope, catalog),
  ];
}

function findUnusedVarFileFlags(request: ScanRequest, roots: readonly Configuration[]): SkippedFile[] {
  return (request.varFiles ?? []).flatMap((file) => {
    if (roots.length === 0) return { file, reason: `has no effect, because no root module was scanned: ${LIBRARY}` };
    if (setsDeclaredVariable(roots, file, request)) return [];
    return { file, reason: 'has no effect, because it sets no variable that a scanned root module declares' };
  });
}

function findUnusedVarFileEntries(
  request: ScanRequest,
  scope: ScanScope,
  roots: readonly Configuration[],
): SkippedFile[] {
  const { snapshot, config, varFiles = [] } = request;
  return Object.entries(config.varFiles).flatMap(([folder, environments]) => {
    if (!scope.includes(folder)) return [];
    const named = 'the config names it under `var-files`, but';
    if (!snapshot.filesIn(folder).some(isConfigurationFile)) {
      return { file: folder, reason: `${named} there is no such root module` };
    }
    const own = roots.filter((root) => root.folder === folder);
    if (own.length === 0) return { file: folder, reason: `${named} ${LIBRARY}` };
    // The flag replaces the config's var files, as the user asked.
    const files = varFiles.length > 0 ? [] : [...new Set(environments.flat())];
    return files
      .filter((file) => !setsDeclaredVariable(own, file, request))
      .map((file) => ({ file, reason: `${named} it sets no variable that ${code(folder)} declares` }));
  });
}

/**
 * Whether the var file sets a variable of these roots. It is also true if their variables are not all known, or if the
 * file is empty or unreadable: an empty file is a placeholder, and an unreadable one is reported elsewhere.
 */
function setsDeclaredVariable(roots: readonly Configuration[], file: string, { snapshot }: ScanRequest): boolean {
  const names = readSourceFile(snapshot, file, 'variables').body?.attributes.map(({ name }) => name.name) ?? [];
  return (
    names.length === 0 ||
    roots.some(({ top }) => top.incomplete || names.some((name) => top.findBlockHeader(`var.${name}`)))
  );
}

function findUnusedMirrors(
  { config }: ScanRequest,
  scope: ScanScope,
  inScope: readonly UnitAnalysis[],
  catalog: Catalog,
): SkippedFile[] {
  const mirrors = Object.entries(config.mirrors);
  if (mirrors.length === 0) return [];
  const used = new Set(inScope.flatMap(({ model }) => model().installs.flatMap(listUsedRepositories)));
  const servesKnownChart = (repository: string): boolean =>
    catalog.chartNames().some((name) => catalog.resolveSubchart({ key: name, name, repository, version: '' }));

  function explainUnusedMirror(mirror: string, upstream: string): string | undefined {
    if (/[*{]/.test(mirror)) return 'an address is compared as it is written, without wildcards or interpolation';
    if (!servesKnownChart(mirror)) return `the catalog has no chart from ${code(normaliseUrl(upstream))}`;
    // A release outside the scanned paths may use it.
    if (!scope.includes('.') || used.has(mirror)) return undefined;
    return 'no release has exactly that repository, as far as its address can be evaluated';
  }
  return mirrors.flatMap(([written, upstream]) => {
    const mirror = normaliseUrl(written);
    const why = explainUnusedMirror(mirror, upstream);
    const file = config.file ?? CONFIG_FILES[0];
    return why ? { file, reason: `the mirror ${code(mirror)} has no effect, because ${why}` } : [];
  });
}

function listUsedRepositories(install: Install): string[] {
  if (install.kind !== 'helm') return [];
  return [install, ...install.choices].flatMap(({ repository, chartName, chart }) => {
    const location = locateChart({ repository: textOf(repository), chart: textOf(chartName) ?? '' });
    const subcharts = chart?.source === 'local' ? (chart.version.releases[0]?.knowledge()?.subcharts() ?? []) : [];
    const own = location.kind === 'remote' ? [location.repository] : [];
    return [...own, normaliseUrl(textOf(repository) ?? ''), ...subcharts.map((each) => normaliseUrl(each.repository))];
  });
}
