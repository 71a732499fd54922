import type { TemplateFault } from '../value/value.ts';

/** Terraform itself would fail here, so `try` and `can` catch it. The message never quotes a value. */
export class EvaluationError extends Error {
  readonly templateFault?: TemplateFault;

  /** A chain of `try` throws thousands of these, and recording a stack is most of what each would cost. */
  constructor(message?: string, templateFault?: TemplateFault) {
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = stackTraceLimit;
    this.templateFault = templateFault;
  }
}

/** The code may be fine, but it is past one of our limits. `try` and `can` let it through. */
export class LimitError extends Error {}
