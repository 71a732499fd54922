import type { Rule, RuleContext } from './rule.ts';
import { type TerraformModel, isTerraformModel } from '../sources/terraform/model.ts';
import { memoizeWeak } from '../util/memoize.ts';

/** A rule about Terraform itself. Its file must be named in `scripts/lint/layers.js`. */
export type TerraformRule = Rule<TerraformModel>;
export type TerraformRuleContext = RuleContext<TerraformModel>;

/** A Terragrunt unit has no configuration while its files are pending, or if they cannot be read. That holds in the base too. */
function toTerraformContext(context: RuleContext): TerraformRuleContext | undefined {
  const { model, base } = context;
  if (!isTerraformModel(model)) return undefined;
  const terraformBase = base && {
    get model() {
      return base.model && isTerraformModel(base.model) ? base.model : undefined;
    },
  };
  return { ...context, model, base: terraformBase };
}

// Rules share results by their context, so every rule must get the same one.
const findTerraformContext = memoizeWeak(toTerraformContext);

/** Makes the rule skip the units of other sources. */
export const forTerraform = (rule: TerraformRule): Rule => ({
  ...rule,
  check(context) {
    const terraformContext = findTerraformContext(context);
    return terraformContext ? rule.check(terraformContext) : [];
  },
});
