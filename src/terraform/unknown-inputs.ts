// Evaluation with unknown inputs, which the proof of a fix uses to cover every way in which a root can be run.
//
// A normal scan gives each variable its default or its var file's value. Here a variable that no var file sets is
// unknown instead, and the evaluator keeps every result that an unknown value could choose. For example, with
// `version = { dev = "1.0.6", prod = "0.31.0" }[var.env]` and the default "dev", a scan sees 1.0.6 and this sees both.
import { posix } from 'node:path';
import type { Expression } from '../hcl/ast.ts';
import { traversalNames } from '../hcl/walk.ts';
import { mapFromEntries, string, unknown } from '../value/access.ts';
import type { Value } from '../value/value.ts';
import type { TypeConstraint } from './conversion/type.ts';
import { unknownWithCandidates } from './evaluate/candidates.ts';
import type { SourceBlock } from './source/blocks.ts';
import type { SourceFile } from './source/files.ts';
import type { VariableName } from './types.ts';
import { reasonFor, VarFileChoices } from './var-file-choices.ts';

/** Decides, for the variables of one top module, which values other than the given one have to be allowed for. */
export class UnknownInputs {
  readonly #keptDefault?: VariableName;
  readonly #setByVarFiles: ReadonlySet<string>;
  /** For the variables that var files set: the further branches, keys and files that they could choose. */
  readonly choices: VarFileChoices;

  /** `varFiles` are those of all environments of the root in `folder`. */
  constructor(folder: string, varFiles: readonly SourceFile[], keptDefault: VariableName | undefined) {
    this.#keptDefault = keptDefault;
    this.#setByVarFiles = new Set(varFiles.flatMap(({ body }) => body?.attributes.map(({ name }) => name.name) ?? []));
    const kept = keptDefault && posix.dirname(keptDefault.file) === folder ? keptDefault.name : undefined;
    this.choices = new VarFileChoices(varFiles, kept);
  }

  /** Stands for all the values that the variable may be given. Undefined when its var files or its default decide. */
  unknownValueFor(
    variable: SourceBlock,
    type: TypeConstraint,
    evaluate: (expression: Expression) => Value,
  ): Value | undefined {
    const isKept = this.#keptDefault?.file === variable.file && this.#keptDefault.name === variable.label;
    if (isKept || this.#setByVarFiles.has(variable.label)) return undefined;
    const reason = reasonFor(variable.label);
    const allowed = allowedValues(variable)?.map(evaluate);
    return {
      ...(allowed ? unknownWithCandidates(allowed, reason) : unknownValueOfType(type, reason)),
      origin: variable.header,
    };
  }
}

/** The list in a validation of the form `contains(["a", "b"], var.name)`. */
function allowedValues(variable: SourceBlock): readonly Expression[] | undefined {
  const lists = variable.blocks.flatMap((validation) => {
    const condition = validation.expression('condition');
    const [list, item] = condition?.kind === 'call' && condition.name === 'contains' ? condition.args : [];
    const testsVariable = item?.kind === 'attribute' && traversalNames(item)?.join('.') === `var.${variable.label}`;
    return testsVariable && list?.kind === 'tuple' ? [list.items] : [];
  });
  return lists[0];
}

/** An object type fixes the keys, and shows what an optional attribute is when it is left out. */
function unknownValueOfType(type: TypeConstraint, reason: string): Value {
  if (type.kind !== 'object') return unknown(reason);
  const entries = Array.from(type.attributes, ([name, attribute]) => {
    const given = unknownValueOfType(attribute.type, reason);
    const value = attribute.optional
      ? unknownWithCandidates([attribute.fallback ?? { kind: 'null' }, given], reason)
      : given;
    return { key: string(name), value };
  });
  return mapFromEntries(entries);
}
