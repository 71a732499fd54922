import type { Expression } from '../../hcl/ast.ts';
import { compareText } from '../../text/group.ts';
import type { SourceBlock } from '../source/blocks.ts';
import { type ModuleSource, nameOf } from '../source/module-source.ts';
import { expressionsOf, traversalsIn } from '../source/references.ts';
import type { Repository } from '../source/repository.ts';
import type { LazyModule } from './module.ts';

const MAX_MODULES_FOLLOWED = 2000;
const CALL_META_ARGUMENTS = ['depends_on', 'count', 'for_each'];

/** A module as Terraform's graph sees it: all instances of a call are one. */
interface Place {
  /** Its address without keys, with a dot at the end unless it is the top. */
  readonly prefix: string;
  readonly source: ModuleSource;
  readonly caller?: { readonly place: Place; readonly call: SourceBlock };
}

export function dependenciesOf(block: SourceBlock, module: LazyModule): string[] {
  const place = placeOf(module);
  const walk = new DependencyWalk(module.run.shared.repository);
  walk.add(place, expressionsOf(block));
  walk.addCallersOf(place);
  const own = place.prefix + nameOf(block);
  return [...walk.finish()].filter((address) => address !== own).toSorted(compareText);
}

function placeOf({ source, call }: LazyModule): Place {
  if (!call) return { prefix: '', source };
  const place = placeOf(call.module);
  return { prefix: `${place.prefix}module.${call.name}.`, source, caller: { place, call: call.setting.source } };
}

class DependencyWalk {
  readonly #repository: Repository;
  readonly #found = new Set<string>();
  readonly #seen = new Set<string>();
  readonly #waiting: { place: Place; names: string[] }[] = [];
  #modulesFollowed = 0;

  constructor(repository: Repository) {
    this.#repository = repository;
  }

  add(place: Place, expressions: readonly (Expression | undefined)[]): void {
    for (const expression of expressions) {
      for (const names of expression ? traversalsIn(expression) : []) this.#waiting.push({ place, names });
    }
  }

  /** All that is in a module waits for what decides whether, and when, it is called. */
  addCallersOf(place: Place): void {
    for (let caller = place.caller; caller; caller = caller.place.caller) {
      const { call } = caller;
      this.add(
        caller.place,
        CALL_META_ARGUMENTS.map((name) => call.expression(name)),
      );
    }
  }

  finish(): ReadonlySet<string> {
    for (const { place, names } of this.#waiting) {
      const length = names[0] === 'data' || names[0] === 'module' ? 3 : 2;
      const name = names.slice(0, length).join('.');
      if (this.#seen.has(place.prefix + name)) continue;
      this.#seen.add(place.prefix + name);
      this.#visit(place, names, name);
    }
    return this.#found;
  }

  #visit(place: Place, [kind, label = '', output]: string[], name: string): void {
    const { source, caller, prefix } = place;
    if (kind === 'local') this.add(place, [source.locals.get(label)?.syntax.value]);
    else if (kind === 'module') this.#visitCall(place, label, output);
    else if (kind !== 'var' && source.named(name)) this.#found.add(prefix + name);
    else if (kind === 'var' && caller) this.add(caller.place, [caller.call.expression(label)]);
  }

  #visitCall(place: Place, label: string, output: string | undefined): void {
    const call = place.source.named(`module.${label}`);
    if (!call) return;
    const address = `${place.prefix}module.${label}`;
    const folder = this.#repository.callee(place.source.folder, call);
    const follows = typeof folder === 'string' && this.#modulesFollowed++ < MAX_MODULES_FOLLOWED;
    if (output === undefined) this.#found.add(address);
    else if (!follows) this.#found.add(`${address}.${output}`);
    if (!follows) return;

    const child = { prefix: `${address}.`, source: this.#repository.module(folder), caller: { place, call } };
    this.add(
      place,
      CALL_META_ARGUMENTS.map((name) => call.expression(name)),
    );
    if (output !== undefined) {
      const block = child.source.named(`output.${output}`);
      this.add(child, block ? expressionsOf(block) : []);
      return;
    }
    for (const block of ['resource', 'data', 'module'].flatMap((type) => child.source.blocks(type))) {
      this.#waiting.push({ place: child, names: nameOf(block).split('.') });
    }
  }
}
