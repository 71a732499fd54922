// The flags and config entries that have no effect on this scan. Each is listed with the skipped files.
import { isUrlWithin, locateChart, normaliseUrl } from '../catalog/location.ts';
import { findMirror } from '../catalog/mirrors.ts';
import type { Catalog } from '../catalog/types.ts';
import { CONFIG_FILES } from '../config/types.ts';
import type { Install } from '../model/install.ts';
import { readSourceFile } from '../terraform/source/files.ts';
import { isConfigurationFile } from '../terraform/source/paths.ts';
import type { Configuration, SkippedFile } from '../terraform/types.ts';
import { code, formatList } from '../text/prose.ts';
import { FlatText } from '../value/strings.ts';
import type { UnitAnalysis } from './analyse.ts';
import { isRuleOffIn } from './rule-list.ts';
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
    ...findSelectedRulesThatAreOff(request),
    ...findUnusedVarFileFlags(request, roots),
    ...findUnusedVarFileEntries(request, scope, roots),
    ...findUnusedMirrors(request, scope, inScope, catalog),
  ];
}

function findSelectedRulesThatAreOff({ rules = [], config }: ScanRequest): SkippedFile[] {
  return [...new Set(rules)]
    .filter((id) => isRuleOffIn(config, id))
    .map((id) => ({
      file: config.file ?? CONFIG_FILES[0],
      reason: `the rule ${code(id)} was asked for, but is off until the config gives it a severity`,
    }));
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
  { config, download }: ScanRequest,
  scope: ScanScope,
  inScope: readonly UnitAnalysis[],
  catalog: Catalog,
): SkippedFile[] {
  const mirrors = Object.entries(config.mirrors);
  if (mirrors.length === 0) return [];
  const repositories = inScope.flatMap(({ model }) => model().installs.flatMap(listUsedRepositories));
  const used = new Set(repositories.map((repository) => findMirror(config.mirrors, repository)?.mirror));
  const servesKnownChart = (repository: string): boolean =>
    catalog.repositories.some((url) => isUrlWithin(url, repository));

  function explainUnusedMirror(mirror: string, upstreams: readonly string[]): string | undefined {
    if (mirror.includes('{')) return `an address is not interpolated: write ${code('*')} for the part that varies`;
    if (!download && !upstreams.some(servesKnownChart)) {
      return `the catalog has no chart from ${formatList(upstreams.map(code), 'or')}`;
    }
    // A release outside the scanned paths may use it.
    if (!scope.includes('.') || used.has(mirror)) return undefined;
    return "no release's repository matches it, as far as its address can be evaluated";
  }
  return mirrors.flatMap(([mirror, upstreams]) => {
    const why = explainUnusedMirror(mirror, [upstreams].flat().map(normaliseUrl));
    const file = config.file ?? CONFIG_FILES[0];
    return why ? { file, reason: `the mirror ${code(normaliseUrl(mirror))} has no effect, because ${why}` } : [];
  });
}

function listUsedRepositories(install: Install): string[] {
  if (install.kind !== 'helm') return [];
  return [install, ...install.choices].flatMap(({ repository, chartName, chart }) => {
    const written = repository && new FlatText(repository).text;
    const location = locateChart({ repository: written, chart: new FlatText(chartName).text });
    const subcharts = chart?.source === 'local' ? (chart.version.releases[0]?.knowledge()?.subcharts() ?? []) : [];
    const own = location.kind === 'remote' ? [location.repository] : [];
    return [...own, normaliseUrl(written ?? ''), ...subcharts.map((each) => normaliseUrl(each.repository))];
  });
}
