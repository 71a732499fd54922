import type { Plain } from '../../../value/value.ts';
import type { Literal } from '../../template/ast.ts';

/** Everything that an expression may be. */
export type AbstractValueSet = readonly AbstractValue[];

export type AbstractValue =
  | AbstractContainer
  | { readonly kind: 'literal'; readonly id: number; readonly value: Literal }
  /** Text with `{{` in it, from values.yaml or a file, that `tpl` may be given. */
  | { readonly kind: 'snippet'; readonly id: number; readonly text: string }
  /** `.Files`, or those of them whose names start with the prefix. */
  | { readonly kind: 'files'; readonly id: number; readonly prefix: string }
  /** It holds no values that have not been marked open already. */
  | { readonly kind: 'unknown'; readonly id: number };

export type AbstractContainer = ValuesNode | AbstractCollection;

/** Stands for any key or index. */
export const ANY_KEY = '*';

/** Templates only ever add to a holder, so what it holds covers every order in which they may run. */
interface ContainerContents {
  readonly id: number;
  readonly members: Map<string, Set<AbstractValue>>;
  /** Maps whose members it may have too. */
  readonly merged: Set<AbstractValue>;
  /** Something has looked inside, and must look again if more is added. */
  seen?: boolean;
}

/** A dict, or a list with its positions as keys. */
export interface AbstractCollection extends ContainerContents {
  readonly kind: 'collection';
  /** Made by `omit`: whether it is empty depends on every key of its source. */
  partial?: boolean;
}

/** One path below `.Values`, and what the templates do with it. */
export interface ValuesNode extends ContainerContents {
  readonly kind: 'values';
  readonly path: readonly string[];
  readonly children: Map<string, ValuesNode>;
  /** What values.yaml has here; several when the path has a wildcard. */
  readonly defaults: readonly Plain[];
  /** Printed, or given to a function that is not modelled. */
  open?: boolean;
  /** Tested for truth or presence. */
  tested?: boolean;
  /** Its type is asked for, so the chart may accept several. */
  inspected?: boolean;
  /** A template changes it, so it need not be what the user and values.yaml gave. */
  rewritten?: boolean;
}

export const UNKNOWN_SET: AbstractValueSet = [{ kind: 'unknown', id: 0 }];

export const isContainer = (abstractValue: AbstractValue): abstractValue is AbstractContainer =>
  abstractValue.kind === 'values' || abstractValue.kind === 'collection';

export function unionSets(groups: readonly AbstractValueSet[]): AbstractValueSet {
  const [first] = groups;
  return first && groups.length === 1 ? first : [...new Set(groups.flat())];
}

export const valueSetKey = (valueSet: AbstractValueSet): string =>
  valueSet.map((abstractValue) => abstractValue.id).join(',');

/** The keys that a value used as a key may be. */
export function possibleKeys(valueSet: AbstractValueSet): string[] {
  const keys = valueSet.map((abstractValue) =>
    abstractValue.kind === 'literal' ? String(abstractValue.value) : ANY_KEY,
  );
  return keys.length === 0 || keys.includes(ANY_KEY) ? [ANY_KEY] : keys;
}

export function singleLiteral(valueSet: AbstractValueSet): Literal | undefined {
  const [abstractValue] = valueSet;
  return valueSet.length === 1 && abstractValue?.kind === 'literal' ? abstractValue.value : undefined;
}
