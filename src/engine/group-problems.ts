import { createHash } from 'node:crypto';
import { isMoreSevere, type UnprovedFinding } from '../findings/finding.ts';
import { isMounted } from '../snapshot/mounts.ts';
import { compareText, groupBy } from '../util/group.ts';
import { isSpanWithin, spanKey, type Span } from '../text/span.ts';
import type { UnitAnalysis, RuleProblem } from './analyse.ts';
import { findMountedModules } from './mounted-code.ts';
import { isTerraformRoot, rootKey, type RepositoryFiles } from './sources.ts';
import type { DeclaringBlock } from '../model/declaration.ts';
import type { Install } from '../model/install.ts';

export const SYNTAX_ERROR = 'syntax-error';

interface LocatedProblem {
  readonly problem: RuleProblem;
  readonly unit: UnitAnalysis;
  readonly block?: DeclaringBlock;
  /** The block or module entry that declares the instance. */
  readonly declaringBlock: Span;
}

/** A finding with a description of its faults, by which it is compared with the base's findings. */
export interface UnprovedFindingWithFaults extends UnprovedFinding {
  readonly subject: string;
  /** For each instance, or once if there is none: what is wrong, in terms that do not depend on where it is. */
  readonly faults: readonly (readonly string[])[];
}

const MODULE_PREFIX = /\bmodule\.[\w-]+(?:\[[^\]]*\])?\./g;

/**
 * Describes a problem so that it compares equal in the base and the head. Addresses are removed because they differ
 * between a module's callers. The title's words are sorted because their order follows the source.
 */
function describeFaults({ rule, address, subject, title, items }: RuleProblem): string[] {
  if (items) return items.map((item) => JSON.stringify([rule, item]));
  const withoutAddresses = (text: string): string => text.replaceAll(address, '').replace(MODULE_PREFIX, '');
  const words = withoutAddresses(title).split(/[\s,]+/);
  return [JSON.stringify([rule, withoutAddresses(subject), ...words.toSorted(compareText)])];
}

const problemIdentity = (unit: UnitAnalysis, problem: RuleProblem): string =>
  JSON.stringify([unit.folder, unit.varFiles, problem.rule, problem.address, problem.subject]);

/** Joins the problems that come from one typed mistake, in order of file and position. */
export function groupProblems(units: readonly UnitAnalysis[]): UnprovedFindingWithFaults[] {
  const environments = groupBy(units, rootKey);
  const mistakes = groupBy(
    units.flatMap(locateProblems),
    ({ problem }) => `${problem.rule} ${spanKey(problem.span)} ${problem.subject}`,
  );
  const findings = Array.from(mistakes.values(), (locatedProblems): UnprovedFindingWithFaults => {
    // A fingerprint stays as it is when another tool comes to read the same text.
    const first = locatedProblems.find(({ unit }) => isTerraformRoot(unit)) ?? locatedProblems[0];
    const mostSevere = locatedProblems.reduce((a, b) => (isMoreSevere(b.problem.severity, a.problem.severity) ? b : a));
    const { rule, severity, title, detail, caveats, span, related, example, subject } = mostSevere.problem;
    const inFirstRoot = locatedProblems.filter(({ unit }) => rootKey(unit) === rootKey(first.unit));
    const reached = new Set(inFirstRoot.map(({ unit }) => unit));
    const everywhere = reached.size === environments.get(rootKey(first.unit))?.length;
    const instances = groupBy(locatedProblems, ({ unit, problem }) => problemIdentity(unit, problem));
    const distinct = Array.from(instances.values(), ([located]) => located);
    return {
      rule,
      severity,
      title,
      detail,
      caveats,
      span,
      related,
      example,
      noFix: locatedProblems.find(({ problem }) => problem.noFix)?.problem.noFix,
      cause: mostSevere.problem.cause,
      subject,
      fingerprint: JSON.stringify([rule, subject, ...stableLocation(first, everywhere)]),
      instances: distinct.map(({ unit, problem }) => ({
        root: unit.folder,
        address: problem.address,
        varFiles: unit.varFiles,
      })),
      identities: [...instances.keys()],
      faults: Array.from(instances.values(), (group) => group.flatMap(({ problem }) => describeFaults(problem))),
      intents: distinct.map(({ problem }) => problem.intent),
      declaringBlocks: distinct.map(({ declaringBlock }) => declaringBlock),
      callerBlocks: distinct.map(
        ({ unit, problem, declaringBlock }) =>
          findMountedModules(unit, problem.address, declaringBlock)[0]?.call.span ?? declaringBlock,
      ),
      mountedSpan: mostSevere.problem.mountedSpan,
    };
  });
  return withFingerprints(findings.toSorted(compareFindings));
}

function locateProblems(unit: UnitAnalysis): LocatedProblem[] {
  const { model, problems } = unit;
  if (problems().length === 0) return [];
  const installs = new Map<string, Install>(model().installs.map((install) => [install.address, install]));
  return problems().map((problem) => {
    const install = installs.get(problem.address);
    const block = install?.block ?? model().findBlock(problem.address);
    return { problem, unit, block, declaringBlock: block?.span ?? problem.span };
  });
}

/** The location that goes into a fingerprint. It survives shifted lines, renamed files and new callers of a module. */
function stableLocation({ problem, unit, block, declaringBlock }: LocatedProblem, everywhere: boolean): unknown[] {
  if (block && isSpanWithin(problem.span, declaringBlock)) {
    const { folder, address } = block.scope;
    const inModule = problem.address.slice(address ? address.length + 1 : 0);
    const ownLength = block.address.length - (problem.address.length - inModule.length);
    return [folder, inModule.slice(0, ownLength).replace(/\[.*\]$/s, '') + inModule.slice(ownLength)];
  }
  const folder = unit.findModuleFolder?.(problem.span.file) ?? unit.folder;
  return [folder, problem.address, ...(everywhere ? [] : unit.varFiles)];
}

export function findSyntaxErrors(project: RepositoryFiles): UnprovedFindingWithFaults[] {
  const errors = project.syntaxErrors().filter(({ span }) => !isMounted(span.file));
  const findings = errors.map(({ span, message, source }): UnprovedFindingWithFaults => ({
    rule: SYNTAX_ERROR,
    severity: 'error',
    title: 'This file does not parse',
    detail: `${message.charAt(0).toUpperCase()}${message.slice(1).replace(/\.$/, '')}. ${source} will refuse it, and nothing in it was checked.`,
    span,
    subject: span.file,
    faults: [[SYNTAX_ERROR]],
    fingerprint: JSON.stringify([SYNTAX_ERROR, span.file.replace(/[^/]*$/, '')]),
    instances: [],
    identities: [JSON.stringify([SYNTAX_ERROR, span.file])],
    intents: [],
    declaringBlocks: [],
  }));
  return withFingerprints(findings.toSorted(compareFindings));
}

export const compareFindings = (
  a: Pick<UnprovedFinding, 'span' | 'rule'>,
  b: Pick<UnprovedFinding, 'span' | 'rule'>,
): number => compareText(a.span.file, b.span.file) || a.span.start - b.span.start || compareText(a.rule, b.rule);

/** Replaces each finding's readable key with its hash. A counter keeps the hashes distinct if two have the same key. */
function withFingerprints(findings: readonly UnprovedFindingWithFaults[]): UnprovedFindingWithFaults[] {
  const seen = new Map<string, number>();
  return findings.map((finding) => {
    const repeat = seen.get(finding.fingerprint) ?? 0;
    seen.set(finding.fingerprint, repeat + 1);
    const digest = createHash('sha256').update(`${finding.fingerprint}${repeat}`).digest('hex');
    return { ...finding, fingerprint: digest.slice(0, 16) };
  });
}
