const { configs } = require("@eslint/js");

const globals = { process: "readonly", Buffer: "readonly" };

module.exports = [configs.recommended, { languageOptions: { globals } }];
