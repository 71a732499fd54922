/** The variables of one block of a template. */
export class TemplateScope<Held> {
  private readonly variables = new Map<string, Held>();
  private readonly outer: TemplateScope<Held> | undefined;

  constructor(outer?: TemplateScope<Held>) {
    this.outer = outer;
  }

  declare(name: string, value: Held): void {
    this.variables.set(name, value);
  }

  get(name: string): Held | undefined {
    return this.variables.has(name) ? this.variables.get(name) : this.outer?.get(name);
  }

  /** Assigns to the innermost variable of that name. */
  assign(name: string, value: Held): void {
    if (this.variables.has(name) || !this.outer) this.variables.set(name, value);
    else this.outer.assign(name, value);
  }

  /** Every variable in view, with its present value. */
  visible(): Map<string, Held> {
    return new Map([...(this.outer?.visible() ?? []), ...this.variables]);
  }
}
