import type { Expression } from '../../hcl/ast.ts';
import { code } from '../../text/prose.ts';
import { spanKey, type Span } from '../../text/span.ts';
import { inheritMarks, toBoolean, unknown } from '../../value/access.ts';
import { joinPieces, toPieces } from '../../value/strings.ts';
import type { NullValue, Value } from '../../value/value.ts';
import { convertToType } from '../conversion/to-type.ts';
import { parseType, type TypeConstraint } from '../conversion/type.ts';
import { EvaluationScope } from '../evaluate/scope.ts';
import type { SourceBlock } from '../source/blocks.ts';
import { findVarFileAssignment } from '../source/files.ts';
import { isSensitiveBlock } from '../source/module-source.ts';
import type { LazyModule } from './module.ts';

/** The value of a declared variable: from the call, the var files or its default, in its declared type. */
export function evaluateVariable(variable: SourceBlock, module: LazyModule, defaultsAreUnknown: boolean): Value {
  const constantScope = (file: string): EvaluationScope => new EvaluationScope(module, { file, template: 'closed' });
  const given = module.call
    ? module.call.attribute(variable.label, defaultsAreUnknown)
    : findRootValue(variable, module, constantScope);
  const usesDefault = !given || (given.kind === 'null' && variable.constant('nullable') === 'false');
  const fallback = variable.attributes.get('default');

  const type = declaredType(variable, constantScope);
  const evaluateConstant = (expression: Expression): Value => constantScope(variable.file).evaluate(expression);
  const anyValue =
    module.call || given ? undefined : module.unknownInputs?.unknownValueFor(variable, type, evaluateConstant);

  let value = anyValue ??
    given ?? {
      ...unknown(`${code(`var.${variable.label}`)} has no value in view`, { origin: variable.header }),
      identity: spanKey(variable.header),
    };
  if (usesDefault && fallback && !anyValue) {
    const byDefault = constantScope(fallback.file).evaluate(fallback.syntax.value);
    value = inheritMarks(byDefault, {
      assumed: module.call ? given?.assumed : !module.run.plan?.confirmsDefault(variable.label),
    });
  }
  value = inheritMarks(convertToType(value, type), value);
  if (value.kind === 'null' && value.assumed && !isSensitiveBlock(variable)) return withOptionalDefaults(value, type);
  return isSensitiveBlock(variable) ? markAndRecordSecret(value, module) : value;
}

export function listFailedValidations(module: LazyModule): { name: string; span: Span }[] {
  return module.source.blocks('variable').flatMap(({ label, blocks }) =>
    blocks.flatMap(({ attributes, header }) => {
      const name = module.qualify(`var.${label}`);
      const condition = attributes.get('condition');
      const holds = condition && toBoolean(module.evaluate(condition, `${name}.validation`, false));
      return holds === false ? [{ name, span: header }] : [];
    }),
  );
}

function withOptionalDefaults(value: NullValue, type: TypeConstraint): NullValue {
  if (type.kind !== 'object') return value;
  const defaults = [...type.attributes].flatMap(([name, attribute]) =>
    attribute.fallback ? [[name, convertToType(attribute.fallback, attribute.type)] as const] : [],
  );
  return { ...value, defaultsIfGiven: new Map(defaults) };
}

/** Unknown if the value does not fit the type. */
export function convertToDeclaredType(variable: SourceBlock, module: LazyModule, value: Value): Value {
  const compute = (): Value =>
    convertToType(
      value,
      declaredType(variable, (file) => module.scope.with({ file })),
    );
  return module.evaluation.force({ name: `var.${variable.label}`, span: variable.header, compute });
}

function declaredType(variable: SourceBlock, scopeIn: (file: string) => EvaluationScope): TypeConstraint {
  const type = variable.attributes.get('type');
  return type ? parseType(type.syntax.value, (expression) => scopeIn(type.file).evaluate(expression)) : { kind: 'any' };
}

function findRootValue(
  variable: SourceBlock,
  module: LazyModule,
  scopeIn: (file: string) => EvaluationScope,
): Value | undefined {
  const { wrapper, plan } = module.run;
  const fromVarFiles = findValueInVarFiles(variable, module, scopeIn);
  const inSource = wrapper ? wrapper.chooseValue(variable, fromVarFiles) : fromVarFiles;
  return plan ? plan.fillVariable(variable, inSource) : inSource;
}

function findValueInVarFiles(
  variable: SourceBlock,
  module: LazyModule,
  scopeIn: (file: string) => EvaluationScope,
): Value | undefined {
  for (const varFile of module.run.varFiles.toReversed()) {
    if (!varFile.body) {
      const reason = `${code(`var.${variable.label}`)} may be set in ${code(varFile.path)}, which cannot be read`;
      return unknown(reason, { origin: variable.header });
    }
    const attribute = findVarFileAssignment(varFile, variable.label);
    if (attribute) return scopeIn(varFile.file).evaluate(attribute.value);
  }
  return undefined;
}

/** Marks the value of a sensitive variable or output, and notes where its parts are typed. */
export function markAndRecordSecret(value: Value, module: LazyModule): Value {
  const parts = [value];
  for (const part of parts) {
    if (part.kind === 'list') for (const item of part.items) parts.push(item);
    if (part.kind === 'map') for (const entry of part.entries.values()) parts.push(entry.value);
    if (part.kind === 'unknown') parts.push(...(part.candidates ?? []));
    if (['string', 'partial', 'number'].includes(part.kind) && part.origin) module.recordSecret(part.origin);
  }
  module.evaluation.spendSteps(parts.length);
  if (value.kind !== 'string' && value.kind !== 'partial') return { ...value, sensitive: true };
  const pieces = toPieces(value).map((piece) =>
    'hole' in piece ? { hole: { ...piece.hole, sensitive: true } } : { ...piece, sensitive: true },
  );
  return joinPieces(pieces, { ...value, sensitive: true });
}
