import { HOLE } from '../value/strings.ts';
import { normaliseUrl } from './location.ts';

/** A mirror's address, and the repositories that it mirrors. */
export type Mirrors = Readonly<Record<string, string | readonly string[]>>;

export interface MirrorMatch {
  /** The key, as written. */
  readonly mirror: string;
  /** The key is the address itself, and not a prefix or a pattern. */
  readonly isExact: boolean;
  readonly upstreams: readonly string[];
}

/** Takes the first fit of each literal part, so that its time is linear where a regular expression could backtrack. */
function matchesSegment(pattern: string, segment: string): boolean {
  const [first = '', ...parts] = pattern.split('*');
  const last = parts.pop();
  if (last === undefined) return pattern === segment;
  let at = first.length;
  for (const part of parts) {
    const found = segment.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return segment.startsWith(first) && segment.endsWith(last) && at <= segment.length - last.length;
}

/**
 * The most specific mirror of a repository. A key matches an address that starts with its segments, and the rest is
 * appended to each upstream. A `*` matches any part of one segment, also a `HOLE` that stands for unknown text. With
 * `oci://*.example.com/ecr: oci://public.ecr.aws`, `oci://eu.example.com/ecr/karpenter` is `oci://public.ecr.aws/karpenter`.
 */
export function findMirror(mirrors: Mirrors, repository: string): MirrorMatch | undefined {
  const segments = repository.split('/');
  const [best] = Object.keys(mirrors)
    .map((mirror) => ({ mirror, patterns: normaliseUrl(mirror).split('/') }))
    .filter(({ patterns }) => patterns.length <= segments.length)
    .filter(({ patterns }) => patterns.every((pattern, at) => matchesSegment(pattern, segments[at] ?? '')))
    .toSorted((a, b) => b.patterns.length - a.patterns.length || countWildcards(a.mirror) - countWildcards(b.mirror));
  const rest = segments.slice(best?.patterns.length);
  if (!best || rest.some((segment) => segment.includes(HOLE))) return undefined;
  const { mirror } = best;
  const upstreams = [mirrors[mirror] ?? []].flat().map((upstream) => [normaliseUrl(upstream), ...rest].join('/'));
  return { mirror, isExact: normaliseUrl(mirror) === repository, upstreams };
}

const countWildcards = (mirror: string): number => mirror.split('*').length - 1;
