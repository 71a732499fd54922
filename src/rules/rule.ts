import type { Catalog } from '../catalog/types.ts';
import type { Model } from '../model/model.ts';
import type { OtherUnits } from '../model/other-units.ts';
import type { Problem } from '../findings/finding.ts';
import type { Span } from '../text/span.ts';

export interface RuleContext<M extends Model = Model> {
  readonly model: M;
  readonly otherUnits: OtherUnits;
  readonly catalog: Catalog;
  /** Undefined when there is no base to compare with. Its model is undefined when the root is new. */
  readonly base?: { readonly model?: M };
  /** The user asked to import the managed CoreDNS add-on. */
  readonly importCoreDns: boolean;
  /** Whether an ignore comment for the rule covers the text. Only a rule that reports several keys together needs it. */
  readonly isIgnored: (rule: string, span: Span) => boolean;
  /** Whether the config switches a rule off. A rule that leaves a fault to another must report it if that one is off. */
  readonly isRuleOff: (id: string) => boolean;
}

export interface Rule<M extends Model = Model> {
  /** `family-what`; also the name of its file and of its page in docs/rules/. */
  readonly id: string;
  /** One line, for `explain` and SARIF. */
  readonly summary: string;
  /** Its fixes leave a live object in Terraform's state, so a plain revert of one would overwrite or delete it. */
  readonly adopts?: boolean;
  /** It enforces a team's policy and finds no fault, so it runs only if the config gives it a severity. */
  readonly isHouseRule?: boolean;
  /** The keys below a subchart's name are already checked through its parent, so it is not run on a wrapper's dependencies. */
  readonly readsSubcharts?: boolean;
  readonly check: (context: RuleContext<M>) => Iterable<Problem>;
}
