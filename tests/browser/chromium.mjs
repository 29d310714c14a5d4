// Drives one page of a headless Chromium over its DevTools pipe, with nothing but Node.js.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const FLAGS = [
  '--headless', '--remote-debugging-pipe', '--no-first-run', '--disable-gpu', '--disable-quic',
  '--disable-background-networking', '--disable-component-update', '--disable-sync',
  '--disable-extensions', '--enable-unsafe-swiftshader', '--host-resolver-rules=MAP * ~NOTFOUND',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), // it will not start as root otherwise
];

export class Browser {
  /** Uncaught exceptions, and whatever Chromium logs as an error. */
  errors = [];
  /** Every address that the page has asked for. */
  requests = [];

  #replies = new Map();
  #lastId = 0;

  static async launch({ width = 1280, height = 720, flags = [] } = {}) {
    const browser = new Browser(flags);
    const { targetId } = await browser.send('Target.createTarget', { url: 'about:blank' });
    ({ sessionId: browser.sessionId } =
      await browser.send('Target.attachToTarget', { targetId, flatten: true }));
    for (const domain of ['Runtime', 'Log', 'Network', 'Page']) {
      await browser.send(`${domain}.enable`);
    }
    await browser.send('Emulation.setDeviceMetricsOverride',
                       { width, height, deviceScaleFactor: 1, mobile: false });
    return browser;
  }

  constructor(flags) {
    this.profile = mkdtempSync(join(tmpdir(), 'wits-chromium-'));
    this.child = spawn(process.env.CHROMIUM ?? 'chromium',
                       [...FLAGS, ...flags, `--user-data-dir=${this.profile}`],
                       { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
    let unread = '';
    this.child.stdio[4].setEncoding('utf8').on('data', (chunk) => {
      const messages = (unread + chunk).split('\0');
      unread = messages.pop();
      for (const message of messages) this.#receive(JSON.parse(message));
    });
  }

  #receive({ id, result, error, method, params }) {
    this.#replies.get(id)?.(result, error);
    if (method === 'Page.loadEventFired') this.onLoad?.();
    if (method === 'Network.requestWillBeSent') this.requests.push(params.request.url);
    if (method === 'Runtime.exceptionThrown') {
      this.errors.push(params.exceptionDetails.exception?.description);
    }
    if (method === 'Log.entryAdded' && params.entry.level === 'error') {
      this.errors.push(params.entry.text);
    }
  }

  send(method, params = {}) {
    const id = ++this.#lastId;
    const message = { id, method, params, sessionId: this.sessionId };
    this.child.stdio[3].write(`${JSON.stringify(message)}\0`);
    return new Promise((resolve, reject) => this.#replies.set(id, (result, error) =>
      error ? reject(new Error(`${method}: ${error.message}`)) : resolve(result)));
  }

  async open(url) {
    for (const each of ['about:blank', url]) {
      const loaded = new Promise((resolve) => { this.onLoad = resolve; });
      await this.send('Page.navigate', { url: each });
      await loaded;
    }
  }

  /** The value of an expression, once the page has drawn what it was last asked to. */
  async evaluate(expression) {
    const { result, exceptionDetails } = await this.send('Runtime.evaluate', {
      expression: `new Promise(requestAnimationFrame).then(() => (${expression}))`,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    return result.value;
  }

  /** Presses at the first [x, y] and lets go at the last: a click if there is only one. */
  async drag(...points) {
    const mouse = (type, [x, y]) => this.send('Input.dispatchMouseEvent',
      { type, x, y, button: 'left', buttons: type === 'mouseReleased' ? 0 : 1, clickCount: 1 });
    await mouse('mousePressed', points[0]);
    for (const point of points.slice(1)) await mouse('mouseMoved', point);
    await mouse('mouseReleased', points.at(-1));
  }

  async screenshot(clip) {
    await this.evaluate('0');
    const { data } =
      await this.send('Page.captureScreenshot', { clip: clip && { ...clip, scale: 1 } });
    return Buffer.from(data, 'base64');
  }

  async close() {
    this.sessionId = undefined;
    this.send('Browser.close');
    await once(this.child, 'exit');
    rmSync(this.profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
