import { listDeclaredObjects } from '../../analysis/objects/inventory.ts';
import { findPublishedProfile, PROFILES } from '../../catalog/find-profile.ts';
import type { ClassParameters } from '../../catalog/profile.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Cluster } from '../../model/cluster.ts';
import type { Model } from '../../model/model.ts';
import { code, formatList } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { nonSensitiveText, valueAt } from '../../value/access.ts';
import { getMember, listEntries, listItems, NOT_GIVEN, unlessNull } from '../../value/collections.ts';
import type { Value } from '../../value/value.ts';
import { mayBindToDeclaredVolume } from '../reference/storage.ts';
import type { Rule } from '../rule.ts';

interface StorageClass {
  readonly address: string;
  readonly at: Span;
  readonly name: Value;
  readonly provisioner?: string;
  readonly body: Value;
  readonly cluster: () => Cluster;
}

const OUTCOME = 'so the claims of this class will stay pending';
/** The provisioner's sidecar takes these for itself, and does not pass them to the driver. */
const SIDECAR_KEY = /^csi\.storage\.k8s\.io\/|^csi\w+Secret/;

export const storageInvalidClass: Rule = {
  id: 'storage-invalid-class',
  summary: 'A storage class misspells its driver, or has parameters that the driver refuses',
  *check({ model }) {
    const drivers = PROFILES.flatMap(({ csiDriver }) => csiDriver ?? []);
    for (const storageClass of listClasses(model)) {
      const { provisioner = '' } = storageClass;
      // By the start of its name, such as `ebs.csi.`, so that a misspelt ending is found too.
      const driver = drivers.find(({ name }) => provisioner.startsWith(name.replace(/(?<=\.csi\.).*/, '')));
      if (!driver || provisioner === driver.autoModeName) continue;
      if (provisioner !== driver.name) yield* checkProvisioner(storageClass, provisioner, driver.name, model);
      else if (driver.parameters) yield* checkParameters(storageClass, driver.parameters, model);
    }
  },
};

/** Those that are declared, and those that a driver's own chart makes from its values. */
function listClasses(model: Model): StorageClass[] {
  const declared = listDeclaredObjects(model)
    .filter(({ kind, isOptional }) => kind === 'StorageClass' && !isOptional)
    .map(({ owner, at, name, body, target }) => {
      const provisioner = nonSensitiveText(valueAt(body, ['provisioner']));
      return { address: owner.address, at, name, provisioner, body, cluster: () => target().cluster };
    });
  const ofCharts = model.installs.flatMap((install) => {
    const driver = install.kind === 'helm' ? findPublishedProfile(install)?.csiDriver : undefined;
    const path = driver?.parameters?.classesAt;
    if (!path || install.values.gaps.length > 0) return [];
    return listItems(valueAt(install.values.effective, path)).items.map((body) => ({
      address: install.address,
      at: getMember(body, 'name')?.origin ?? install.at,
      name: getMember(body, 'name') ?? NOT_GIVEN,
      provisioner: driver.name,
      body,
      cluster: () => install.target().cluster,
    }));
  });
  return [...declared, ...ofCharts];
}

const identify = ({ address, name }: StorageClass, part: string): Pick<Problem, 'address' | 'subject' | 'certain'> => ({
  address,
  subject: `${nonSensitiveText(name) ?? ''} ${part}`.trim(),
  // The class is created all the same, and a newer driver may take more than we know of.
  certain: false,
});

function checkProvisioner(storageClass: StorageClass, written: string, meant: string, model: Model): Problem[] {
  // Another vendor's driver may start in the same way, and a second copy of AWS's is registered under a name of its own.
  const isRegistered = listDeclaredObjects(model).some(
    ({ kind, name }) => kind === 'CSIDriver' && nonSensitiveText(name) === written,
  );
  if (isRegistered || !/aws|amazon/.test(written)) return [];
  return [
    {
      ...identify(storageClass, 'provisioner'),
      span: valueAt(storageClass.body, ['provisioner'])?.origin ?? storageClass.at,
      title: `No driver is named ${code(written)}`,
      detail: `Nothing provisions volumes under that name, ${OUTCOME}. The driver is ${code(meant)}.`,
    },
  ];
}

function* checkParameters(storageClass: StorageClass, facts: ClassParameters, model: Model): Iterable<Problem> {
  const { at, name, body, provisioner = '' } = storageClass;
  const { items, hidden, assumed } = listEntries(unlessNull(getMember(body, 'parameters')));
  const given = items.filter(({ key, value }) => value.kind !== 'null' && !SIDECAR_KEY.test(key.value));
  for (const { key, value } of given) {
    if (facts.accepted?.test(key.value) !== false || key.sensitive || value.conditional) continue;
    yield {
      ...identify(storageClass, key.value),
      span: key.origin ?? at,
      title: `${code(provisioner)} has no parameter ${code(key.value)}`,
      detail: `The driver refuses a parameter that it does not know, ${OUTCOME}. Correct its name, or remove it.`,
    };
  }
  const missing = (facts.required ?? [])
    .filter((names) => !given.some(({ key }) => names.includes(key.value)))
    .map(([first]) => first);
  // A class with none of them is only a name for volumes that are made by hand.
  if (hidden || assumed || missing.length === 0 || missing.length === facts.required?.length) return;
  if (mayBindToDeclaredVolume(model, storageClass.cluster(), name)) return;
  yield {
    ...identify(storageClass, 'parameters'),
    items: missing,
    span: at,
    title: `The storage class lacks ${formatList(missing.map(code))}`,
    detail: `${code(provisioner)} cannot provision a volume otherwise, ${OUTCOME}. Add what is missing to ${code('parameters')}.`,
  };
}
