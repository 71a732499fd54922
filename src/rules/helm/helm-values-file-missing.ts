import { code } from '../../text/prose.ts';
import type { Rule } from '../rule.ts';

export const helmValuesFileMissing: Rule = {
  id: 'helm-values-file-missing',
  summary: 'A release names a values file that does not exist',
  *check({ model }) {
    for (const install of model.installs) {
      if (install.kind !== 'helm') continue;
      for (const { entry, path, certain } of install.missingValuesFiles ?? []) {
        if (entry.sensitive) continue;
        yield {
          address: install.address,
          subject: path,
          certain: certain && !install.conditional,
          span: entry.origin ?? install.at,
          title: `The values file ${code(path)} does not exist`,
          detail:
            'The chart cannot be rendered without it, so the release is neither installed nor updated. Correct the path, or commit the file.',
        };
      }
    }
  },
};
