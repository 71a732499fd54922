import type { Intent } from '../../findings/intent.ts';
import type { Application } from '../../model/application.ts';
import { code } from '../../text/prose.ts';
import { resembles } from '../../text/similar.ts';
import { nonSensitiveText, valueAt } from '../../value/access.ts';
import { listItems } from '../../value/collections.ts';
import type { Value } from '../../value/value.ts';

const BOOLEAN = ['true', 'false'];

/** The options and their values. Source: `controller/sync.go` and `gitops-engine/pkg/sync/common/types.go` in Argo CD. */
const OPTIONS: Readonly<Record<string, readonly string[]>> = {
  ApplyOutOfSyncOnly: BOOLEAN,
  ClientSideApplyMigration: BOOLEAN,
  CreateNamespace: BOOLEAN,
  Delete: [...BOOLEAN, 'confirm'],
  FailOnSharedResource: BOOLEAN,
  Force: BOOLEAN,
  Prune: [...BOOLEAN, 'confirm'],
  PruneLast: BOOLEAN,
  PrunePropagationPolicy: ['background', 'foreground', 'orphan'],
  Replace: BOOLEAN,
  RespectIgnoreDifferences: BOOLEAN,
  ServerSideApply: BOOLEAN,
  SkipDryRunOnMissingResource: BOOLEAN,
  Validate: BOOLEAN,
};

export interface MisspeltOption {
  readonly item: Value;
  readonly typed: string;
  readonly meant: string;
}

/** A name that resembles no known option may be newer than our list, so it is left alone. */
function correct(typed: string): string | undefined {
  const [, name = '', value = 'true'] = /^\s*([\w-]+)\s*(?:[=:]\s*["']?(\w+)["']?\s*)?$/.exec(typed) ?? [];
  const names = Object.keys(OPTIONS);
  const known =
    names.find((each) => each.toLowerCase() === name.toLowerCase()) ?? names.find((each) => resembles(name, each));
  const choice = known && OPTIONS[known]?.find((each) => resembles(value, each));
  return choice && `${known}=${choice}`;
}

export function listMisspeltOptions({ syncOptions }: Application): MisspeltOption[] {
  const { items } = listItems(syncOptions);
  return items.flatMap((item) => {
    const typed = nonSensitiveText(item);
    const meant = typed && correct(typed);
    const isAlsoGiven = items.some((other) => nonSensitiveText(other) === meant);
    return typed && meant && !isAlsoGiven ? [{ item, typed, meant }] : [];
  });
}

/** The option is there but misspelt, which `argocd-sync-option` reports. */
export const isMisspelt = (application: Application, option: string): boolean =>
  listMisspeltOptions(application).some(({ meant }) => meant === option);

const PATH = ['spec', 'syncPolicy', 'syncOptions'];

export function proposeOption(application: Application, option: string, effect: string): Intent | undefined {
  const { syncOptions } = application;
  const title = `Add ${code(option)}`;
  const last = syncOptions?.kind === 'list' ? syncOptions.items.at(-1)?.origin : undefined;
  if (last) return { title, effect, steps: [{ kind: 'insert-items', after: last, data: [option] }] };
  const manifest = application.manifest();
  if (!manifest || valueAt(manifest.body, PATH)) return undefined;
  return { title, effect, steps: [{ kind: 'add-field', manifest, path: PATH, value: { data: [option] } }] };
}
