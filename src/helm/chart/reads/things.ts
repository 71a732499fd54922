import type { Plain } from '../../../value/value.ts';
import type { Literal } from '../../template/ast.ts';

/** Everything that an expression may be. */
export type Things = readonly Thing[];

export type Thing =
  | Holder
  | { readonly kind: 'literal'; readonly id: number; readonly value: Literal }
  /** Text with `{{` in it, from values.yaml or a file, that `tpl` may be given. */
  | { readonly kind: 'snippet'; readonly id: number; readonly text: string }
  /** `.Files`, or those of them whose names start with the prefix. */
  | { readonly kind: 'files'; readonly id: number; readonly prefix: string }
  /** It holds no values that have not been marked open already. */
  | { readonly kind: 'unknown'; readonly id: number };

export type Holder = ValuesNode | Collection;

/** Stands for any key or index. */
export const ANY = '*';

/** Templates only ever add to a holder, so what it holds covers every order in which they may run. */
interface Contents {
  readonly id: number;
  readonly members: Map<string, Set<Thing>>;
  /** Maps whose members it may have too. */
  readonly merged: Set<Thing>;
  /** Something has looked inside, and must look again if more is added. */
  seen?: boolean;
}

/** A dict, or a list with its positions as keys. */
export interface Collection extends Contents {
  readonly kind: 'collection';
  /** Made by `omit`: whether it is empty depends on every key of its source. */
  partial?: boolean;
}

/** One path below `.Values`, and what the templates do with it. */
export interface ValuesNode extends Contents {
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

export const UNKNOWN: Things = [{ kind: 'unknown', id: 0 }];

export const isHolder = (thing: Thing): thing is Holder => thing.kind === 'values' || thing.kind === 'collection';

export function union(groups: readonly Things[]): Things {
  const [first] = groups;
  return first && groups.length === 1 ? first : [...new Set(groups.flat())];
}

export const identify = (things: Things): string => things.map((thing) => thing.id).join(',');

/** The keys that a value used as a key may be. */
export function keysOf(things: Things): string[] {
  const keys = things.map((thing) => (thing.kind === 'literal' ? String(thing.value) : ANY));
  return keys.length === 0 || keys.includes(ANY) ? [ANY] : keys;
}

export function onlyLiteral(things: Things): Literal | undefined {
  const [thing] = things;
  return things.length === 1 && thing?.kind === 'literal' ? thing.value : undefined;
}
