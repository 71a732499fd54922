/** The chart is beyond what can be analysed. The message follows "no key can be called ignored because". */
export class UnanalysableChartError extends Error {}

const MAX_STEPS = 1_500_000;
const MAX_DEPTH = 600;

/** Bounds the work and the stack that one walk over an untrusted chart may use. */
export class StepBudget {
  private steps = 0;
  private depth = 0;

  spend(steps = 1): void {
    this.steps += steps;
    if (this.steps > MAX_STEPS) throw new UnanalysableChartError('its templates take too many steps to follow');
  }

  nested<Result>(work: () => Result): Result {
    this.spend();
    if (++this.depth > MAX_DEPTH) throw new UnanalysableChartError('its templates are nested too deeply to follow');
    const result = work();
    this.depth--;
    return result;
  }
}
