#!/usr/bin/env node
import { main } from './cli/main.ts';

const { env, stdout, stderr } = process;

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
