import { posix } from 'node:path';
import type { Config } from '../config/types.ts';
import type { SkippedFile } from '../terraform/types.ts';
import type { Span } from '../text/span.ts';
import type { Baseline } from './baseline.ts';
import { groupProblems, findSyntaxErrors, type UnprovedFindingWithFaults } from './group-problems.ts';
import type { RepositoryAnalysis, UnitAnalysis } from './analyse.ts';
import { RULE_IDS } from './rule-list.ts';
import type { ScanScope } from './scope.ts';
import { findSecretSpans, buildSecretTest } from './secrets.ts';
import { applyIgnoreComments } from './suppress.ts';
import { withSyntaxSeverity } from './syntax-severity.ts';

export interface FilterOptions {
  /**
   * Every unit in scope contributes instances, so that a finding is the same whichever of its roots a change affects.
   */
  readonly inScope: readonly UnitAnalysis[];
  readonly affected: readonly UnitAnalysis[];
  readonly scope: ScanScope;
  readonly config: Config;
  /** If any are named, only their findings are kept. */
  readonly rules?: readonly string[];
  readonly changedFiles?: readonly string[];
  readonly baseline?: Baseline;
  /** Keep findings outside the scope too. This is for the base, where a file in scope may have had another name. */
  readonly everywhere?: boolean;
}

export interface FilteredFindings {
  readonly findings: readonly UnprovedFindingWithFaults[];
  readonly skipped: readonly SkippedFile[];
  readonly secrets: readonly Span[];
}

/** What there is to report of one version of the repository, after ignore comments and the config. */
export function filterFindings(analysis: RepositoryAnalysis, options: FilterOptions): FilteredFindings {
  const { snapshot, project } = analysis;
  const { inScope, affected, scope, config, rules = [], changedFiles, everywhere } = options;
  const grouped = groupProblems(inScope);

  const folders = new Set(affected.flatMap(({ configuration }) => [...(configuration?.foldersReached() ?? [])]));
  const files = new Set([
    ...affected.flatMap((unit) => [...unit.filesReached()]),
    ...[...folders].flatMap((folder) => snapshot.filesIn(folder).filter((file) => /\.(?:tf|tofu)$/.test(file))),
  ]);
  const changed = changedFiles && new Set(changedFiles);
  const concerns = (file: string): boolean => {
    const reached = files.has(file) || folders.has(posix.dirname(file));
    return !scope.isIgnored(file) && (reached || (scope.includes(file) && (changed?.has(file) ?? true)));
  };

  const isBrokenByChange = (file: string): boolean =>
    Boolean(changed?.has(file) && options.baseline?.lacksSyntaxErrorIn(file));
  const broken = findSyntaxErrors(project)
    .filter(({ span }) => everywhere || concerns(span.file))
    .map((error) => withSyntaxSeverity(error, analysis, isBrokenByChange(error.span.file)));
  const { kept, unused } = applyIgnoreComments([...grouped, ...broken], snapshot, files, RULE_IDS);
  const roots = new Set(affected.map(({ folder }) => folder));
  const secrets = findSecretSpans(analysis, inScope);
  const isSecret = buildSecretTest(secrets);
  const isReported = (finding: UnprovedFindingWithFaults): boolean => {
    const { span, instances, declaringBlocks, callerBlocks = declaringBlocks, mountedSpan = span } = finding;
    if (instances.length === 0) return !scope.isIgnored(span.file);
    const concerned = [...instances.map(({ root }) => root), ...callerBlocks.map(({ file }) => file)];
    const inView = everywhere || scope.reports(span.file, concerned);
    // A message about a sensitive value would give it away.
    return inView && instances.some(({ root }) => roots.has(root)) && !isSecret(mountedSpan);
  };

  const notices = unused
    .filter(({ span }) => everywhere || scope.includes(span.file))
    .map((notice) => ({ ...notice, subject: notice.fingerprint, faults: [[notice.title]] }));
  const severities = new Map(Object.entries(config.rules));
  const findings = [...kept, ...notices].filter(isReported).flatMap((finding) => {
    const severity = severities.get(finding.rule) ?? finding.severity;
    const isSelected = rules.length === 0 || rules.includes(finding.rule);
    return severity === 'off' || !isSelected ? [] : [{ ...finding, severity }];
  });
  const skipped = project.skipped().filter(({ file }) => concerns(file));
  return { findings, secrets, skipped };
}
