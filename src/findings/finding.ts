import type { TextEdit } from '../text/edits.ts';
import type { Span } from '../text/span.ts';
import type { FixStep, Intent } from './intent.ts';

/** error: will fail or has no effect. warning: likely to. notice: advice. */
export type Severity = 'error' | 'warning' | 'notice';

export type FailOn = 'error' | 'warning' | 'never';

export interface RelatedLocation {
  readonly message: string;
  readonly span: Span;
}

/** Titles, details, effects and reasons are sentences in which text from the repository stands only in code spans. */
export interface FindingText {
  readonly severity: Severity;
  /** What is wrong, in one line with no full stop. Without `items`, a finding whose title changes counts as new. */
  readonly title: string;
  /** What will happen, and what to do. */
  readonly detail: string;
  /** Paragraphs that matter only to some readers. A review comment folds them. */
  readonly caveats?: readonly string[];
  readonly span: Span;
  readonly related?: readonly RelatedLocation[];
  /** Code to show that we do not write: a form that works, a command to run. */
  readonly example?: { readonly language: 'hcl' | 'yaml' | 'json' | 'sh'; readonly text: string };
}

/** One mistake behind several findings, such as a values file for another chart. They are reported as one. */
export interface Cause {
  /** The same for the findings that belong together. It is not stored, so it may hold a position. */
  readonly id: string;
  readonly title: string;
  readonly detail: string;
}

/** A reason for `noFix`. */
export const IGNORED_TEXT = 'The fix would change something that an ignore comment covers.';

/** How sure a rule is that a problem does harm. Rules never choose a severity: `decideSeverity` does, from this. */
export interface Assessment {
  /**
   * True if the harm follows whatever the values and files that we cannot see turn out to be. False if it rests on a
   * guess, such as a variable's default or an unpinned chart version, or follows only in some circumstances.
   */
  readonly certain: boolean;
  /** True if nothing in view suggests that it does harm today, so that it is only advice. This overrides `certain`. */
  readonly advisory?: boolean;
}

/** Nothing is certain in a configuration whose var files were guessed, since it may never be applied with them. */
export function decideSeverity({ certain, advisory }: Assessment, { guessed }: { guessed?: boolean }): Severity {
  if (advisory) return 'notice';
  return certain && !guessed ? 'error' : 'warning';
}

/** What a rule says of one instance in one configuration. */
export interface Problem extends Omit<FindingText, 'severity'>, Assessment {
  readonly address: string;
  /** Tells it from the rule's other problems at that address, such as a key path. No line, file name or version. */
  readonly subject: string;
  /**
   * The separate faults that it reports together, such as key paths. Give them if the title lists or counts them. The
   * problem is then new only if it has an item that the base lacks, whatever its title says.
   */
  readonly items?: readonly string[];
  readonly intent?: Intent;
  readonly cause?: Cause;
  /** Why the rule offers no fix although it knows the edit, in a whole sentence. */
  readonly noFix?: string;
  /** It says more than any other rule can of this text, so their problems there, at this address, are dropped. */
  readonly covers?: readonly Span[];
  /** Where the rule put it, if that is in a mounted module and the engine has moved it to the call. */
  readonly mountedSpan?: Span;
}

export interface AffectedInstance {
  readonly root: string;
  readonly address: string;
  readonly varFiles: readonly string[];
}

/** `keys`: a fix only moves, adds and removes values. `values`: it only rewrites some. `anything`: it may change how the rest is read. */
export type FixImpact = 'keys' | 'values' | 'anything';

/** What a fix does, in the terms that decide whether it can be applied together with another. */
export interface FixPlan {
  /** The edits before neighbouring lines are realigned. */
  readonly edits: readonly TextEdit[];
  /** The steps for each instance that it affects. */
  readonly steps: ReadonlyMap<string, readonly FixStep[]>;
  readonly impact: FixImpact;
}

export interface Fix {
  readonly title: string;
  readonly effect: string;
  readonly edits: readonly TextEdit[];
  readonly imports?: boolean;
  readonly plan: FixPlan;
}

/** One mistake as it was typed, with all the instances that it reaches. */
export interface Finding extends FindingText {
  readonly rule: string;
  readonly instances: readonly AffectedInstance[];
  /** Of rule, address, subject and module. Unique in a report. */
  readonly fingerprint: string;
  /** For a finding that stands for several others: their fingerprints, which existing review threads may carry. */
  readonly formerFingerprints?: readonly string[];
  readonly cause?: Cause;
  /** Proved. Findings that one fix mends together share the object. */
  readonly fix?: Fix;
  /** Why no fix is offered, in a whole sentence. Undefined when there is a fix, or the rule has none. */
  readonly noFix?: string;
}

/** A finding before its fix is planned and proved. */
export interface UnprovedFinding extends Omit<Finding, 'fix'> {
  /** What its problems are about, such as a key path. */
  readonly subject: string;
  /** One for each instance, in order. A fix is offered only if they all come to the same edits. */
  readonly intents: readonly (Intent | undefined)[];
  /** For each instance, a name that an edit elsewhere leaves alone: of configuration, rule, address and subject. */
  readonly identities: readonly string[];
  /** The blocks that declare its instances. An ignore comment above one covers it, wherever it lands. */
  readonly declaringBlocks: readonly Span[];
  /** The same blocks, with each that lies in a mounted module replaced by the call that leads to it. */
  readonly callerBlocks?: readonly Span[];
  readonly mountedSpan?: Span;
}

export const shouldFail = (findings: readonly FindingText[], failOn: FailOn): boolean =>
  failOn !== 'never' && findings.some(({ severity }) => severity === 'error' || severity === failOn);

const SEVERITY_RANK: Readonly<Record<Severity, number>> = { notice: 0, warning: 1, error: 2 };

export const isMoreSevere = (a: Severity, b: Severity): boolean => SEVERITY_RANK[a] > SEVERITY_RANK[b];
