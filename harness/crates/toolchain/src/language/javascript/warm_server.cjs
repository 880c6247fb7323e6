// The warm server for JavaScript, `warm_server.cjs SOURCE`: each input runs in a new context, with
// stand-ins for the standard streams. A run is over when Node has nothing left to do.

const { Console } = require("console");
const { EventEmitter } = require("events");
const fs = require("fs");
const { createRequire, wrap } = require("module");
const path = require("path");
const { Readable, Writable } = require("stream");
const vm = require("vm");

const file = process.argv[2];
const script = new vm.Script(wrap(fs.readFileSync(file, "utf8").replace(/^#!/, "//")), { filename: file });
const load = createRequire(file);
const SHARED = { Buffer, TextDecoder, TextEncoder, performance, queueMicrotask, structuredClone };
const TIMERS = { setImmediate, setInterval, setTimeout, clearImmediate, clearInterval, clearTimeout };
const EXIT = Symbol("exit");

class Run {
  /** @param {Buffer} input */
  constructor(input) {
    this.input = input;
    /** @type {Buffer[]} */
    this.output = [];
    this.hasFailed = false;
    this.hasExited = false;
    this.events = new EventEmitter();
    this.started = process.cpuUsage();
    this.process = this.standInForProcess();
  }

  /** @param {string | Uint8Array} data */
  print(data) {
    const bytes = Buffer.from(data);
    if (!this.hasExited) this.output.push(bytes);
    return bytes.length;
  }

  /** @param {number} most */
  take(most) {
    const taken = this.input.subarray(0, most);
    this.input = this.input.subarray(taken.length);
    return taken;
  }

  standInForProcess() {
    const run = this;
    const stdin = new Readable({
      read() {
        this.push(run.input.length > 0 ? run.take(1 << 16) : null);
      },
    });
    /** @param {(chunk: Buffer) => unknown} use */
    const sink = (use) => new Writable({ write: (chunk, _, done) => (use(chunk), done()) });
    const own = {
      argv: [process.argv[0], file],
      exitCode: 0,
      stdin: Object.assign(stdin, { fd: 0 }),
      stdout: Object.assign(sink((chunk) => this.print(chunk)), { fd: 1 }),
      stderr: sink(() => {}),
      on: this.events.on.bind(this.events),
      once: this.events.once.bind(this.events),
      /** @param {number} [code] */
      exit: (code) => {
        this.end(code);
        throw EXIT;
      },
    };
    return /** @type {typeof own} */ (Object.setPrototypeOf(own, process));
  }

  standInForFiles() {
    /** @param {unknown} name */
    const isInput = (name) => name === 0 || name === "/dev/stdin";
    return Object.setPrototypeOf({
      /** @type {(name: any, options: any) => unknown} */
      readFileSync: (name, options) => {
        if (!isInput(name)) return fs.readFileSync(name, options);
        const encoding = typeof options === "string" ? options : options?.encoding;
        return encoding ? this.take(Infinity).toString(encoding) : this.take(Infinity);
      },
      /** @type {(name: any, buffer: Buffer, at?: number, most?: number) => number} */
      readSync: (name, buffer, at = 0, most = buffer.length - at) =>
        isInput(name) ? this.take(most).copy(buffer, at) : fs.readSync(name, buffer, at, most, null),
      /** @type {(name: any, data: any, at?: number, most?: number) => unknown} */
      writeSync: (name, data, at = 0, most = Infinity) => {
        if (name !== 1) return fs.writeSync(name, data);
        return this.print(typeof data === "string" ? data : data.subarray(at, at + most));
      },
      /** @type {(name: any, data: any) => unknown} */
      writeFileSync: (name, data) =>
        name === 1 || name === "/dev/stdout" ? this.print(data) : fs.writeFileSync(name, data),
    }, fs);
  }

  start() {
    /** @type {Record<string, unknown>} */
    const standIns = { fs: this.standInForFiles(), process: this.process };
    const module = { exports: {} };
    /** @param {string} name */
    const require = (name) => standIns[name.replace("node:", "")] ?? load(name);
    const console = new Console(this.process.stdout, this.process.stderr);
    const context = vm.createContext({ ...SHARED, ...TIMERS, console, process: this.process });
    vm.runInContext("globalThis.global = globalThis", context);
    const body = script.runInContext(context);
    body(module.exports, Object.assign(require, { main: module }), module, file, path.dirname(file));
  }

  /** @param {number} [code] */
  end(code) {
    if (this.hasExited) return;
    this.events.emit("exit", code ?? 0);
    this.hasFailed ||= Boolean(code ?? this.process.exitCode);
    this.hasExited = true;
  }

  reply() {
    this.end();
    const { user, system } = process.cpuUsage(this.started);
    const output = Buffer.concat(this.output);
    const head = `${Number(this.hasFailed)} ${(user + system) * 1000} 0 ${output.length}\n`;
    fs.writeFileSync(1, Buffer.concat([Buffer.from(head), output]));
    for (const name of Object.keys(load.cache)) delete load.cache[name];
  }
}

/** @param {number} length */
function receive(length) {
  const bytes = Buffer.alloc(length);
  for (let at = 0, count = 0; at < length; at += count) {
    count = fs.readSync(0, bytes, at, length - at, null);
    if (count === 0) process.exit(0);
  }
  return bytes;
}

/** @type {Run | undefined} */
let current;

process.on("uncaughtException", () => current?.end(1));
process.on("beforeExit", () => {
  current?.reply();
  const run = new Run(receive(Number(receive(11).toString())));
  current = run;
  setImmediate(() => run.start());
});
