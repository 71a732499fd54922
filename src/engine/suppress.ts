import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import type { UnprovedFinding } from '../findings/finding.ts';
import { PRODUCT } from '../product.ts';
import { isMounted } from '../snapshot/mounts.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { compareText, groupBy } from '../util/group.ts';
import { code, findClosestName } from '../text/prose.ts';
import { overlaps, spanIn, type Range, type Span } from '../text/span.ts';
import { findIgnoreComments, type IgnoreComment } from './ignore-comments.ts';

export const UNUSED_IGNORE = 'unused-ignore';

/** One rule of one comment. `rule` is empty when the comment names none. */
interface Ignore {
  readonly file: string;
  readonly rule: string;
  readonly comment: IgnoreComment;
}

/** Drops what ignore comments cover, and reports the comments in `files` that cover nothing. */
export function applyIgnoreComments<Found extends UnprovedFinding>(
  findings: readonly Found[],
  snapshot: Snapshot,
  files: Iterable<string>,
  ruleIds: readonly string[],
): { kept: Found[]; unused: UnprovedFinding[] } {
  const pointedAt = findings
    .flatMap(({ span, declaringBlocks, callerBlocks = declaringBlocks }) => [span, ...callerBlocks])
    .map(({ file }) => file);
  const ignores = listIgnores(snapshot, new Set([...files, ...pointedAt].filter((file) => !isMounted(file))));
  const byRuleAndFile = groupBy(ignores, ({ rule, file }) => `${rule} ${file}`);
  const used = new Set<Ignore>();

  const claim = (rule: string, file: string, covers: (scope: Range) => boolean): boolean => {
    const covering = byRuleAndFile.get(`${rule} ${file}`)?.filter(({ comment }) => covers(comment.scope)) ?? [];
    for (const ignore of covering) used.add(ignore);
    return covering.length > 0;
  };
  const kept = findings.filter(({ rule, span, declaringBlocks, callerBlocks = declaringBlocks }) => {
    const inPlace = claim(rule, span.file, (scope) => startsIn(scope, span) || overlaps(scope, span));
    // A comment above one release must not hide a mistake that also reaches another.
    const byAnchor = callerBlocks.map((anchor) => claim(rule, anchor.file, (scope) => startsIn(scope, anchor)));
    return !inPlace && !(byAnchor.length > 0 && byAnchor.every(Boolean));
  });

  const unusedIgnores = ignores.filter(
    (ignore) => !used.has(ignore) && !ignore.comment.inBrokenFile && !ignore.comment.rules.includes(UNUSED_IGNORE),
  );
  const alike = groupBy(unusedIgnores, ({ rule, file }) => `${rule} ${posix.dirname(file)}`);
  const unused = [...alike].flatMap(([name, group]) =>
    group.map((ignore, index) => unusedIgnoreNotice(ignore, `${UNUSED_IGNORE} ${name} ${index}`, ruleIds)),
  );
  return { kept, unused };
}

const startsIn = (scope: Range, { start }: Span): boolean => scope.start <= start && start <= scope.end;

function listIgnores(snapshot: Snapshot, paths: Iterable<string>): Ignore[] {
  // A symlink and its target are one file.
  const texts = new Map<string, string>();
  for (const path of paths) {
    const file = snapshot.readText(path);
    if (!('failure' in file)) texts.set(file.path, file.text);
  }
  return [...texts]
    .toSorted(([a], [b]) => compareText(a, b))
    .flatMap(([file, text]) =>
      findIgnoreComments(file, text).flatMap((comment) => {
        const rules = comment.rules.length > 0 ? [...new Set(comment.rules)] : [''];
        return rules.map((rule) => ({ file, rule, comment }));
      }),
    );
}

function unusedIgnoreNotice(
  { file, rule, comment }: Ignore,
  identity: string,
  ruleIds: readonly string[],
): UnprovedFinding {
  return {
    rule: UNUSED_IGNORE,
    severity: 'notice',
    ...describeUnusedIgnore(rule, ruleIds),
    span: spanIn(file, comment),
    fingerprint: createHash('sha256').update(identity).digest('hex').slice(0, 16),
    subject: identity,
    instances: [],
    intents: [],
    identities: [identity],
    declaringBlocks: [],
  };
}

function describeUnusedIgnore(rule: string, ruleIds: readonly string[]): { title: string; detail: string } {
  if (rule === '') {
    return {
      title: 'This ignore comment names no rule',
      detail: `It suppresses nothing. Write ${code(`# ${PRODUCT}-ignore: RULE  reason`)}.`,
    };
  }
  if (!ruleIds.includes(rule)) {
    return {
      title: `There is no rule ${code(rule)} to ignore`,
      detail: `That name suppresses nothing. Did you mean ${code(findClosestName(rule, ruleIds) ?? '')}?`,
    };
  }
  return {
    title: `No ${code(rule)} finding is here to ignore`,
    detail:
      "Remove the rule from this comment, or it will hide a later mistake. To take effect, a comment goes on the finding's line, on the line above, or directly above the block or key that holds it.",
  };
}
