// Nobody can edit a mounted module in this repository, and its text may be private. So whatever a report would say of a
// place in one, it says of the call that leads there.
import type { Problem } from '../findings/finding.ts';
import { findMountFolder, isMounted } from '../snapshot/mounts.ts';
import type { Unit } from '../sources/source.ts';
import type { MountedModule } from '../terraform/types.ts';
import type { Span } from '../text/span.ts';

const IN_MODULE = 'The code concerned is inside the module that is called here.';
const NOT_PINNED =
  'No fix is offered because the module is not pinned to one version, tag or commit, and another may read its inputs differently.';

/** The mounted modules that an instance lies in, outermost first, or else one that the text is from. */
export function findMountedModules({ configuration }: Unit, address: string | undefined, span: Span): MountedModule[] {
  const all = configuration?.mountedModules() ?? [];
  const around = all.filter((module) => `${address}.`.startsWith(`${module.address}.`));
  if (around.length > 0 || !isMounted(span.file)) return around;
  return all.filter(({ folder }) => findMountFolder(folder) === findMountFolder(span.file)).slice(0, 1);
}

/** The span itself, unless it is in a mount. */
export const toCallerSpan = (unit: Unit, address: string | undefined, span: Span): Span =>
  isMounted(span.file) ? (findMountedModules(unit, address, span)[0]?.call.header ?? span) : span;

/**
 * A problem in a module's own text is at most a warning, since the caller may be unable to mend it, and mere advice
 * about that text is dropped. A problem that rests on a module that is not pinned is not certain, and gets no fix.
 */
export function toCallerProblem(problem: Problem, unit: Unit): Problem | undefined {
  const related = problem.related?.filter(({ span }) => !isMounted(span.file));
  const modules = findMountedModules(unit, problem.address, problem.span);
  const [outermost] = modules;
  const isInModule = isMounted(problem.span.file);
  if (isInModule && (!outermost || problem.advisory)) return undefined;
  if (!outermost) return { ...problem, related };

  // An example may repeat the module's code.
  const moved = isInModule && {
    span: outermost.call.header,
    mountedSpan: problem.span,
    detail: `${problem.detail} ${IN_MODULE}`,
    certain: false,
    example: undefined,
  };
  const unpinned = modules.some(({ isPinned }) => !isPinned) && {
    certain: false,
    intent: undefined,
    noFix: problem.intent ? NOT_PINNED : problem.noFix,
  };
  return { ...problem, related, ...moved, ...unpinned };
}
