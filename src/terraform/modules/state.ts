import { code } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { LazyEvaluator } from '../evaluate/evaluation.ts';
import { RootFiles } from '../evaluate/root-files.ts';
import { LIMITS, formatLimitExceeded } from '../limits.ts';
import type { RootPlan } from '../plan/root-plan.ts';
import type { ReferenceGraph } from '../references/graph.ts';
import type { SourceFile } from '../source/files.ts';
import type { ProblemLog } from '../source/problems.ts';
import type { ModuleRepository } from '../source/repository.ts';
import type { Configuration, ProjectOptions } from '../types.ts';
import type { UnknownInputs } from '../unknown-inputs.ts';
import type { Wrapper } from '../wrapper.ts';

/** What the configurations of one project share. */
export interface ProjectState {
  readonly configurationsReaching: Configuration['configurationsReaching'];
  readonly forceAllBranches: boolean;
  readonly findPlan?: ProjectOptions['findPlan'];
  readonly repository: ModuleRepository;
  readonly references: ReferenceGraph;
  readonly problems: ProblemLog;
  readonly recordSecret: (span: Span) => void;
}

/** What the modules of one configuration share. */
export class ConfigurationState {
  readonly shared: ProjectState;
  readonly evaluation: LazyEvaluator;
  readonly files: RootFiles;
  /** In the order Terraform loads them: the last one wins. */
  readonly varFiles: readonly SourceFile[];
  readonly unknownInputs?: UnknownInputs;
  readonly wrapper?: Wrapper;
  readonly plan?: RootPlan;
  /** For the address of each instance made so far, a function that reads an attribute path from it. */
  readonly targets = new Map<string, (path: KeyPath) => Value | undefined>();
  /** Some instances were not created, because of a limit. */
  truncated = false;
  branchTypeMismatches = 0;
  #instances = 0;
  #modules = 0;

  constructor(
    shared: ProjectState,
    folder: string,
    varFiles: readonly SourceFile[],
    unknownInputs?: UnknownInputs,
    wrapper?: Wrapper,
    plan?: RootPlan,
  ) {
    this.plan = plan;
    this.wrapper = wrapper;
    this.shared = shared;
    this.evaluation = new LazyEvaluator((span, reason) => shared.problems.skip(span.file, reason));
    this.files = new RootFiles(shared.repository.snapshot, folder, shared.problems, wrapper?.redirect);
    this.varFiles = varFiles;
    this.unknownInputs = unknownInputs;
  }

  /** Whether a block may have this many instances. If not, the limit is reported with the block's name. */
  reserveInstances(count: number, name: string, span: Span): boolean {
    if (count > LIMITS.instancesPerBlock) {
      return this.reportLimit(name, span, formatLimitExceeded(LIMITS.instancesPerBlock, 'instances of one block'));
    }
    this.#instances += count;
    if (this.#instances <= LIMITS.instancesPerConfiguration) return true;
    return this.reportLimit(
      name,
      span,
      formatLimitExceeded(LIMITS.instancesPerConfiguration, 'instances in one root module'),
    );
  }

  /** Whether there may be one more instance of a local module. */
  reserveModule(name: string, span: Span): boolean {
    if (++this.#modules <= LIMITS.modulesPerConfiguration) return true;
    return this.reportLimit(
      name,
      span,
      formatLimitExceeded(LIMITS.modulesPerConfiguration, 'module instances in one root module'),
    );
  }

  reportLimit(name: string, span: Span, reason: string): false {
    this.truncated = true;
    this.shared.problems.skip(span.file, `${code(name)} ${reason}`);
    return false;
  }
}
