import { readFileSync } from 'node:fs';
import { HOMEPAGE, packagePath, PRODUCT, UsageError } from '../product.ts';
import { escapeLogLine } from '../report/log.ts';
import { code } from '../text/prose.ts';
import { didYouMean } from '../text/did-you-mean.ts';
import { explainCommand } from './explain.ts';
import { HELP, OVERVIEW } from './help.ts';
import { scanCommand } from './scan.ts';
import type { Terminal } from './terminal.ts';
import { valuesCommand } from './values.ts';

type Command = (args: readonly string[], terminal: Terminal) => Promise<number> | number;

const COMMANDS: Readonly<Record<keyof typeof HELP, Command>> = {
  scan: scanCommand,
  upgrade: async (args, terminal) => (await import('./upgrade.ts')).upgradeCommand(args, terminal),
  explain: explainCommand,
  values: valuesCommand,
};

const isCommand = (name: string): name is keyof typeof HELP => Object.hasOwn(COMMANDS, name);
const isHelp = (arg: string): boolean => arg === '--help' || arg === '-h';

/** Runs a command line and gives its exit status. */
export async function main(args: readonly string[], terminal: Terminal): Promise<number> {
  try {
    return await dispatch(args, terminal);
  } catch (error) {
    const cause = error instanceof Error ? (error.stack ?? error.message) : String(error);
    const crash = `${PRODUCT} crashed. Please report it at ${HOMEPAGE}/issues\n${cause}`;
    const message = error instanceof UsageError ? error.message : crash;
    terminal.stderr.write(`${message.split('\n').map(escapeLogLine).join('\n')}\n`);
    return 2;
  }
}

async function dispatch([name, ...args]: readonly string[], terminal: Terminal): Promise<number> {
  const print = (text: string): number => {
    terminal.stdout.write(text);
    return 0;
  };
  if (name === undefined) throw new UsageError(OVERVIEW.trimEnd());
  if (name === 'help' || isHelp(name)) return print(args[0] && isCommand(args[0]) ? HELP[args[0]] : OVERVIEW);
  if (name === '--version' || name === '-v') return print(`${readPackageVersion()}\n`);
  if (!isCommand(name)) throw new UsageError(unknownCommandMessage(name));

  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (flags.some(isHelp)) return print(HELP[name]);
  return COMMANDS[name](args, terminal);
}

function unknownCommandMessage(name: string): string {
  if (/^--?(ver|hel)/.test(name)) return didYouMean('flag', name, ['--help', '--version']);
  const isForScan = /^[-.]|[/\\]|\.tf$/.test(name);
  if (isForScan) return `A command comes first. Did you mean ${code(`${PRODUCT} scan ${name}`)}?`;
  return didYouMean('command', name, Object.keys(COMMANDS));
}

function readPackageVersion(): string {
  const manifest: { version: string } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  return manifest.version;
}
