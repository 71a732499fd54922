// The audience of the token that EKS projects into a pod.
import type { Intent } from '../../findings/intent.ts';
import { STS_AUDIENCE } from '../../model/identity.ts';
import type { Model } from '../../model/model.ts';
import { readAnnotations } from '../../model/objects.ts';
import { code } from '../../text/prose.ts';
import { valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';
import type { RoleAnnotation } from './annotations.ts';
import { indexIdentities } from './identities.ts';

const AUDIENCE_ANNOTATION = 'eks.amazonaws.com/audience';

/** An annotation on the account can ask for another audience. */
export function mayChooseAudience({ account, of }: RoleAnnotation, model: Model): boolean {
  if (of?.install.kind === 'managed') return false;
  if (of) {
    const { effective, gaps } = of.install.values;
    return gaps.length > 0 || [...walkValue(effective)].some(({ path }) => path.at(-1) === AUDIENCE_ANNOTATION);
  }
  const declared = indexIdentities(model).declared(account);
  return declared.some((each) => valueAt(readAnnotations(each), [AUDIENCE_ANNOTATION]) !== undefined);
}

/** Proposes nothing unless there is one audience, and it is an attempt at the name of STS. */
export function proposeStsAudience([old, another]: readonly Value[], effect: string): Intent | undefined {
  if (another || old?.kind !== 'string' || old.sensitive || !/^\s*sts\W*a[mw]/i.test(old.value)) return undefined;
  const steps = [{ kind: 'replace-value', old, value: { data: STS_AUDIENCE } }] as const;
  return { title: `Use ${code(STS_AUDIENCE)}`, effect, steps };
}
