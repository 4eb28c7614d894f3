"use strict";

const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const WebSocket = require("ws");

/** WebDriver's codes. */
const KEYS = {
  Tab: "\uE004",
  Enter: "\uE006",
  Escape: "\uE00C",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
};

/** As chromium.js, for Firefox, driven by WebDriver BiDi over loopback. */
class Browser {
  static async start(profile) {
    fs.mkdirSync(profile);
    const preferences = {
      "ui.systemUsesDarkTheme": 1,
      // A proxy without an address, so that it reaches no other host.
      "network.proxy.type": 1,
      "network.proxy.allow_bypass": false,
      "network.dns.disabled": true,
    };
    const lines = Object.entries(preferences).map(([key, to]) => `user_pref("${key}", ${to});\n`);
    fs.writeFileSync(path.join(profile, "user.js"), lines.join(""));
    const flags = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile];
    const child = spawn(process.env.FIREFOX || "firefox-esr", flags, {
      stdio: ["ignore", "ignore", "pipe"],
      env: { ...process.env, HOME: profile },
    });
    const address = await new Promise((resolve, reject) => {
      let said = "";
      child.on("error", reject).on("exit", () => reject(new Error(`Firefox has ended: ${said}`)));
      child.stderr.on("data", (text) => {
        const found = /ws:\/\/127\S+(?=\s)/.exec((said += text));
        if (found) resolve(found[0]);
      });
    });
    const browser = new Browser(child, new WebSocket(`${address}/session`));
    await once(browser.socket, "open");
    await browser.send("session.new", { capabilities: {} });
    await browser.send("session.subscribe", { events: ["log.entryAdded"] });
    browser.context = (await browser.send("browsingContext.create", { type: "tab" })).context;
    return browser;
  }

  constructor(child, socket) {
    this.process = child;
    this.socket = socket;
    this.waiting = [];
    /** Uncaught errors. */
    this.faults = [];
    socket.on("message", (text) => {
      const { id, type, result, message, params } = JSON.parse(text);
      if (type === "success") this.waiting[id].resolve(result);
      else if (type === "error") this.waiting[id].reject(new Error(message));
      else if (params.level === "error") this.faults.push(params.text);
    });
  }

  send(method, params) {
    this.socket.send(JSON.stringify({ id: this.waiting.length, method, params }));
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  async open(file, { width = 1200, height = 800 } = {}) {
    const { context } = this;
    await this.send("browsingContext.setViewport", { context, viewport: { width, height } });
    const url = pathToFileURL(file).href;
    await this.send("browsingContext.navigate", { context, url, wait: "complete" });
  }

  reload() {
    return this.send("browsingContext.reload", { context: this.context, wait: "complete" });
  }

  async evaluate(work, ...values) {
    const { result, exceptionDetails } = await this.send("script.evaluate", {
      expression: `Promise.resolve((${work})(...${JSON.stringify(values)})).then(JSON.stringify)`,
      target: { context: this.context },
      awaitPromise: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.text);
    return result.value && JSON.parse(result.value);
  }

  perform(source) {
    return this.send("input.performActions", { context: this.context, actions: [source] });
  }

  stroke(pointerType, points) {
    const actions = points.map(({ x, y }) => ({
      type: "pointerMove",
      x: Math.round(x),
      y: Math.round(y),
    }));
    actions.splice(1, 0, { type: "pointerDown", button: 0 });
    actions.push({ type: "pointerUp", button: 0 });
    return this.perform({ type: "pointer", id: pointerType, parameters: { pointerType }, actions });
  }

  mouse(...points) {
    return this.stroke("mouse", points);
  }

  touch(...points) {
    return this.stroke("touch", points);
  }

  press(key) {
    const actions = ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] || key }));
    return this.perform({ type: "key", id: "keys", actions });
  }

  async close() {
    this.process.kill();
    await once(this.process, "exit");
  }
}

module.exports = { Browser };
