const { configs } = require("@eslint/js");

const names = `Buffer TextDecoder TextEncoder clearImmediate clearInterval clearTimeout console
  performance process queueMicrotask setImmediate setInterval setTimeout structuredClone`;
const globals = Object.fromEntries(names.split(/\s+/).map((name) => [name, "readonly"]));

module.exports = [configs.recommended, { languageOptions: { globals } }];
