"use strict";

const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { pathToFileURL } = require("node:url");

/** One tab of headless Chromium in the dark theme, driven by the DevTools protocol over a pipe. */
class Browser {
  static async start(profile) {
    const browser = new Browser(profile);
    const { targetId } = await browser.send("Target.createTarget", { url: "about:blank" });
    const attached = await browser.send("Target.attachToTarget", { targetId, flatten: true });
    browser.sessionId = attached.sessionId;
    for (const part of ["Page", "Runtime", "Network"]) await browser.send(`${part}.enable`);
    const features = [{ name: "prefers-color-scheme", value: "dark" }];
    await browser.send("Emulation.setEmulatedMedia", { features });
    return browser;
  }

  constructor(profile) {
    const flags = [
      "--headless",
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--remote-debugging-pipe",
      `--user-data-dir=${profile}`,
    ];
    if (process.getuid() === 0) flags.push("--no-sandbox"); // or it refuses to start
    this.process = spawn(process.env.CHROMIUM || "chromium", flags, {
      stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
    });
    this.waiting = new Map();
    this.calls = 0;
    /** Uncaught errors, and requests for anything but the page. */
    this.faults = [];
    let complaints = "";
    this.process.stderr.on("data", (text) => (complaints += text));
    this.process.on("exit", () => {
      const error = new Error(`Chromium has ended: ${complaints}`);
      for (const waiter of this.waiting.values()) waiter.reject(error);
    });
    let pending = "";
    this.process.stdio[4].setEncoding("utf8").on("data", (text) => {
      const messages = (pending + text).split("\0");
      pending = messages.pop();
      for (const message of messages) this.receive(JSON.parse(message));
    });
  }

  receive({ id, result, error, method, params }) {
    if (method === "Runtime.exceptionThrown") {
      this.faults.push(params.exceptionDetails.exception.description);
    }
    if (method === "Network.requestWillBeSent" && params.type !== "Document") {
      if (!params.request.url.startsWith("data:")) this.faults.push(params.request.url);
    }
    const waiter = this.waiting.get(id || method);
    if (waiter && error) waiter.reject(new Error(error.message));
    else if (waiter) waiter.resolve(result);
  }

  /** Waits for the reply of that number, or the event of that name. */
  next(key) {
    return new Promise((resolve, reject) => this.waiting.set(key, { resolve, reject }));
  }

  send(method, params = {}) {
    const message = { id: ++this.calls, method, params, sessionId: this.sessionId };
    this.process.stdio[3].write(`${JSON.stringify(message)}\0`);
    return this.next(message.id);
  }

  async open(file, { width = 1200, height = 800, mobile = false } = {}) {
    const metrics = { width, height, mobile, deviceScaleFactor: 1 };
    await this.send("Emulation.setDeviceMetricsOverride", metrics);
    await this.send("Emulation.setTouchEmulationEnabled", { enabled: mobile });
    const loaded = this.next("Page.loadEventFired");
    await this.send("Page.navigate", { url: pathToFileURL(file).href });
    await loaded;
  }

  async reload() {
    const loaded = this.next("Page.loadEventFired");
    await this.send("Page.reload");
    await loaded;
  }

  /** Runs `work` in the page, and gives what it returns. */
  async evaluate(work, ...values) {
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", {
      expression: `(${work})(...${JSON.stringify(values)})`,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    return result.value;
  }

  /** Presses at the first point and lets go at the last. */
  async mouse(...points) {
    const send = (type, point) =>
      this.send("Input.dispatchMouseEvent", { type, ...point, button: "left", clickCount: 1 });
    await send("mousePressed", points[0]);
    for (const point of points.slice(1)) await send("mouseMoved", point);
    await send("mouseReleased", points[points.length - 1]);
  }

  async touch(...points) {
    const send = (type, ...touchPoints) =>
      this.send("Input.dispatchTouchEvent", { type, touchPoints });
    await send("touchStart", points[0]);
    for (const point of points.slice(1)) await send("touchMove", point);
    await send("touchEnd");
  }

  async press(key) {
    const windowsVirtualKeyCode = key === "Tab" ? 9 : 0;
    await this.send("Input.dispatchKeyEvent", { type: "keyDown", key, windowsVirtualKeyCode });
    await this.send("Input.dispatchKeyEvent", { type: "keyUp", key });
  }

  async close() {
    this.sessionId = undefined;
    this.send("Browser.close").catch(() => {}); // it may end before it replies
    await once(this.process, "exit");
  }
}

module.exports = { Browser };
