import type { HelmInstall } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { walkValue } from '../../value/walk.ts';

/** The releases whose values have such a key at any depth. A rule that needs one renders no other chart. */
export const listReleasesWithKey = (model: Model, key: RegExp): HelmInstall[] =>
  model.installs
    .filter((install) => install.kind === 'helm')
    .filter(({ values }) => [...walkValue(values.effective)].some(({ path }) => key.test(String(path.at(-1)))));
