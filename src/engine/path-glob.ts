// In a file of its own, so that the bundle loads the glob library only for a scan that is given a glob.
import picomatch from 'picomatch/posix.js';

/** Matches what the glob matches, and what is below that. */
export const compilePathGlob = (pattern: string): ((path: string) => boolean) =>
  picomatch([pattern, `${pattern}/**`], { dot: true, nonegate: true });
