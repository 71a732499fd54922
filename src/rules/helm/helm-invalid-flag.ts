import { findInvocation, type GivenFlag, type Invocation } from '../../analysis/installs/arguments.ts';
import type { FlagFacts } from '../../catalog/flags.ts';
import type { Problem } from '../../findings/finding.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import { code, formatList, joinSentences } from '../../text/prose.ts';
import { resembles } from '../../text/similar.ts';
import type { Rule } from '../rule.ts';

interface FlagFault extends Pick<Problem, 'subject' | 'title'> {
  readonly advice: string;
  /** Our list of flags may lack this one. */
  readonly isInDoubt?: boolean;
}

export const helmInvalidFlag: Rule = {
  id: 'helm-invalid-flag',
  summary: 'The controller refuses one of its command-line flags',
  *check({ model }) {
    for (const install of model.installs) {
      const invocation = install.kind === 'helm' && !isOffByDefault(install) && findInvocation(install);
      if (!invocation) continue;
      const isCertain = invocation.certain && !install.conditional && !install.assumed;
      const reported = new Set<string>();
      for (const flag of invocation.flags) {
        const fault = checkFlag(flag, invocation);
        if (!fault || reported.has(fault.subject)) continue;
        reported.add(fault.subject);
        const advice = flag.span ? fault.advice : 'The chart adds it, so use the image that the chart was made for.';
        yield {
          address: install.address,
          subject: fault.subject,
          certain: isCertain && !flag.isInDoubt && !fault.isInDoubt,
          span: flag.span ?? install.at,
          title: fault.title,
          detail: `${code(invocation.program.image)} ${invocation.release.version} will exit at start-up. ${advice}`,
        };
      }
    }
  },
};

const formatFlag = (name: string): string => code(`--${name}`);

function suggest(typed: string, known: Iterable<string>, format: (name: string) => string): string | undefined {
  const [meant, ...others] = [...known].filter((each) => resembles(typed, each));
  return meant !== undefined && others.length === 0 ? `Did you mean ${format(meant)}?` : undefined;
}

function checkFlag(flag: GivenFlag, invocation: Invocation): FlagFault | undefined {
  const { program, release } = invocation;
  const name = program.parser === 'kubernetes' ? flag.name.replaceAll('_', '-') : flag.name;
  const negated = program.parser === 'kingpin' ? release.flags.get(name.replace(/^no-/, '')) : undefined;
  const facts = release.flags.get(name) ?? (negated?.type === 'switch' ? negated : undefined);
  if (!facts)
    return name === 'help' || program.libraryFlags?.test(name) ? undefined : describeUnknownFlag(name, invocation);
  return (
    checkValue(flag, facts) ?? (program.parser === 'kingpin' ? checkKingpinUse(flag, facts, invocation) : undefined)
  );
}

function describeUnknownFlag(name: string, { program, release }: Invocation): FlagFault {
  const [firstWord = name, ...otherWords] = name.split(/\s+/);
  if (otherWords.length > 0) {
    const title = `The value of ${formatFlag(firstWord)} follows a space`;
    return {
      subject: `--${firstWord} space`,
      title,
      advice: 'No shell splits the argument, so join the two with `=`.',
    };
  }
  const nearest = release.findNearestWith(name);
  const history = nearest && `It was ${nearest.isOlder ? 'removed after' : 'added in'} ${nearest.version}.`;
  const suggestion = suggest(name, release.flags.keys(), formatFlag);
  return {
    subject: `--${name}`,
    title: `The controller has no flag ${formatFlag(name)}`,
    advice: joinSentences(history, suggestion ?? (nearest ? 'Remove it, or run a version that has it.' : 'Remove it.')),
    isInDoubt: program.parser === 'kubernetes' && !suggestion,
  };
}

function checkValue({ value }: GivenFlag, { name, values, names }: FlagFacts): FlagFault | undefined {
  const allowed = values ?? names;
  if (value === undefined || !allowed) return undefined;
  const given = names ? value.split(',').flatMap((item) => item.split('=')[0] || []) : [value];
  const wrong = given.find((each) => !allowed.includes(each));
  if (wrong === undefined) return undefined;
  return {
    subject: `--${name}=${wrong}`,
    title: `${formatFlag(name)} does not take ${code(wrong)}`,
    advice: suggest(wrong, allowed, code) ?? `It takes ${formatList(allowed.filter(Boolean).map(code), 'or', 8)}.`,
  };
}

/** Unlike pflag, kingpin refuses a value after a switch, and a second use of a flag that holds one value. */
function checkKingpinUse(flag: GivenFlag, { name, type }: FlagFacts, { flags }: Invocation): FlagFault | undefined {
  if (type === 'switch' && flag.hasValue) {
    return {
      subject: `--${name} value`,
      title: `${formatFlag(name)} takes no value`,
      advice: `Write ${formatFlag(name)} alone to switch it on, or ${formatFlag(`no-${name}`)} to switch it off.`,
    };
  }
  // Two branches of an unknown condition can each give the flag once, so the earlier use must be certain.
  const earlier = flags.slice(0, flags.indexOf(flag)).find((other) => other.name === flag.name && !other.isInDoubt);
  if (type === 'list' || !earlier) return undefined;
  const [key] = earlier.paths
    .filter((path) => path.length === 1 && !flag.paths.some(([top]) => top === path[0]))
    .flat();
  return {
    subject: `--${name} repeated`,
    title: `${formatFlag(name)} is given twice`,
    advice:
      key === undefined
        ? 'Give it only once.'
        : `The chart already makes it of ${code(String(key))}, so set only that.`,
  };
}
