// Evaluation is synchronous, so `import()` cannot put off the cost of loading this package. `require` can.
exports.loadRe2 = () => require('re2js');
