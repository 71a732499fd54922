import { openCatalog } from '../catalog/catalog.ts';
import type { Catalog, CatalogOptions } from '../catalog/types.ts';
import type { UnprovedFinding, Finding } from '../findings/finding.ts';
import { proveFixes } from '../fix/prove.ts';
import { isMounted } from '../snapshot/mounts.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { ProjectOptions } from '../terraform/types.ts';
import { compareText } from '../util/group.ts';
import { getOrCreate } from '../util/memoize.ts';
import { listAddons } from './addon-list.ts';
import { Baseline } from './baseline.ts';
import { mergeByCause } from './common-cause.ts';
import { compareFindings } from './group-problems.ts';
import { analyseRepository, type AnalysisOptions, type RepositoryAnalysis } from './analyse.ts';
import { withoutIgnoredEdits } from './ignored-text.ts';
import { findIneffectiveSettings } from './ineffective-settings.ts';
import { findOldFingerprints } from './old-findings.ts';
import { isNeverRead, ReachIndex } from './reach.ts';
import { openOutsideInputs } from './outside-inputs.ts';
import { matchPlans } from './plans.ts';
import { createProofScanner } from './rescan.ts';
import { isRuleOffIn } from './rule-list.ts';
import { ScanScope } from './scope.ts';
import type { RepositoryFiles } from './sources.ts';
import { filterFindings } from './filter-findings.ts';
import type { Change, ScanRequest, ScanResult } from './types.ts';
import { UnreadSearch } from './unread/find.ts';

type RootSelector = ProjectOptions['isSelected'];

interface ScanOutcome {
  readonly result: ScanResult;
  readonly project: RepositoryFiles;
}

export const catalogOptions = ({ online, download, cacheDir, config }: ScanRequest): CatalogOptions => ({
  online: Boolean(online || download),
  cacheDir,
  mirrors: config.mirrors,
  allowedRepositories: config.allowedRepositories,
});

/**
 * Finds the problems in a snapshot and proves their fixes.
 *
 * Evaluation is synchronous, while a file may have to come from GitHub and a chart from its repository. So a pass notes
 * each file or chart that it lacks, these are loaded in one batch, and the pass is repeated until it lacks nothing.
 */
export async function scan(request: ScanRequest, catalog = openCatalog(catalogOptions(request))): Promise<ScanResult> {
  const { snapshot, change } = request;
  const scope = new ScanScope(request);
  if (change?.files.length && change.files.every(isNeverRead)) {
    const nothing = { findings: [], preexisting: [], addons: [], skipped: [], unread: [], roots: [], secrets: [] };
    return { ...nothing, snapshot, touchesAddons: false };
  }
  const unreadSearch = new UnreadSearch(request, scope);
  unreadSearch.requestFiles();
  async function scanUntilLoaded(isSelected?: RootSelector): Promise<ScanOutcome> {
    for (;;) {
      const finishScan = scanOnce(request, scope, catalog, unreadSearch, isSelected);
      if ((await loadPending(request, catalog)) || !finishScan) continue;
      const outcome = finishScan();
      if (!(await loadPending(request, catalog))) return outcome;
    }
  }
  if (change || scope.mayNeedEveryRoot()) return (await scanUntilLoaded()).result;
  // Only the roots that `paths` may need are evaluated at first. If a finding or fix is in a file that other roots
  // read, they could make the fix unsafe or the text sensitive, so the scan is repeated with all roots.
  const { result, project } = await scanUntilLoaded((folder, reached) => scope.mayNeed(folder, reached));
  return project.affectsUnselectedRoots(result.findings.flatMap(listFilesShown))
    ? (await scanUntilLoaded()).result
    : result;
}

/** Loads the files, modules or charts that a pass found missing. False when it lacked nothing. */
export async function loadPending(
  { snapshot, change, modules, config }: ScanRequest,
  catalog: Catalog,
): Promise<boolean> {
  const files = [await snapshot.loadPending(), await change?.base.loadPending()];
  const hasLoaded =
    files.includes(true) || (await modules?.loadPending(config.allowedRepositories)) || (await catalog.loadPending());
  if (hasLoaded) change?.analysedBases?.delete(change.base);
  return hasLoaded;
}

/** The repository's own files are left to a whole pass, which gathers them into fewer requests. */
function lacksOnlyModules({ snapshot, change, modules }: ScanRequest): boolean {
  const files = [...snapshot.pending, ...(change?.base.pending ?? [])];
  return files.length > 0 ? files.every(isMounted) : modules?.hasPending === true;
}

export const chooseEnvironments =
  ({ varFiles, config }: ScanRequest): AnalysisOptions['environments'] =>
  (folder) =>
    varFiles?.length ? [varFiles] : new Map(Object.entries(config.varFiles)).get(folder);

/** Repeats a request on an edited copy of its snapshot. The edited files count as part of the change. */
export function scanEdited(request: ScanRequest, snapshot: Snapshot, catalog: Catalog): Promise<ScanResult> {
  const change = request.change && { ...request.change, files: [...request.change.files, ...snapshot.edited.keys()] };
  return scan({ ...request, snapshot, change, onProgress: undefined }, catalog);
}

/** `mounted` is the change's base with its modules. */
const analyseBase = (
  { base, analysedBases }: Change,
  mounted: Snapshot,
  options: AnalysisOptions,
): RepositoryAnalysis => getOrCreate(analysedBases ?? new WeakMap(), base, () => analyseRepository(mounted, options));

const listFilesShown = ({ span, related = [], fix }: Finding): string[] =>
  [span, ...related.map((each) => each.span), ...(fix?.edits ?? [])].map(({ file }) => file);

/**
 * One pass of the scan. Proving fixes is slow and is wasted if files are still missing, so that part is returned as a
 * function, for the caller to run once everything is loaded. A pass that lacks modules ends before the rules, with none.
 */
function scanOnce(
  request: ScanRequest,
  scope: ScanScope,
  sharedCatalog: Catalog,
  unreadSearch: UnreadSearch,
  isSelected: RootSelector,
): (() => ScanOutcome) | undefined {
  const { change, config, rules } = request;
  const environments = chooseEnvironments(request);
  const { snapshot, base, catalog } = openOutsideInputs(request, { catalog: sharedCatalog, environments });
  const common: AnalysisOptions = {
    catalog,
    importCoreDns: request.importCoreDns ?? false,
    isRuleOff: (id) => isRuleOffIn(config, id),
    environments,
  };
  const plans = matchPlans(request, snapshot, { catalog, environments });
  const baseOptions = { ...common, importCoreDns: false, findPlan: plans.base };
  const baseline = change && base && new Baseline(analyseBase(change, base, baseOptions), change);
  const options = { ...common, findPlan: plans.head, findBaseModel: baseline?.findBaseModel.bind(baseline) };
  const head = analyseRepository(snapshot, { ...options, isSelected });
  if (lacksOnlyModules(request)) return undefined;

  const inScope = head.units.filter((unit) => scope.needs(unit));
  for (const [done, unit] of inScope.entries()) {
    request.onProgress?.(done, inScope.length);
    unit.problems();
  }
  const affected = change ? new ReachIndex(inScope).reaching(change.files) : inScope;
  const found = filterFindings(head, {
    inScope,
    affected,
    scope,
    config,
    rules,
    changedFiles: change?.files,
    baseline,
  });

  let old = new Set<string>();
  if (baseline && change?.report === 'new') {
    const former = baseline
      .configurationsToCompare(affected, found.findings)
      .filter(({ folder }) => !scope.isIgnored(folder));
    const before = filterFindings(baseline.analysis, {
      inScope: former,
      affected: former,
      scope,
      config,
      everywhere: true,
    });
    old = findOldFingerprints(found.findings, before.findings, baseline, head.units);
  }
  const touchesAddons = affected.some((each) => baseline?.hasOtherInstalls(each) ?? each.model().installs.length > 0);
  const addons = listAddons(affected, { scope, catalog, snapshot, baseline });
  const unread = unreadSearch.find(affected, inScope, snapshot);
  const skipped = [
    ...found.skipped,
    ...unreadSearch.skipped,
    ...plans.refused,
    ...findIneffectiveSettings(request, scope, inScope, catalog),
  ];

  return () => {
    // Findings that the base has too get no fix, except for imports, which a user can ask for explicitly.
    const candidates = found.findings.map((unproved) =>
      old.has(unproved.fingerprint) && !unproved.intents[0]?.imports ? withoutIntents(unproved) : unproved,
    );
    const findings = proveFixes(candidates, snapshot, createProofScanner(head, options, config)).toSorted(
      compareFindings,
    );
    const isNew = ({ fingerprint }: Finding): boolean => !old.has(fingerprint);
    const result = {
      snapshot,
      ...mergeByCause(withoutIgnoredEdits(findings, snapshot), isNew),
      addons,
      touchesAddons,
      skipped: skipped.toSorted((a, b) => compareText(a.file, b.file)),
      unread,
      roots: [...new Set(affected.map(({ folder }) => folder))],
      secrets: found.secrets,
    };
    return { result, project: head.project };
  };
}

const withoutIntents = (unproved: UnprovedFinding): UnprovedFinding => ({
  ...unproved,
  intents: unproved.intents.map(() => undefined),
});
