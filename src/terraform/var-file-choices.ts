// The var files in a repository show some of the ways in which a root is run, and the code may show more.
//
// For example, `dev.tfvars` and `test.tfvars` do not rule out the `prod` entry of `local.versions[var.env]`: the var
// file for production may be kept elsewhere. So where a var file's value chooses something, the proof of a fix also
// allows for the choices that no var file makes. The value is recognised by its origin.
import type { Expression } from '../hcl/ast.ts';
import { literalText } from '../hcl/walk.ts';
import { groupBy } from '../util/group.ts';
import { code } from '../text/prose.ts';
import { isSpanWithin, type Span, spanIn, spanKey } from '../text/span.ts';
import { string, textOf, unknown } from '../value/access.ts';
import { joinPieces, toPieces } from '../value/strings.ts';
import type { Value } from '../value/value.ts';
import { unknownWithCandidates } from './evaluate/candidates.ts';
import type { SourceFile } from './source/files.ts';

/** What one var file gives to a variable, or to an attribute within it. */
interface Setting {
  /** Such as `env` or `cluster.size`. */
  readonly name: string;
  readonly span: Span;
  readonly expression: Expression;
  readonly isNested: boolean;
}

export const reasonFor = (variable: string): string => `${code(`var.${variable}`)} can be given another value`;

export class VarFileChoices {
  /** Scalars that are the same in all var files. Wherever they choose something, they count as unknown. */
  readonly #soleValues: Setting[] = [];
  /** Other strings, with their values in all var files. They gain only the choices that the code names. */
  readonly #strings: (Setting & { readonly taken: readonly (string | undefined)[] })[] = [];
  /** The names of the lists and maps that are the same in all var files, by their origin. */
  readonly #soleCollections = new Map<string, string>();
  /** For each function result computed from one of `#soleValues`, that value's name, keyed by the result's origin. */
  readonly #results = new Map<string, string>();

  /** The variable named `kept` makes no other choices than its var files do. */
  constructor(varFiles: readonly SourceFile[], kept: string | undefined) {
    const settings = varFiles.flatMap(({ file, text, body }) =>
      (body?.attributes ?? [])
        .filter(({ name }) => name.name !== kept)
        .flatMap(({ name, value }) => settingsIn(file, name.name, value, false))
        .map((setting) => ({ ...setting, text: text.slice(setting.span.start, setting.span.end) })),
    );
    for (const group of groupBy(settings, ({ name }) => name).values()) {
      const isSole = group.every(({ text }) => text === group[0].text);
      const taken = group.map(({ expression }) => literalText(expression));
      for (const setting of group) {
        const { kind } = setting.expression;
        // A string within an object is more often data, such as the path of one release's values, than a switch.
        const isSwitch = kind === 'literal' || (kind === 'template' && !setting.isNested);
        if (isSole && isSwitch) this.#soleValues.push(setting);
        else if (kind === 'template') this.#strings.push({ ...setting, taken });
        else if (isSole) this.#soleCollections.set(spanKey(setting.span), setting.name);
      }
    }
  }

  /**
   * Widens a value that chooses something (in a condition, as a key or in a file name) to the other choices it could
   * make. `options` is what the value is looked up in or compared with.
   */
  asSelector(value: Value, options?: Value): Value {
    const unknownAt = (origin: Span | undefined): Value | undefined => {
      const name = this.#soleValueAt(origin);
      return name === undefined ? undefined : unknown(reasonFor(name), { origin });
    };
    const whole = unknownAt(value.origin) ?? (options && this.#withUntakenOptions(value, options));
    if (whole || (value.kind !== 'string' && value.kind !== 'partial')) return whole ?? value;
    const pieces = toPieces(value).map((piece) => {
      const hole = 'text' in piece && unknownAt(piece.origin);
      return hole ? { hole } : piece;
    });
    return pieces.some((piece) => 'hole' in piece) ? joinPieces(pieces) : value;
  }

  /** Notes a function's result, so that `startswith(var.env, "prod")` chooses as freely as `var.env` itself. */
  noteResult(result: Value, args: readonly Value[], call: Span): void {
    const isTest = result.kind === 'bool' || result.kind === 'number';
    // A string with pieces of several origins shows by itself which of them came from a var file.
    if (!isTest && (result.kind !== 'string' || toPieces(result).length > 1)) return;
    const [name] = args.flatMap((argument) => {
      const origins = [argument, ...toPieces(argument)].flatMap((part) => ('origin' in part && part.origin) || []);
      return origins.flatMap(
        (origin) =>
          this.#soleValueAt(origin) ?? (isTest ? this.#soleCollections.get(spanKey(origin)) : undefined) ?? [],
      );
    });
    if (name !== undefined) this.#results.set(spanKey(result.origin ?? call), name);
  }

  #soleValueAt(origin: Span | undefined): string | undefined {
    const setting = this.#soleValues.find(({ span }) => isSpanWithin(origin, span));
    return setting?.name ?? (origin && this.#results.get(spanKey(origin)));
  }

  #withUntakenOptions(value: Value, options: Value): Value | undefined {
    const setting = this.#strings.find(({ span }) => isSpanWithin(value.origin, span));
    if (!setting) return undefined;
    const named =
      options.kind === 'map'
        ? [...options.entries.keys()]
        : (options.kind === 'list' ? options.items : [options]).map(textOf);
    // A comparison with the empty string asks whether the variable is set, and it is.
    const untaken = named.flatMap((option) => (option && !setting.taken.includes(option) ? string(option) : []));
    return untaken.length > 0 ? unknownWithCandidates([value, ...untaken], reasonFor(setting.name)) : undefined;
  }
}

function settingsIn(file: string, name: string, expression: Expression, isNested: boolean): Setting[] {
  const items = expression.kind === 'object' ? expression.items : [];
  return [
    { name, span: spanIn(file, expression), expression, isNested },
    ...items.flatMap(({ key, value }) => settingsIn(file, `${name}.${literalText(key)}`, value, true)),
  ];
}
