import type { Expression } from '../../hcl/ast.ts';
import { code } from '../../text/prose.ts';
import { inheriting, unknown } from '../../value/access.ts';
import { joinPieces, piecesOf } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { convert } from '../conversion/to-type.ts';
import { parseType, type Type } from '../conversion/type.ts';
import { Scope } from '../evaluate/scope.ts';
import type { SourceBlock } from '../source/blocks.ts';
import { settingIn } from '../source/files.ts';
import { isSensitive } from '../source/module-source.ts';
import type { LazyModule } from './module.ts';

/** The value of a declared variable: from the call, the var files or its default, in its declared type. */
export function variableValue(variable: SourceBlock, module: LazyModule, sceptical: boolean): Value {
  const constants = (file: string): Scope => new Scope(module, { file, template: 'closed' });
  const given = module.call
    ? module.call.attribute(variable.label, sceptical)
    : fromVarFiles(variable, module, constants);
  const usesDefault = !given || (given.kind === 'null' && variable.constant('nullable') === 'false');
  const fallback = variable.attributes.get('default');

  const type = declaredType(variable, constants);
  const inConstants = (expression: Expression): Value => constants(variable.file).evaluate(expression);
  const anyValue = module.call || given ? undefined : module.unknownInputs?.anyValueOf(variable, type, inConstants);

  let value =
    anyValue ?? given ?? unknown(`${code(`var.${variable.label}`)} has no value in view`, { origin: variable.header });
  if (usesDefault && fallback && !anyValue) {
    const byDefault = constants(fallback.file).evaluate(fallback.syntax.value);
    value = inheriting(byDefault, { assumed: !module.call || given?.assumed });
  }
  value = inheriting(convert(value, type), value);
  return isSensitive(variable) ? asSecret(value, module) : value;
}

function declaredType(variable: SourceBlock, scopeIn: (file: string) => Scope): Type {
  const type = variable.attributes.get('type');
  return type ? parseType(type.syntax.value, (expression) => scopeIn(type.file).evaluate(expression)) : { kind: 'any' };
}

function fromVarFiles(variable: SourceBlock, module: LazyModule, scopeIn: (file: string) => Scope): Value | undefined {
  for (const varFile of module.run.varFiles.toReversed()) {
    if (!varFile.body) {
      const reason = `${code(`var.${variable.label}`)} may be set in ${code(varFile.path)}, which cannot be read`;
      return unknown(reason, { origin: variable.header });
    }
    const attribute = settingIn(varFile, variable.label);
    if (attribute) return scopeIn(varFile.file).evaluate(attribute.value);
  }
  return undefined;
}

/** Marks the value of a sensitive variable or output, and notes where its parts are typed. */
export function asSecret(value: Value, module: LazyModule): Value {
  const parts = [value];
  for (const part of parts) {
    if (part.kind === 'list') for (const item of part.items) parts.push(item);
    if (part.kind === 'map') for (const entry of part.entries.values()) parts.push(entry.value);
    if (part.kind === 'unknown') parts.push(...(part.candidates ?? []));
    if (['string', 'partial', 'number'].includes(part.kind) && part.origin) module.noteSecret(part.origin);
  }
  module.evaluation.charge(parts.length);
  if (value.kind !== 'string' && value.kind !== 'partial') return { ...value, sensitive: true };
  const pieces = piecesOf(value).map((piece) =>
    'hole' in piece ? { hole: { ...piece.hole, sensitive: true } } : { ...piece, sensitive: true },
  );
  return joinPieces(pieces, { ...value, sensitive: true });
}
