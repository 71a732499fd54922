// What EKS sets on CoreDNS's other objects, and an imported resource would take away by not repeating it.
import { textOf, valueAt } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import { hasUnknownLifecycle, readIgnoreChanges } from '../lifecycle.ts';
import { blockSettings, type Settings } from '../settings.ts';
import { getCertainEntry } from './coredns.ts';
import type { TypedObject } from './objects.ts';

// The provider leaves keys under kubernetes.io alone by itself.
const LABELS = ['eks.amazonaws.com/component', 'k8s-app'];
const SERVICE_ANNOTATIONS = ['prometheus.io/port', 'prometheus.io/scrape'];
const DNS_PORTS = ['53/UDP', '53/TCP'];
const SERVICE_PORTS = [...DNS_PORTS, '9153/TCP'];

/** All of a map that is not given; of one that is, just the keys that it lacks. */
function listKeysToIgnore(path: string, map: Value | undefined, keys: readonly string[]): string[] {
  return map ? keys.filter((key) => !getCertainEntry(map, key)).map((key) => `${path}["${key}"]`) : [path];
}

/** Undefined when the ports cannot be evaluated. */
function hasPorts(spec: Settings | undefined, wanted: readonly string[]): boolean | undefined {
  const ports = spec?.nested('port').items ?? [];
  const given = ports.map((port) => [textOf(port.get('port')), textOf(port.get('protocol')) ?? 'TCP']);
  if (ports.some(({ conditional }) => conditional) || given.some(([port]) => port === undefined)) return undefined;
  return wanted.every((one) => given.some((port) => port.join('/') === one));
}

function listServiceFieldsToIgnore(spec: Settings | undefined): string[] | undefined {
  const hasAllPorts = hasPorts(spec, SERVICE_PORTS);
  if (hasAllPorts === undefined) return undefined;
  return [...(spec?.get('selector') ? [] : ['spec[0].selector']), ...(hasAllPorts ? [] : ['spec[0].port'])];
}

function listKindFieldsToIgnore(
  kind: string,
  settings: Settings,
  metadata: Settings | undefined,
): string[] | undefined {
  switch (kind) {
    case 'ConfigMap': {
      const corefile = valueAt(settings.get('data'), ['Corefile']);
      if (!corefile) return listKeysToIgnore('data', settings.get('data'), ['Corefile']);
      return getCertainEntry(settings.get('data'), 'Corefile') ? [] : undefined;
    }
    case 'Service': {
      const annotations = listKeysToIgnore(
        'metadata[0].annotations',
        metadata?.get('annotations'),
        SERVICE_ANNOTATIONS,
      );
      return listServiceFieldsToIgnore(settings.nested('spec').items[0])?.concat(annotations);
    }
    default:
      return settings.get('automount_service_account_token') ? [] : ['automount_service_account_token'];
  }
}

/** What `ignore_changes` still needs. Undefined when it cannot be told whether the apply would break DNS. */
export function listFieldsToIgnore({ kind, declaredBy }: TypedObject): string[] | undefined {
  if (hasUnknownLifecycle(declaredBy)) return undefined;
  if (kind === 'Deployment') return [];
  const settings = blockSettings(declaredBy);
  const [metadata] = settings.nested('metadata').items;
  const own = listKindFieldsToIgnore(kind, settings, metadata);
  const labels = listKeysToIgnore('metadata[0].labels', metadata?.get('labels'), LABELS);
  const { covers } = readIgnoreChanges(declaredBy);
  return own && [...labels, ...own].filter((path) => !covers(path));
}

/** Whether DNS stops when one of `listFieldsToIgnore` is not kept. */
export function isRequiredForDns({ declaredBy }: TypedObject, path: string): boolean {
  if (path === 'spec[0].port') return !hasPorts(blockSettings(declaredBy).nested('spec').items[0], DNS_PORTS);
  return path === 'spec[0].selector' || path.startsWith('data');
}
