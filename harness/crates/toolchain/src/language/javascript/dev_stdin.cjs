// Loaded first on Windows, which has no /dev/stdin, the name that Baekjoon's examples read.

const fs = require("fs");

const read = fs.readFileSync;
/** @type {(file: fs.PathOrFileDescriptor, options: any) => string | Buffer} */
const readFileSync = (file, options) => read(file === "/dev/stdin" ? 0 : file, options);
Object.assign(fs, { readFileSync });
