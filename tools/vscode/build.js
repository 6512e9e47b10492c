// Writes the files that the package holds and the repository does not.

const fs = require("node:fs");
const path = require("node:path");
const grammar = require("./src/grammar");

const here = (name) => path.join(__dirname, name);

fs.mkdirSync(here("dist"), { recursive: true });
fs.writeFileSync(here("dist/referee.tmLanguage.json"), JSON.stringify(grammar, null, 2));
fs.copyFileSync(here("../../LICENSE"), here("LICENSE"));
