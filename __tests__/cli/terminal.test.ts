import { expect, test } from '@jest/globals';
import { createProgressLine, detectTerminalStyle } from '../../src/cli/terminal.ts';

test.each([
  [true, {}, true],
  [false, {}, false],
  [false, { CI: 'true' }, false],
  [true, { NO_COLOR: '1' }, false],
  [true, { NO_COLOR: '' }, true],
  [true, { TERM: 'dumb' }, false],
  [true, { FORCE_COLOR: '0' }, false],
  [false, { FORCE_COLOR: '1' }, true],
])('on a terminal: %s, with %j, colours: %s', (isTTY, env, coloured) => {
  expect(detectTerminalStyle({ env, stdout: { isTTY } }).colours.isColorSupported).toBe(coloured);
});

test.each([
  ['a long scan on a terminal', true, 600, ['\r\x1B[KScanning: 1 of 9', '\r\x1B[K']],
  ['a short scan', true, 100, []],
  ['a pipe', false, 600, []],
])('progress for %s', (_, isTTY, elapsed, expected) => {
  const written = [];
  let time = 0;
  const progress = createProgressLine({ env: {}, stderr: { isTTY, write: (text) => written.push(text) } }, () => time);
  time = elapsed;
  progress.update(1, 9);
  progress.update(2, 9);
  progress.clear();
  expect(written).toEqual(expected);
});
