const [, items] = require("fs").readFileSync(0, "utf8").split("\n");
process.stdout.write(`${items.split(" ").reduce((total, item) => total + Number(item), 0)}\n`);
