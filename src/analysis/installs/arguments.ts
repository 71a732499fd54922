// The flags that a release gives its controller, and the release of the controller that will parse them.
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import { findProgramRelease, type ProgramRelease } from '../../catalog/flags.ts';
import { parseImage } from '../../catalog/images.ts';
import type { Program } from '../../catalog/profile.ts';
import type { HelmInstall } from '../../model/install.ts';
import type { Span } from '../../text/span.ts';
import { nonSensitiveText, startsWithPath, textOf, valueAt } from '../../value/access.ts';
import { listEntries, listItems } from '../../value/collections.ts';
import { flatText } from '../../value/matching.ts';
import { HOLE } from '../../value/strings.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { renderInstall, type RenderedManifest } from './rendered-objects.ts';
import { listPods } from './rendered-parts.ts';
import { findEnforcedSchema, findNewestChartKnowledge } from './rendering.ts';
import { findValueSource } from './value-sources.ts';

export interface GivenFlag {
  /** Without its leading dashes. */
  readonly name: string;
  /** Whether `=` follows the name. */
  readonly hasValue: boolean;
  /** Undefined when it is absent, unknown or secret. */
  readonly value?: string;
  /** It may be left out, or rests on a variable's default. */
  readonly isInDoubt: boolean;
  /** The values that it was made from. */
  readonly paths: readonly KeyPath[];
  /** Undefined when the chart adds it by itself. */
  readonly span?: Span;
}

export interface Invocation {
  readonly program: Program;
  readonly release: ProgramRelease;
  readonly flags: readonly GivenFlag[];
  /** The image and the pods are as we see them, whatever is out of view. */
  readonly certain: boolean;
}

function readFlag(argument: Value, owner: RenderedManifest, install: HelmInstall): GivenFlag[] {
  const [, name, value] = /^--([^=]+)(?:=(.*))?$/s.exec(argument.sensitive ? '' : flatText(argument)) ?? [];
  if (name === undefined || name.includes(HOLE) || name.includes('$(')) return [];
  const paths = owner.valuesPathsOf(argument);
  const source = paths.map((path) => findValueSource(install, path)).findLast((each) => each !== undefined);
  // Kubernetes replaces `$(NAME)` with an environment variable.
  const isKnown = textOf(argument) !== undefined && !value?.includes('$(');
  return [
    {
      name,
      hasValue: value !== undefined,
      value: isKnown ? value : undefined,
      isInDoubt: argument.conditional === true || argument.assumed === true,
      paths,
      span: argument.origin ?? source?.span,
    },
  ];
}

/** The flags that the chart makes of maps. The rendering lacks those whose values are unknown. */
function readFlagMaps({ flagMap, featureGateMap }: Program, { values }: HelmInstall): GivenFlag[] {
  const read = (path: KeyPath | undefined, spell: (key: string, value: Value) => Pick<GivenFlag, 'name' | 'value'>) =>
    listEntries(path && valueAt(values.effective, path))
      .items.filter(({ key, value }) => !key.sensitive && value.kind !== 'null')
      .map(({ key, value }) => ({
        ...spell(key.value, value),
        hasValue: true,
        isInDoubt: value.conditional === true || value.assumed === true || value.kind === 'unknown',
        paths: [[...(path ?? []), key.value]],
        span: key.origin,
      }));
  return [
    // A suffix such as `_2` lets the map repeat a flag.
    ...read(flagMap, (key, value) => ({ name: key.split('_')[0] ?? key, value: nonSensitiveText(value) })),
    ...read(featureGateMap, (key) => ({ name: 'feature-gates', value: key })),
  ];
}

/** A value that the chart's schema refuses never reaches the controller. */
function dropRefusedFlags(flags: readonly GivenFlag[], install: HelmInstall): GivenFlag[] {
  const knowledge = findNewestChartKnowledge(install);
  const violations = (knowledge && findEnforcedSchema(knowledge, install)?.violations(install.values.effective)) ?? [];
  const isRefused = (path: KeyPath): boolean =>
    violations.some((each) => each.path.length > 0 && startsWithPath(path, each.path));
  return flags.filter(({ paths }) => !paths.some(isRefused));
}

/** Undefined unless the release runs a known version of a controller whose flags the catalog has. */
export function findInvocation(install: HelmInstall): Invocation | undefined {
  const profile = findPublishedProfile(install);
  const program = profile?.program;
  if (!program || install.options.hasPostRenderer || install.values.gaps.length > 0) return undefined;
  const rendering = renderInstall(install, install.catalog);
  for (const { owner, containers } of listPods(rendering)) {
    for (const container of containers) {
      const image = valueAt(container, ['image']);
      // A mirror's host may be unknown, but the last segment and the tag still tell the program.
      const { repository, tag = '' } = parseImage(image && !image.sensitive ? flatText(image) : '');
      const release =
        repository.endsWith(`/${program.image}`) && findProgramRelease(profile.name, tag.replace(/^v/, ''));
      if (!release) continue;
      const words = ['command', 'args'].flatMap((field) => listItems(valueAt(container, [field])).items);
      const flags = [...readFlagMaps(program, install), ...words.flatMap((word) => readFlag(word, owner, install))];
      return { program, release, flags: dropRefusedFlags(flags, install), certain: owner.certain && !image?.assumed };
    }
  }
  return undefined;
}
