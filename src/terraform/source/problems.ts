import type { HclSyntaxError } from '../../hcl/ast.ts';
import type { ReadFailure } from '../../snapshot/snapshot.ts';
import { compareText } from '../../util/group.ts';
import { type Span, spanIn } from '../../text/span.ts';
import type { SkippedFile } from '../types.ts';

/** What could not be read or was refused, each once. */
export class ProblemLog {
  readonly #syntaxErrors = new Map<string, { span: Span; message: string }>();
  readonly #skipped = new Map<string, SkippedFile>();

  skip(file: string, reason: string): void {
    this.#skipped.set(`${file}\0${reason}`, { file, reason });
  }

  unreadable(file: string, { failure, reason }: ReadFailure): void {
    if (failure !== 'pending') this.skip(file, reason);
  }

  unparsable(file: string, error: HclSyntaxError): void {
    if (!error.overLimit) this.#syntaxErrors.set(file, { span: spanIn(file, error), message: error.message });
    this.skip(file, error.overLimit ? error.message : 'does not parse');
  }

  syntaxErrors(): { span: Span; message: string }[] {
    return valuesSortedByKey(this.#syntaxErrors);
  }

  skipped(): SkippedFile[] {
    return valuesSortedByKey(this.#skipped);
  }
}

const valuesSortedByKey = <Item>(items: ReadonlyMap<string, Item>): Item[] =>
  [...items].toSorted(([a], [b]) => compareText(a, b)).map(([, item]) => item);
