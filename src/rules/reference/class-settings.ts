// The storage classes that a release's values name, for a chart whose claims are not known.
import { listVolumeClaims } from '../../analysis/objects/pods.ts';
import { listRenderedObjects } from '../../analysis/objects/rendered.ts';
import { isCertainlyOff, isOffByDefault } from '../../model/declaration.ts';
import type { HelmInstall } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { nonSensitiveText, valueAt } from '../../value/access.ts';
import { isSameText } from '../../value/matching.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';
import { listReleasesWithKey } from './releases.ts';
import { MAY_BRING_CLASSES } from './storage.ts';

export interface ClassSetting {
  readonly release: HelmInstall;
  readonly className: Value;
}

const CLASS_KEY = /^storageClass(?:Name)?$/;
/** Leaves out `-`, by which charts ask for no class, and S3's classes, such as `STANDARD`. */
const CLASS_NAME = /^[a-z\d][a-z\d.-]*$/;

/** Whether a section around the key is switched off, or is given a claim that exists. */
function isUnused({ values: { effective } }: HelmInstall, path: KeyPath): boolean {
  return path.some((_, depth) => {
    const section = valueAt(effective, path.slice(0, depth));
    const enabled = valueAt(section, ['enabled']);
    return (enabled && isCertainlyOff(enabled)) || nonSensitiveText(valueAt(section, ['existingClaim']));
  });
}

function listSettings(release: HelmInstall): ClassSetting[] {
  const { items, complete } = listRenderedObjects(release);
  const mayClaim = !complete || items.some(({ kind }) => kind === 'PersistentVolumeClaim');
  if (!mayClaim || MAY_BRING_CLASSES.test(release.name ?? 'storage')) return [];
  const claims = items.flatMap(listVolumeClaims).filter(({ conditional }) => !conditional);
  return [...walkValue(release.values.effective)]
    .filter(({ path, value }) => CLASS_KEY.test(String(path.at(-1))) && CLASS_NAME.test(nonSensitiveText(value) ?? ''))
    .filter(({ path, value }) => value.origin && !value.assumed && !value.conditional && !isUnused(release, path))
    .filter(({ value }) => !claims.some(({ className }) => className && isSameText(className, value)))
    .map(({ value }) => ({ release, className: value }));
}

export const listClassSettings = (model: Model): ClassSetting[] =>
  listReleasesWithKey(model, CLASS_KEY)
    .filter((release) => !isOffByDefault(release))
    .flatMap(listSettings);
