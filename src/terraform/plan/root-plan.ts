import { traversalNames } from '../../hcl/walk.ts';
import { valueAt } from '../../value/access.ts';
import { valueSignature } from '../../value/signature.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import type { SourceBlock } from '../source/blocks.ts';
import type { ModuleSource } from '../source/module-source.ts';
import type { BlockView, Configuration, Instance } from '../types.ts';
import { fillUnknown, withOrigin } from './fill.ts';
import { isLink, isModelled } from './links.ts';
import { isRecord, type Plan, type PlannedModule } from './types.ts';

/** What a plan says of the root's variables, compared with the source that it was made from. */
export interface PlannedVariables {
  /** Those that were given a value which the source does not show, as with `-var` or `TF_VAR_`. */
  readonly given: ReadonlySet<string>;
  /** Those that were left to their defaults. */
  readonly defaulted: ReadonlySet<string>;
}

/** A plan as one configuration reads it. */
export class RootPlan {
  readonly #plan: Plan;
  readonly #variables: PlannedVariables;
  readonly #head?: () => Configuration | undefined;

  /** `head` is given for the base of a change. It is the configuration that the plan was made from. */
  constructor(plan: Plan, variables: PlannedVariables, head?: () => Configuration | undefined) {
    this.#plan = plan;
    this.#variables = variables;
    this.#head = head;
  }

  /** `inSource` is from a var file or from Terragrunt. Undefined leaves the variable to its default. */
  fillVariable({ label, header }: SourceBlock, inSource: Value | undefined): Value | undefined {
    const planned = this.#variables.given.has(label) ? this.#plan.variable(label) : undefined;
    if (inSource) return fillUnknown(inSource, planned);
    return planned && locateParts(planned, header);
  }

  confirmsDefault(name: string): boolean {
    return this.#variables.defaulted.has(name);
  }

  /** The planned value of one of the instance's own arguments. */
  argument(instance: Instance, name: string): Value | undefined {
    const planned = this.#plan.instance(instance.address);
    if (!planned || ignoresChanges(instance, name) || !this.#isUnchanged(instance, name)) return undefined;
    return valueAt(planned, [name]);
  }

  marksSensitive({ address }: Instance, path: KeyPath): boolean {
    return valueAt(this.#plan.instance(address), path)?.sensitive === true;
  }

  /** What a reference to a resource or a data source finds. Undefined leaves it a symbol. */
  attribute(instance: Instance, path: KeyPath): Value | undefined {
    return this.#resolve(instance, path, valueAt(this.#plan.instance(instance.address), path));
  }

  /**
   * What a reference to a module that was not read finds. A plan lists no values for a module's outputs, so they are
   * known only if they are constants, or if an output of the root passes them on unchanged.
   */
  output(call: Instance, caller: ModuleSource, path: KeyPath): Value | undefined {
    const [name, ...rest] = path;
    const output = typeof name === 'string' ? this.#findCallee(call)?.outputs?.[name] : undefined;
    if (!output || output.sensitive) return undefined;
    const { expression } = output;
    if (isRecord(expression) && 'constant_value' in expression) {
      return this.#resolve(call, path, valueAt(this.#plan.toValue(expression.constant_value), rest));
    }
    // The base's output of that name may pass on something else than the head's, so both must agree.
    const reference = `${call.address}.${name}`;
    const passing = caller.blocks('output').find((block) => {
      const planned = this.#plan.root.outputs?.[block.label]?.expression;
      const references = isRecord(planned) && Array.isArray(planned.references) ? planned.references : [];
      return !call.module.call && isPlainReference(block, reference) && references[0] === reference;
    });
    return passing && this.#resolve(call, path, valueAt(this.#plan.output(passing.label), rest));
  }

  #findCallee(call: Instance): PlannedModule | undefined {
    const caller = call.module.call ? this.#findCallee(call.module.call) : this.#plan.root;
    return caller?.module_calls?.[call.name]?.module;
  }

  #resolve(instance: Instance, path: KeyPath, planned: Value | undefined): Value | undefined {
    const reference = { address: instance.address, path };
    if (!planned || planned.kind === 'unknown' || path.length === 0 || isLink(reference)) return undefined;
    // A collection may hold links, or values that are typed in the block. Each of its parts is resolved when it is read.
    const isWritten = instance.members.some(({ name, form }) => name === path[0] && form !== 'attribute');
    if (isCollection(planned) && (isWritten || isModelled(instance.address))) return undefined;
    return this.#isUnchanged(instance) ? { ...locateParts(planned, instance.header), reference } : undefined;
  }

  /** A planned value holds for the base only if the change leaves alone the arguments that it follows from. */
  #isUnchanged(instance: Instance, argument?: string): boolean {
    if (!this.#head) return true;
    const planned = this.#head()?.instanceAt(instance.address);
    return planned !== undefined && blockSignature(planned, argument) === blockSignature(instance, argument);
  }
}

/** The plan then has what was applied once, and not what the source says now. */
const ignoresChanges = (instance: Instance, argument: string): boolean =>
  instance
    .blocks('lifecycle')
    .flatMap((lifecycle) => lifecycle.listedNames('ignore_changes') ?? [])
    .some((name) => name === 'all' || name.split(/[.[]/)[0] === argument);

const isCollection = ({ kind }: Value): boolean => kind === 'list' || kind === 'map';

/** A scalar gets no origin here, so that it takes that of the expression that reads it. */
const locateParts = (planned: Value, header: SourceBlock['header']): Value =>
  isCollection(planned) ? withOrigin(planned, header) : planned;

function isPlainReference(output: SourceBlock, reference: string): boolean {
  const value = output.expression('value');
  const isPlain = value?.kind === 'attribute' && value.target.kind === 'attribute';
  return isPlain && traversalNames(value)?.join('.') === reference;
}

function blockSignature(block: BlockView, only?: string): string {
  const names = new Set(block.members.map(({ name }) => name).filter((name) => name === (only ?? name)));
  const describe = (name: string): unknown => [
    name,
    valueSignature(block.attribute(name)),
    block.blocks(name).map((nested) => blockSignature(nested)),
  ];
  return JSON.stringify([...names].toSorted().map(describe));
}
