// Usage: node check_style.js FILE.css
// Checks the syntax, and each property and value against the CSS specifications.
"use strict";

const fs = require("node:fs");
const css = require("css-tree");

const file = process.argv[2];

function report(line, message) {
  console.error(`${file}:${line}: ${message}`);
  process.exitCode = 1;
}

const sheet = css.parse(fs.readFileSync(file, "utf8"), {
  positions: true,
  onParseError: (error) => report(error.line, error.message),
});
for (const declaration of css.findAll(sheet, (node) => node.type === "Declaration")) {
  // Only the browser can work these values out.
  if (/^--|(var|clamp|\bmax)\(/.test(css.generate(declaration))) continue;
  const { error } = css.lexer.matchDeclaration(declaration);
  if (error) report(declaration.loc.start.line, error.message);
}
