#!/usr/bin/env node
// Node's precompiled code is void once a V8 flag has changed, so what a scan needs of Node is loaded before that.
import 'node:child_process';
import 'node:crypto';
import { setFlagsFromString } from 'node:v8';
import { main } from './cli/main.ts';

const { env, stdout, stderr } = process;

// In a scan of a second or two, V8's optimising compilers take a third of the CPU time and win little back. Put off
// like this, they still speed up a long scan. V8 complains of a flag that it does not know, hence the exact versions.
// `--liftoff-only` keeps V8 from optimising hcl2json's WebAssembly, which would cost more than the whole of a small scan.
// Sharing the collection of young objects among threads costs a tenth more CPU time than it takes on one.
const V8_FLAGS: Readonly<Record<string, string>> = {
  20: '--liftoff-only --no-parallel-scavenge --interrupt-budget=1000000',
  22: '--liftoff-only --no-parallel-scavenge',
  24: '--liftoff-only --no-parallel-scavenge --invocation-count-for-maglev=10000 --invocation-count-for-turbofan=50000',
};
const flags = V8_FLAGS[Number.parseInt(process.versions.node)];
if (flags) setFlagsFromString(flags);

// A reader that has had enough, such as `head`, is no failure. Any other lost output is.
let outputLost = false;
stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  outputLost = true;
  process.exitCode = 2;
  stderr.write(`Cannot write the output: ${error.message}\n`);
});
stderr.on('error', () => {});

// Not `process.exit`, which would cut off what a pipe has yet to take.
void main(process.argv.slice(2), { cwd: process.cwd(), env, stdout, stderr }).then((status) => {
  process.exitCode = outputLost ? 2 : status;
});
