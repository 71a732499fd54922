import type { Plain } from './value.ts';

type PlainMap = { readonly [key: string]: Plain };

export const isList = (plain: Plain | undefined): plain is readonly Plain[] => Array.isArray(plain);

export const isMap = (plain: Plain | undefined): plain is PlainMap =>
  typeof plain === 'object' && plain !== null && !isList(plain);

export const getProperty = (plain: Plain | undefined, key: string): Plain | undefined =>
  isMap(plain) && Object.hasOwn(plain, key) ? plain[key] : undefined;

export const arrayItems = (plain: Plain | undefined): readonly Plain[] => (isList(plain) ? plain : []);

export const stringItems = (plain: Plain | undefined): string[] =>
  arrayItems(plain).filter((item) => typeof item === 'string');

export const isEmpty = (plain: Plain): boolean =>
  typeof plain === 'object' && plain !== null ? Object.keys(plain).length === 0 : !plain;

/** For data from outside, whose form is not known yet. */
export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
