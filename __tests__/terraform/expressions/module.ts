/** Stands in a table for the value of an expression that Terraform refuses. */
export const FAILS = Symbol('fails');

export type Case = [expression: string, expected: unknown];

/** What the expressions of the tables can refer to. */
export const SUPPORT_FILES = {
  'support.tf': 'locals {\n  template = "Hello $${name}"\n}\n',
  'data/a.txt': 'one\r\ntwo\n',
  'data/b.tpl': 'name: ${name}\n%{ for item in items ~}\n  - ${item}\n%{ endfor ~}\n$${kept} \\n $',
  'data/deep/c.txt': '',
};

/** A list of the expression's value, or an empty list where it fails. */
export const attempt = (expression: string) => `try([\n${expression}\n], [])`;

export const outcomeOf = (attempted: unknown[]) => (attempted.length > 0 ? attempted[0] : FAILS);
