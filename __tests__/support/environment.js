import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

const BUILT_INS =
  'Array, Boolean, Error, JSON, Map, Math, Number, Object, RegExp, Set, String, Symbol, WeakMap, WeakSet';

/**
 * Jest's Node environment, with quick access to the built-ins. In a `vm` context, every read of a global such as
 * `Array` calls into Node's C++ code (https://github.com/nodejs/node/issues/31658). A top-level constant does not.
 */
export default class extends TestEnvironment {
  constructor(config, context) {
    super(config, context);
    runInContext(`const { ${BUILT_INS} } = globalThis;`, this.context);
  }
}
