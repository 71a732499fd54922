import type { SecretSpan } from '../../text/span.ts';
import type { MapValue, StringValue, Value } from '../../value/value.ts';

/** What functions need from the evaluator. Paths are as Terraform sees them: relative to the root module. */
export interface FunctionHost {
  /** The text as a string with verbatim pieces, or unknown when it is out of view. */
  readFile(path: string): Value;
  /** Undefined when that cannot be told. */
  fileExists(path: string): boolean | undefined;
  /** The files at any depth below a folder, relative to it. Undefined when that cannot be told. */
  listFiles(folder: string): readonly string[] | undefined;
  /** `variables` may be open: a name that it lacks is then unknown, not an error. */
  renderFile(path: string, variables: MapValue): Value;
  renderString(template: StringValue, variables: MapValue): Value;
  /** Spends evaluation steps, about one an item handled. Throws LimitError when they run out. */
  spendSteps(steps: number): void;
  /** A secret is typed there. */
  recordSecret(span: SecretSpan): void;
}
