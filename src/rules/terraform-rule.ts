import type { Rule, RuleContext } from './rule.ts';
import { type TerraformModel, isTerraformModel } from '../sources/terraform/model.ts';

/** A rule about Terraform itself. Its file must be named in `scripts/lint/layers.js`. */
export type TerraformRule = Rule<TerraformModel>;
export type TerraformRuleContext = RuleContext<TerraformModel>;

// A unit's base always comes from the same source as the unit.
const isTerraformContext = (context: RuleContext): context is TerraformRuleContext => isTerraformModel(context.model);

/** Makes the rule skip the units of other sources. */
export const forTerraform = (rule: TerraformRule): Rule => ({
  ...rule,
  check: (context) => (isTerraformContext(context) ? rule.check(context) : []),
});
