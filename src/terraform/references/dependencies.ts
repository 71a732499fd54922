import type { Expression } from '../../hcl/ast.ts';
import { compareText } from '../../util/group.ts';
import { LIMITS, formatLimitExceeded } from '../limits.ts';
import type { SourceBlock } from '../source/blocks.ts';
import { type ModuleSource, blockReferenceName } from '../source/module-source.ts';
import { blockExpressions, findTraversals, type ReferenceGraph } from './graph.ts';
import type { LazyModule } from '../modules/module.ts';

const CALL_META_ARGUMENTS = ['depends_on', 'count', 'for_each'];

/** A module together with the chain of calls that leads to it. As in Terraform's graph, all instances of a call are one node. */
interface ModuleNode {
  /** Its address without keys, with a dot at the end unless it is the top. */
  readonly prefix: string;
  readonly source: ModuleSource;
  readonly caller?: { readonly place: ModuleNode; readonly call: SourceBlock };
}

/** The resources and module outputs that a block waits for. The walk passes through locals, variables and local modules. */
export function findDependencies(block: SourceBlock, module: LazyModule): string[] {
  const place = toModuleNode(module);
  const walk = createDependencyWalk(block, module);
  walk.add(place, blockExpressions(block));
  walk.addCallerDependencies(place);
  const own = place.prefix + blockReferenceName(block);
  return [...walk.finish().addresses].filter((address) => address !== own).toSorted(compareText);
}

/** The top module's variables, and the `each` of any block on the way, that some of a block's expressions read. */
export function findVariablesRead(
  expressions: readonly (Expression | undefined)[],
  block: SourceBlock,
  module: LazyModule,
): string[] {
  const walk = createDependencyWalk(block, module);
  walk.add(toModuleNode(module), expressions);
  return [...walk.finish().variables];
}

const createDependencyWalk = (block: SourceBlock, { run }: LazyModule): DependencyWalk =>
  new DependencyWalk(run.shared.references, (reason) =>
    run.reportLimit(blockReferenceName(block), block.header, reason),
  );

function toModuleNode({ source, call }: LazyModule): ModuleNode {
  if (!call) return { prefix: '', source };
  const place = toModuleNode(call.module);
  return { prefix: `${place.prefix}module.${call.name}.`, source, caller: { place, call: call.context.source } };
}

class DependencyWalk {
  readonly #graph: ReferenceGraph;
  readonly #reportLimit: (reason: string) => void;
  readonly #found = new Set<string>();
  readonly #variables = new Set<string>();
  readonly #seen = new Set<string>();
  readonly #worklist: { place: ModuleNode; names: string[] }[] = [];
  #modulesFollowed = 0;

  constructor(graph: ReferenceGraph, reportLimit: (reason: string) => void) {
    this.#reportLimit = reportLimit;
    this.#graph = graph;
  }

  add(place: ModuleNode, expressions: readonly (Expression | undefined)[]): void {
    for (const expression of expressions) {
      for (const names of expression ? findTraversals(expression) : []) this.#worklist.push({ place, names });
    }
  }

  /** Every block in a module waits for the `depends_on`, `count` and `for_each` of the calls above it. */
  addCallerDependencies(place: ModuleNode): void {
    for (let caller = place.caller; caller; caller = caller.place.caller) {
      const { call } = caller;
      this.add(
        caller.place,
        CALL_META_ARGUMENTS.map((name) => call.expression(name)),
      );
    }
  }

  finish(): { addresses: ReadonlySet<string>; variables: ReadonlySet<string> } {
    for (const { place, names } of this.#worklist) {
      if (this.#worklist.length > LIMITS.referencesPerBlock) {
        this.#reportLimit(formatLimitExceeded(LIMITS.referencesPerBlock, 'references followed from one block'));
        break;
      }
      this.#recordVariable(place, names);
      const length = names[0] === 'data' || names[0] === 'module' ? 3 : 2;
      const name = names.slice(0, length).join('.');
      if (this.#seen.has(place.prefix + name)) continue;
      this.#seen.add(place.prefix + name);
      this.#visit(place, names, name);
    }
    return { addresses: this.#found, variables: this.#variables };
  }

  #recordVariable({ prefix, caller }: ModuleNode, names: readonly string[]): void {
    // The key decides all of `each.value`, so it stands for the whole of `each`.
    if (names[0] === 'each') this.#variables.add(prefix + (names[1] === 'key' ? 'each' : names.join('.')));
    else if (names[0] === 'var' && !caller) this.#variables.add(names.join('.'));
  }

  #visit(place: ModuleNode, [kind, label = '', output]: string[], name: string): void {
    const { source, caller, prefix } = place;
    const referent = this.#graph.resolve(source, kind === 'module' ? `module.${label}` : name);
    if (referent?.kind === 'local') this.add(place, [referent.attribute.syntax.value]);
    else if (referent?.kind === 'call') this.#visitCall(place, referent.block, referent.callee, output);
    else if (referent?.kind === 'resource') this.#found.add(prefix + name);
    else if (kind === 'var' && caller) this.add(caller.place, [caller.call.expression(label)]);
  }

  #visitCall(place: ModuleNode, call: SourceBlock, callee: ModuleSource | undefined, output: string | undefined): void {
    const address = place.prefix + blockReferenceName(call);
    const follows = callee && this.#modulesFollowed++ < LIMITS.modulesPerWalk;
    if (callee && !follows) {
      this.#reportLimit(formatLimitExceeded(LIMITS.modulesPerWalk, 'module calls followed from one block'));
    }
    if (output === undefined) this.#found.add(address);
    else if (!follows) this.#found.add(`${address}.${output}`);
    if (!follows) return;

    const child = { prefix: `${address}.`, source: callee, caller: { place, call } };
    this.add(
      place,
      CALL_META_ARGUMENTS.map((name) => call.expression(name)),
    );
    if (output !== undefined) {
      const block = child.source.named(`output.${output}`);
      this.add(child, block ? blockExpressions(block) : []);
      return;
    }
    for (const block of ['resource', 'data', 'module'].flatMap((type) => child.source.blocks(type))) {
      this.#worklist.push({ place: child, names: blockReferenceName(block).split('.') });
    }
  }
}
