import { expect, test } from '@jest/globals';
import { findKingpinFlags, findPflagFlags, stripComments } from '../../scripts/flag-facts/go-flags.ts';

test('pflag names are literals or constants', () => {
  const source = `const flagZone = "zone"
    fs.StringVar(&c.Zone, flagZone, "", "a (zone), see https://example.com") // flag.Bool("old", false, "")
    size = flag.Int("size", max(1, 2), "")`;
  expect(findPflagFlags(stripComments(source))).toEqual([{ name: 'zone' }, { name: 'size' }]);
  expect(() => findPflagFlags('flag.Int(prefix + "size", 1, "")')).toThrow('Cannot tell');
});

test('kingpin flags have a type, and values only if all of them resolve', () => {
  const source = `modes := []string{"a", "b"}
    app.Flag("mode", "help").Default("a").EnumsVar(&c.Mode, modes...)
    app.Flag("level", "help").EnumVar(&c.Level, "x", levels()...)
    b.BoolVar("once", "help", false, &c.Once)`;
  expect(findKingpinFlags(source)).toEqual([
    { name: 'mode', type: 'list', values: ['a', 'b'] },
    { name: 'level' },
    { name: 'once', type: 'switch' },
  ]);
});
