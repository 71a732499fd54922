/** Terraform itself would fail here, so `try` and `can` catch it. The message never quotes a value. */
export class EvaluationError extends Error {}

/** The code may be fine, but it is past one of our limits. `try` and `can` let it through. */
export class LimitError extends Error {}
