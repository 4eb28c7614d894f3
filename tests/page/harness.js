"use strict";

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, afterEach, before } = require("node:test");
const { Browser } = require(`./${process.argv[3]}.js`);

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "geodesic-"));
const config = (name) => path.join(__dirname, "../../configs", `${name}.toml`);
const gardner = config("tokens/martin-gardner");
/** Its methods are those of the browser, once that has started. */
const browser = {};
let pages = 0;

function geodesic(...words) {
  const env = { ...process.env, XDG_CACHE_HOME: folder };
  return execFileSync(process.argv[2], [...words, "--quiet"], { encoding: "utf8", env });
}

const solve = (...words) => JSON.parse(geodesic("solve", "--format=json", ...words));

async function open(words, { screen, type = "html" } = {}) {
  const file = path.join(folder, `${++pages}.${type}`);
  geodesic("render", ...words, "--output", file);
  await browser.open(file, screen);
  // Another page may have had the same puzzle.
  if (await browser.evaluate(() => localStorage.length > 0)) {
    await browser.evaluate(() => localStorage.clear());
    await browser.reload();
  }
}

const text = (id) => browser.evaluate((key) => document.getElementById(key).textContent, id);

async function waitFor(id, pattern) {
  for (let tries = 0; tries < 3000 && !pattern.test(await text(id)); tries++) {
    await new Promise((resume) => setTimeout(resume, 10));
  }
  assert.match(await text(id), pattern);
}

/** The places that match a selector, as a screen reader finds them: their centres by name. */
const places = (selector = ".place") =>
  browser.evaluate((query) => {
    const entries = [...document.querySelectorAll(query)].map((place) => {
      const { x, y, width, height } = place.getBoundingClientRect();
      const name = place.getAttribute("aria-label").split(": ")[0];
      return [name, { x: x + width / 2, y: y + height / 2 }];
    });
    return Object.fromEntries(entries);
  }, selector);

const names = async (selector) => Object.keys(await places(selector)).sort();

async function click(selector) {
  const centre = await browser.evaluate((query) => {
    const { x, y, width, height } = document.querySelector(query).getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }, selector);
  await browser.mouse(centre);
}

/** For the tests of one `describe`. */
function useBrowser() {
  before(async () => {
    Object.setPrototypeOf(browser, await Browser.start(path.join(folder, "profile")));
  });
  afterEach(() => assert.deepEqual(browser.faults.splice(0), []));
  after(async () => {
    await browser.close();
    fs.rmSync(folder, { recursive: true, maxRetries: 10 });
  });
}

module.exports = {
  ...{ browser, folder, useBrowser, config, gardner, geodesic, solve, open },
  ...{ text, waitFor, places, names, click },
};
