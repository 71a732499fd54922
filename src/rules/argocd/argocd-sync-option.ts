import { code } from '../../text/prose.ts';
import type { Rule } from '../rule.ts';
import { listMisspeltOptions } from './sync-options.ts';

/** What these ask for is what Argo CD does anyway. */
const DEFAULT_OPTION =
  /^(?:(?:Validate|Prune|Delete|ClientSideApplyMigration)=true|PrunePropagationPolicy=foreground|(?!Validate|Prune=|Delete|ClientSide)\w+=false)$/;
/** Switching these on can delete objects and create them again, or leave them behind. */
const DESTRUCTIVE_OPTION = /^(?:Replace|Force|PrunePropagationPolicy)=/;

export const argocdSyncOption: Rule = {
  id: 'argocd-sync-option',
  summary: 'Argo CD ignores a sync option because it is misspelt',
  *check({ model }) {
    for (const application of model.applications?.() ?? []) {
      for (const { item, typed, meant } of listMisspeltOptions(application)) {
        const advisory = DEFAULT_OPTION.test(meant);
        const isRisky = !advisory && DESTRUCTIVE_OPTION.test(meant);
        const outcome = advisory
          ? 'That does no harm here, since it asks for the default'
          : 'It syncs as if the option were not there';
        yield {
          address: application.address,
          subject: typed,
          certain: !item.assumed,
          advisory,
          span: item.origin ?? application.at,
          title: `Argo CD ignores the sync option ${code(typed)}`,
          detail: `Argo CD compares options letter by letter and skips those that it does not know. ${outcome}. Write ${code(meant)}.`,
          noFix: isRisky
            ? 'The option changes how objects are deleted or replaced, so check that you want it.'
            : undefined,
          intent: isRisky
            ? undefined
            : {
                title: `Write ${code(meant)}`,
                effect: advisory ? 'Nothing changes in the cluster.' : `Argo CD syncs with ${code(meant)}.`,
                steps: [{ kind: 'replace-value', old: item, value: { data: meant } }],
              },
        };
      }
    }
  },
};
