// What EKS sets on CoreDNS's other objects, and an imported resource would take away by not repeating it.
import { textOf, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { blockSettings, type Settings } from '../settings.ts';
import { writtenAt } from './coredns.ts';
import { ignoredChanges } from './lifecycle.ts';
import type { TypedObject } from './objects.ts';

// The provider leaves keys under kubernetes.io alone by itself.
const LABELS = ['eks.amazonaws.com/component', 'k8s-app'];
const SERVICE_ANNOTATIONS = ['prometheus.io/port', 'prometheus.io/scrape'];
const SERVICE_PORTS = ['53/UDP', '53/TCP', '9153/TCP'];

/** All of a map that is not given; of one that is, just the keys that it lacks. */
function keysToKeep(path: string, map: Value | undefined, keys: readonly string[]): string[] {
  return map ? keys.filter((key) => !writtenAt(map, key)).map((key) => `${path}["${key}"]`) : [path];
}

function serviceFields(spec: Settings | undefined): string[] | undefined {
  const ports = spec?.nested('port').items ?? [];
  const given = ports.map((port) => [textOf(port.get('port')), textOf(port.get('protocol')) ?? 'TCP']);
  if (ports.some(({ conditional }) => conditional) || given.some(([port]) => port === undefined)) return undefined;
  const hasAllPorts = SERVICE_PORTS.every((wanted) => given.some((port) => port.join('/') === wanted));
  return [...(spec?.get('selector') ? [] : ['spec[0].selector']), ...(hasAllPorts ? [] : ['spec[0].port'])];
}

function ownFields(kind: string, settings: Settings, metadata: Settings | undefined): string[] | undefined {
  switch (kind) {
    case 'ConfigMap': {
      const corefile = valueAt(settings.get('data'), ['Corefile']);
      if (!corefile) return keysToKeep('data', settings.get('data'), ['Corefile']);
      return writtenAt(settings.get('data'), 'Corefile') ? [] : undefined;
    }
    case 'Service': {
      const annotations = keysToKeep('metadata[0].annotations', metadata?.get('annotations'), SERVICE_ANNOTATIONS);
      return serviceFields(settings.nested('spec').items[0])?.concat(annotations);
    }
    default:
      return settings.get('automount_service_account_token') ? [] : ['automount_service_account_token'];
  }
}

/** What `ignore_changes` still needs. Undefined when it cannot be told whether the apply would break DNS. */
export function fieldsToKeep({ kind, declaredBy }: TypedObject): string[] | undefined {
  if (kind === 'Deployment') return [];
  const settings = blockSettings(declaredBy);
  const [metadata] = settings.nested('metadata').items;
  const own = ownFields(kind, settings, metadata);
  const labels = keysToKeep('metadata[0].labels', metadata?.get('labels'), LABELS);
  const { covers } = ignoredChanges(declaredBy);
  return own && [...labels, ...own].filter((path) => !covers(path));
}
