import { posix } from 'node:path';
import picomatch from 'picomatch';

const HELM_DEFAULT = 'templates/.?*';
/** Matching time grows as a power of the number of stars. */
const MAX_STARS = 3;
const MAX_PATTERN_LENGTH = 256;
const GO_GLOB = { dot: true, nobrace: true, noextglob: true, noglobstar: true, nonegate: true, posix: true };

export type IgnoreTest = (path: string, isFolder: boolean) => boolean;

function parseIgnoreRule(line: string): IgnoreTest {
  const pattern = line.replace(/\/$/, '');
  const matches = picomatch(pattern.replace(/^\//, '').replace(/[()|+]/g, '\\$&'), GO_GLOB);
  return (path, isFolder) =>
    (isFolder || !line.endsWith('/')) && matches(pattern.includes('/') ? path : posix.basename(path));
}

/** Which files Helm leaves out of a chart. In doubt a file stays in: it can only make more values count as read. */
export function parseHelmIgnore(text: string): IgnoreTest {
  const lines = text.split('\n').map((line) => line.trim());
  const usable = (line: string): boolean =>
    /[^/]/.test(line) &&
    !line.startsWith('#') &&
    line.length <= MAX_PATTERN_LENGTH &&
    line.split('*').length <= MAX_STARS + 1;
  const own = lines.some((line) => line.startsWith('!')) ? [] : lines.filter(usable);
  const rules = [HELM_DEFAULT, ...own].map(parseIgnoreRule);
  return (path, isFolder) => rules.some((rule) => rule(path, isFolder));
}
