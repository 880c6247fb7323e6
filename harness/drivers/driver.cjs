// Calls a JavaScript function: `driver.cjs SOURCE FUNCTION`, where FUNCTION may be `Solution.name`.

const fs = require("fs");
const { createRequire } = require("module");
const path = require("path");
const { inspect } = require("util");
const vm = require("vm");

/**
 * Runs the file as a CommonJS module, and returns a way to get the function afresh.
 * @param {string} file
 * @param {string} name
 * @returns {() => Function}
 */
function load(file, name) {
  const [owner, method] = name.split(".");
  const text = fs.readFileSync(file, "utf8");
  const source = text.replace(/^#!/, "//").replace(/^export (default )?(?=[cflv])/gm, "");
  const own = { exports: {} };
  const names = ["require", "module", "exports", "__filename", "__dirname"];
  const run = vm.compileFunction(`${source}\n;return ${owner};`, names, { filename: file });
  const found = run(createRequire(file), own, own.exports, file, path.dirname(file));
  return () => (method ? found.prototype[method].bind(new found()) : found);
}

/**
 * JavaScript accepts any number of arguments, so a miscount would pass for a wrong answer.
 * @param {Function} callee
 * @param {number} count
 */
function takes(callee, count) {
  const text = String(callee);
  const isFlexible = /^[^)]*(=(?!>)|\.\.\.)/.test(text) || /\barguments\b|\[native code\]/.test(text);
  return count === callee.length || (count > callee.length && isFlexible);
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function toJson(value) {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return `[${Array.from(/** @type {unknown[]} */ (value), toJson).join(", ")}]`;
  }
  if (value === undefined || value === null) return "null";
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "object") return JSON.stringify(`not a list: ${inspect(value)}`);
  return String(value);
}

/**
 * @param {() => Function} freshFunction
 * @param {string} request
 */
function answer(freshFunction, request) {
  const space = request.indexOf(" ");
  const calls = Array.from({ length: Number(request.slice(0, space)) }, () => ({
    callee: freshFunction(),
    values: JSON.parse(request.slice(space)),
  }));
  if (!takes(calls[0].callee, calls[0].values.length)) return `${calls[0].callee.length}\n#\n`;

  const started = process.hrtime.bigint();
  const results = calls.map(({ callee, values }) => callee(...values));
  const elapsed = process.hrtime.bigint() - started;
  return `${toJson(results.pop())}\n${elapsed}\n`;
}

function* requests() {
  /** @type {Buffer[]} */
  let pieces = [];
  for (;;) {
    const block = Buffer.allocUnsafe(1 << 16);
    let rest = block.subarray(0, fs.readSync(3, block));
    if (rest.length === 0) return;
    for (let end = rest.indexOf(10); end >= 0; end = rest.indexOf(10)) {
      yield Buffer.concat([...pieces, rest.subarray(0, end)]).toString();
      pieces = [];
      rest = rest.subarray(end + 1);
    }
    pieces.push(rest);
  }
}

const freshFunction = load(process.argv[2], process.argv[3]);
for (const request of requests()) fs.writeFileSync(4, answer(freshFunction, request));
