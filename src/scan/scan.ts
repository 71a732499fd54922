import { openCatalog } from '../catalog/catalog.ts';
import type { Catalog } from '../catalog/types.ts';
import type { Diagnosis, Finding } from '../findings/finding.ts';
import { proveFixes } from '../fix/prove.ts';
import type { Project, ProjectOptions } from '../terraform/types.ts';
import { compareText } from '../text/group.ts';
import { listAddons } from './addon-list.ts';
import { Baseline } from './baseline.ts';
import { mergeByCause } from './common-cause.ts';
import { byPosition } from './diagnose.ts';
import { examine, type ExamineOptions } from './examine.ts';
import { withoutIgnoredEdits } from './ignored-text.ts';
import { ineffectiveSettings } from './ineffective-settings.ts';
import { findOldFingerprints } from './old-findings.ts';
import { ReachIndex } from './reach.ts';
import { scannerOf } from './rescan.ts';
import { Scope } from './scope.ts';
import { survey } from './survey.ts';
import type { ScanRequest, ScanResult } from './types.ts';
import { UnreadSearch } from './unread/find.ts';

type Wanted = ProjectOptions['wanted'];

interface Conclusion {
  readonly result: ScanResult;
  readonly project: Project;
}

const catalogFor = ({ online, config }: ScanRequest): Catalog =>
  openCatalog({ online, mirrors: config.mirrors, allowedRepositories: config.allowedRepositories });

/** The whole engine. Evaluation is synchronous: what it found missing is loaded in a batch, and it goes again. */
export async function scan(request: ScanRequest, catalog = catalogFor(request)): Promise<ScanResult> {
  const { snapshot, change } = request;
  const scope = new Scope(request);
  const unreadSearch = new UnreadSearch(request, scope);
  unreadSearch.requestFiles();
  const loadPending = async (): Promise<boolean> => {
    const files = [await snapshot.loadPending(), await change?.base.loadPending()];
    return files.includes(true) || catalog.loadPending();
  };
  async function settled(wanted?: Wanted): Promise<Conclusion> {
    for (;;) {
      const conclude = investigate(request, scope, catalog, unreadSearch, wanted);
      if (await loadPending()) continue;
      const conclusion = conclude();
      if (!(await loadPending())) return conclusion;
    }
  }
  if (change) return (await settled()).result;
  // The rest of the repository can have a say in a fix or a secret, but only in a file that it shares.
  const { result, project } = await settled((folder, reached) => scope.mayNeed(folder, reached));
  return project.involvesUnwanted(result.findings.flatMap(filesShownBy)) ? (await settled()).result : result;
}

const filesShownBy = ({ span, related = [], fix }: Finding): string[] =>
  [span, ...related.map((each) => each.span), ...(fix?.edits ?? [])].map(({ file }) => file);

/** Finds what is wrong. The function it returns proves the fixes, which is wasted while files are still missing. */
function investigate(
  request: ScanRequest,
  scope: Scope,
  catalog: Catalog,
  unreadSearch: UnreadSearch,
  wanted: Wanted,
): () => Conclusion {
  const { snapshot, change, config, varFiles } = request;
  const common: ExamineOptions = {
    catalog,
    importCoreDns: request.importCoreDns ?? false,
    isRuleOff: (id) => config.rules[id] === 'off',
    environments: (folder) => (varFiles?.length ? [varFiles] : new Map(Object.entries(config.varFiles)).get(folder)),
  };
  const baseline = change && new Baseline(examine(change.base, { ...common, importCoreDns: false }), change);
  const options = { ...common, baseOf: baseline?.modelOf.bind(baseline) };
  const head = examine(snapshot, { ...options, wanted });

  const inScope = head.configurations.filter((examined) => scope.needs(examined));
  for (const [done, examined] of inScope.entries()) {
    request.onProgress?.(done, inScope.length);
    examined.problems();
  }
  const affected = change ? new ReachIndex(inScope).reaching(change.files) : inScope;
  const found = survey(head, { inScope, affected, scope, config, changedFiles: change?.files, baseline });

  let old = new Set<string>();
  if (baseline && change.report === 'new') {
    const former = baseline
      .configurationsToCompare(affected, found.diagnoses)
      .filter(({ configuration }) => !scope.isIgnored(configuration.folder));
    const before = survey(baseline.examination, { inScope: former, affected: former, scope, config, everywhere: true });
    old = findOldFingerprints(found.diagnoses, before.diagnoses, baseline, head.configurations);
  }
  const touchesAddons = affected.some((each) => baseline?.hasOtherInstalls(each) ?? each.model().installs.length > 0);
  const addons = listAddons(affected, { scope, catalog, snapshot, baseline });
  const unread = unreadSearch.find(affected, inScope);
  const skipped = [...found.skipped, ...unreadSearch.skipped, ...ineffectiveSettings(request, scope, inScope, catalog)];

  return () => {
    // A comment command also imports the CoreDNS that the base had already.
    const candidates = found.diagnoses.map((diagnosis) =>
      old.has(diagnosis.fingerprint) && !diagnosis.intents[0]?.imports ? withoutIntents(diagnosis) : diagnosis,
    );
    const findings = proveFixes(candidates, snapshot, scannerOf(head, options, config)).toSorted(byPosition);
    const isNew = ({ fingerprint }: Finding): boolean => !old.has(fingerprint);
    const result = {
      snapshot,
      ...mergeByCause(withoutIgnoredEdits(findings, snapshot), isNew),
      addons,
      touchesAddons,
      skipped: skipped.toSorted((a, b) => compareText(a.file, b.file)),
      unread,
      roots: [...new Set(affected.map(({ configuration }) => configuration.folder))],
      secrets: found.secrets,
    };
    return { result, project: head.project };
  };
}

const withoutIntents = (diagnosis: Diagnosis): Diagnosis => ({
  ...diagnosis,
  intents: diagnosis.intents.map(() => undefined),
});
