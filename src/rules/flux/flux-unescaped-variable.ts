import { code } from '../../text/prose.ts';
import { groupBy } from '../../util/group.ts';
import type { Rule } from '../rule.ts';

export const fluxUnescapedVariable: Rule = {
  id: 'flux-unescaped-variable',
  summary: 'Flux replaces a variable that is meant for the container',
  *check({ model }) {
    for (const install of model.installs) {
      if (install.kind !== 'helm') continue;
      for (const [name, [first, ...others]] of groupBy(install.capturedVariables ?? [], (use) => use.name)) {
        const written = `\${${name}}`;
        yield {
          address: install.address,
          subject: name,
          // A ConfigMap or a Secret out of view may have a variable of that name too.
          certain: false,
          span: first.at,
          title: `Flux replaces ${code(written)} before the container can`,
          detail: `These values give the container ${code(name)} as an environment variable, but ${code('postBuild')} comes first, and leaves an empty string for a variable that it lacks. Write ${code(`$${written}`)}.`,
          related: others.map(({ at }) => ({ message: 'It is used here too', span: at })),
        };
      }
    }
  },
};
