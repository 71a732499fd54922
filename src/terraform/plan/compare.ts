// Decides whether a plan was made from this source. A plan of another root or an older commit would fill in wrong values.
//
// A plan records each module's blocks and the arguments that are constants, but no locals and no function calls. So it
// is those blocks and constants that are compared. A message names the place that differs, and never a value.
import type { Expression } from '../../hcl/ast.ts';
import { childExpressions } from '../../hcl/walk.ts';
import { isMounted } from '../../snapshot/mounts.ts';
import { code } from '../../text/prose.ts';
import { toPlain } from '../../value/access.ts';
import { valueSignature } from '../../value/signature.ts';
import type { Value } from '../../value/value.ts';
import type { LazyModule } from '../modules/module.ts';
import { convertToDeclaredType } from '../modules/variables.ts';
import type { SourceAttribute, SourceBlock } from '../source/blocks.ts';
import { blockReferenceName, type ModuleSource } from '../source/module-source.ts';
import type { PlannedVariables } from './root-plan.ts';
import { isRecord, type Plan, type PlannedCall, type PlannedExpressions, type PlannedModule } from './types.ts';

/** A plan lists these apart from a block's other arguments, or not at all. */
const META_ARGUMENTS = ['count', 'for_each', 'depends_on', 'provider'];
const CALL_ARGUMENTS = [...META_ARGUMENTS, 'providers', 'source', 'version'];

const isLiteral = (expression: Expression): boolean =>
  ['literal', 'template', 'tuple', 'object'].includes(expression.kind) && childExpressions(expression).every(isLiteral);

/** Terraform normalises Unicode, and git may have changed the line endings. */
const toComparable = (value: Value): string =>
  valueSignature(value)
    .normalize()
    .replace(/\\r(?=\\n)/g, '');

/** Both must be known in full, since a plan's sensitive values are not read. */
const certainlyDiffer = (a: Value, b: Value): boolean =>
  toPlain(a) !== undefined && toPlain(b) !== undefined && toComparable(a) !== toComparable(b);

/** Each difference is a whole clause. They are found lazily, since only the first is shown. */
export function* findDifferences(plan: Plan, top: LazyModule): Generator<string> {
  const { repository } = top.run.shared;

  function* compareModule(planned: PlannedModule, source: ModuleSource, prefix: string): Generator<string> {
    const resources = new Map((planned.resources ?? []).map((block) => [block.address, block]));
    const calls = new Map(Object.entries(planned.module_calls ?? {}).map(([name, call]) => [`module.${name}`, call]));
    const names = new Set([...resources.keys(), ...calls.keys()]);
    for (const name of Object.keys(planned.variables ?? {})) names.add(`var.${name}`);
    // A `check` block can hold a data source of its own.
    const mayBeNested = (name: string): boolean => name.startsWith('data.') && source.blocks('check').length > 0;
    for (const name of source.incomplete ? [] : names) {
      if (!source.named(name) && !mayBeNested(name)) yield `it has ${code(prefix + name)}, which the source lacks`;
    }
    for (const block of ['resource', 'data', 'module', 'variable'].flatMap((type) => source.blocks(type))) {
      const name = blockReferenceName(block);
      const [resource, call] = [resources.get(name), calls.get(name)];
      if (!names.has(name)) yield `it lacks ${code(prefix + name)}, which the source has`;
      else if (resource) yield* compareBlock(resource.expressions, block, prefix + name, META_ARGUMENTS);
      else if (call) yield* compareCall(call, block, source.folder, prefix + name);
      else yield* compareDefault(planned.variables?.[block.label]?.default, block, prefix + name);
    }
  }

  function* compareCall(call: PlannedCall, block: SourceBlock, folder: string, name: string): Generator<string> {
    const [source, version] = [block.constant('source'), block.constant('version')];
    if (source !== undefined && source !== call.source) yield `its ${code(`${name}.source`)} is not the source's`;
    if (version !== undefined && version.replace(/\s/g, '') !== call.version_constraint?.replace(/\s/g, '')) {
      yield `its ${code(`${name}.version`)} is not the source's`;
    }
    yield* compareBlock(call.expressions, block, name, CALL_ARGUMENTS);
    const callee = repository.callee(folder, block);
    // A mounted module is left out: a range of versions may have given us another one than Terraform got.
    if (call.module && typeof callee === 'string' && !isMounted(callee)) {
      yield* compareModule(call.module, repository.module(callee), `${name}.`);
    }
  }

  /** A plan shows a default after conversion to the variable's type. Only scalars are compared. */
  function* compareDefault(planned: unknown, variable: SourceBlock, name: string): Generator<string> {
    const written = readConstant(variable.attributes.get('default'));
    if (!written || written.kind === 'list' || written.kind === 'map' || planned === undefined) return;
    const differs = certainlyDiffer(convertToDeclaredType(variable, top, written), plan.toValue(planned));
    if (differs) yield `its default of ${code(name)} is not the source's`;
  }

  function* compareBlock(
    planned: PlannedExpressions | undefined,
    block: SourceBlock,
    prefix: string,
    ignored: readonly string[] = [],
  ): Generator<string> {
    const expressions = new Map(Object.entries(planned ?? {}));
    for (const name of new Set([...expressions.keys(), ...block.attributes.keys()])) {
      if (ignored.includes(name)) continue;
      const [expression, attribute] = [expressions.get(name), block.attributes.get(name)];
      const nested = block.blocks.filter(({ effectiveType }) => effectiveType === name);
      // In `.tf.json` an argument and a block look alike, and a plan leaves out what `dynamic` makes.
      if (attribute?.json || nested.some(({ type }) => type === 'dynamic')) continue;
      if (nested.length === 0 && argumentDiffers(expression, attribute)) {
        yield `its ${code(`${prefix}.${name}`)} is not the source's`;
      } else if (nested.length > 0 && Array.isArray(expression)) {
        if (expression.length !== nested.length) yield `its ${code(`${prefix}.${name}`)} blocks are not the source's`;
        for (const [index, inner] of nested.entries()) {
          const each: unknown = expression[index];
          if (isRecord(each)) yield* compareBlock(each, inner, `${prefix}.${name}`);
        }
      }
    }
  }

  function argumentDiffers(planned: unknown, attribute: SourceAttribute | undefined): boolean {
    if (planned === undefined || !attribute) return true;
    const written = readConstant(attribute);
    if (!isRecord(planned)) return false;
    if (!written) return 'constant_value' in planned && attribute.syntax.value.kind === 'attribute';
    if ('references' in planned) return true;
    return 'constant_value' in planned && certainlyDiffer(written, plan.toValue(planned.constant_value));
  }

  const readConstant = (attribute: SourceAttribute | undefined): Value | undefined =>
    attribute && isLiteral(attribute.syntax.value) ? top.evaluate(attribute, 'a constant', false) : undefined;

  yield* compareModule(plan.root, top.source, '');
}

/** `conflict` names a variable to which the configuration's var files give another value than the plan has. */
export function compareVariables(plan: Plan, top: LazyModule): PlannedVariables | { conflict: string } {
  const [given, defaulted] = [new Set<string>(), new Set<string>()];
  for (const variable of top.source.blocks('variable')) {
    const { label } = variable;
    const raw = plan.variable(label);
    if (!raw || raw.kind === 'unknown') continue;
    const [inSource, planned] = [top.read('var', label, false), convertToDeclaredType(variable, top, raw)];
    if (toComparable(inSource) === toComparable(planned)) {
      if (inSource.assumed) defaulted.add(label);
    } else if (!inSource.assumed && certainlyDiffer(inSource, planned)) {
      return { conflict: label };
    } else if (inSource.assumed || toPlain(inSource) === undefined) {
      given.add(label);
    }
  }
  return { given, defaulted };
}
