import { explainUnchecked } from '../../analysis/installs/unchecked.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import { code } from '../../text/prose.ts';
import type { Rule } from '../rule.ts';

export const addonUnchecked: Rule = {
  id: 'addon-unchecked',
  summary: "An add-on's values could not be checked at all",
  isHouseRule: true,
  *check({ model }) {
    for (const install of model.installs) {
      const reason = explainUnchecked(install);
      if (reason === undefined || isOffByDefault(install)) continue;
      yield {
        address: install.address,
        subject: 'install',
        certain: true,
        span: install.at,
        title: `${code(install.address)} was not checked`,
        detail: `A mistake in its values would go unnoticed: ${reason}. Give the scan what it lacks, or accept the gap with an ignore comment.`,
      };
    }
  },
};
