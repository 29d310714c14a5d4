import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Browser } from './chromium.mjs';

const MARKUP = '</script><img src=x onerror="window.ran=1"><!-- & \\ \' é\n'; // as in fixture.cpp
const folder = mkdtempSync(join(tmpdir(), 'wits-replay-'));
const replay = join(folder, 'replay.html');
const address = pathToFileURL(replay).href;
let browser;

const record = (program, ...options) => execFileSync(program, ['--out', replay, ...options]);
const query = (selector) => `document.querySelector(${JSON.stringify(selector)})`;
const textOf = (selector) => browser.evaluate(`${query(selector)}.textContent`);
const boxOf = (selector) => browser.evaluate(`${query(selector)}.getBoundingClientRect().toJSON()`);
const viewPixels = async () => browser.screenshot(await boxOf('#view'));
const markupTookEffect = () => browser.evaluate('document.images.length > 0 || "ran" in window');

async function click(selector, share = 0.5) {
  const { x, y, width, height } = await boxOf(selector);
  await browser.drag([x + width * share, y + height / 2]);
}

async function openFixture(hash, ...options) {
  record(process.env.FIXTURE, ...options);
  await browser.open(address + hash);
}

/** Plays game.cpp, and opens its recording as a user would. */
async function openGame(hash, { name = 'game.wits', memory = [] } = {}) {
  execFileSync(process.env.GAME, [join(folder, name), ...memory]);
  record(process.env.DEMO, '--view', join(folder, name));
  await browser.open(address + hash);
}

const poseOf = (name) => browser.evaluate(
  `viewer.scene.actors.find(({ name }) => name === '${name}').poseAt(viewer.time)`);
const seek = (time) => browser.evaluate(`viewer.seek(${time})`);
const floorDepth = () =>
  browser.evaluate('Math.max(...viewer.level.floor.map(([, , z]) => z))');

function assertClose(actual, expected, tolerance) {
  assert.ok(expected.every((part, i) => Math.abs(part - actual[i]) <= tolerance),
            `[${actual}] is not within ${tolerance} of [${expected}]`);
}

/** How many of the solid view's pixels have the runner's blue. */
const bluePixels = () => browser.evaluate(`(() => {
  viewer.draw();
  const solids = ${query('#solids')};
  const copy = new OffscreenCanvas(solids.width, solids.height).getContext('2d');
  copy.drawImage(solids, 0, 0);
  const { data } = copy.getImageData(0, 0, solids.width, solids.height);
  return data.filter((blue, i) => i % 4 === 2 && blue > 150 && blue > 2 * data[i - 2]).length;
})()`);

const tests = {
  async 'it loads from disk, draws, and plays until it is paused'() {
    await openFixture('');
    assert.ok(await bluePixels() > 50);
    for (let frame = 0; frame < 3; frame++) await browser.evaluate('0');
    await click('#play');
    const pausedAt = await browser.evaluate('viewer.time');
    assert.ok(pausedAt > 0);
    assert.equal(await textOf('#play'), 'Play');
    assert.equal(await browser.evaluate('viewer.time'), pausedAt);
  },

  async 'scrubbing shows what was recorded at that time, at any tick rate'() {
    for (const hz of ['10', '144']) {
      await openFixture('#t=1', '--hz', hz);
      assert.equal(await textOf('#selected'), 'Runner: jog');
      const before = await viewPixels();
      await click('#scrub', 0.75);
      const [time, position, line] = await browser.evaluate(`[viewer.time,
        viewer.selected.poseAt(viewer.time).position,
        viewer.selected.drawingAt(viewer.time).lines[0]]`);
      assertClose([time], [7.5], 0.1);
      assertClose(position, [2 * time - 10, 0, 0], 0.01);
      assertClose([...line.from, ...line.to], [...position, 0, 1, 7], 0.03);
      assert.equal(await textOf('#log .now'), '4.0sprintthe clock says so');
      assert.ok(!before.equals(await viewPixels()));
    }
  },

  async 'an actor is selected by a click on it or on its name, but only while on stage'() {
    const clickLateActor = async () => {
      const [x, y] = await browser.evaluate('viewer.camera.project([3, 0.9, 5])');
      await browser.drag([x, y + (await boxOf('#view')).y]);
    };
    await openFixture('#t=1');
    await clickLateActor();
    assert.equal(await textOf('#selected'), 'Runner: jog');
    await click('#scrub', 0.9);
    await clickLateActor();
    assert.equal(await textOf('#selected'), `${MARKUP}: ${MARKUP}`);
    await click('#actors button');
    await click('#log li:last-child');
    assert.equal(await textOf('#selected'), 'Runner: sprint');
    assert.equal(await textOf('#clock'), '4.0 / 10 s');
  },

  async 'dragging orbits and the wheel zooms'() {
    await openFixture('#t=5');
    const [before, blue] = [await viewPixels(), await bluePixels()];
    await browser.drag([300, 300], [340, 310]);
    assert.ok(!before.equals(await viewPixels()));
    await browser.send('Input.dispatchMouseEvent',
                       { type: 'mouseWheel', x: 300, y: 300, deltaX: 0, deltaY: -400 });
    await browser.evaluate('0');
    assert.ok(await bluePixels() > 1.5 * blue);
  },

  async 'names that look like markup stay text'() {
    await openFixture(`#t=9&select=${encodeURIComponent(MARKUP)}`);
    for (const place of ['#scenes', '#title', '#account', '#actors :last-child', '#log b']) {
      assert.equal(await textOf(place), MARKUP);
    }
    assert.equal(await markupTookEffect(), false);
  },

  async "the selected actor's tree shows its running path and scores, as text"() {
    const rows = (selector) => browser.evaluate(
      `[...document.querySelectorAll('${selector}')].map((row) => row.textContent)`);
    const leaf = MARKUP.replace('\n', '?');
    await openFixture(`#t=6&select=${encodeURIComponent(MARKUP)}`);
    assert.deepEqual(await rows('#tree .running'), ['utility', 'play0.50', leaf]);
    assert.equal(await markupTookEffect(), false);
    await seek(9);
    assert.deepEqual(await rows('#tree li'), ['utility', 'play0.50', 'rest0.75']);
    await click('#whole');
    assert.deepEqual(await rows('#tree li'), ['utility', 'play0.50', leaf, 'rest0.75']);
    await seek(1);
    assert.equal(await browser.evaluate(`${query('#brain')}.hidden`), true);
  },

  async 'file names that look like markup stay text'() {
    const name = '<img src=x onerror="window.ran=1"><!--.obj';
    writeFileSync(join(folder, name), 'v 0 0 0\nv 30 0 0\nv 30 0 30\nv 0 0 30\nf 1 2 3 4\n');
    record(process.env.DEMO, '--navmesh', join(folder, name));
    await browser.open(`${address}#t=1`);
    assert.ok((await textOf('#account')).startsWith(name));
    assert.equal(await markupTookEffect(), false);
  },

  async "a game's own recording shows its targets, doors and changing level"() {
    await openGame('#t=0');
    for (const time of [0.1, 1.234, 7, 19.5]) {
      await seek(time);
      assertClose((await poseOf('Target 1')).position, [14 + time / 5, 0, 8], 0.01);
      assertClose([await floorDepth()], [time < 15 ? 9.7 : 15.7], 0.01);
    }
    await seek(1);
    assert.equal((await poseOf('Door 0')).open, 0);
    await seek(await browser.evaluate(`viewer.scene.actors.find(({ name }) => name === 'Door 0')
      .states.find(({ state }) => state === 'open').time + 0.1`));
    assert.equal((await poseOf('Door 0')).open, 1);
    assert.match(await textOf('#log'), /chasesensed a target/);
  },

  async 'a blocker comes, moves and goes in its true shape'() {
    const cart = `viewer.onStage().filter(({ actor }) => actor.shape === 'blocker')
      .flatMap((each) => actorParts(each, viewer.camera, viewer.time)[0].mesh)`;
    await openGame('#t=3');
    for (const time of [3, 5, 7.5, 9]) {
      await seek(time);
      const points = await browser.evaluate(cart);
      assert.equal(points.length > 0, time > 4 && time < 8);
      if (points.length === 0) continue;
      const extreme = (pick) => [0, 1, 2].map((axis) => pick(...points.map((at) => at[axis])));
      assertClose(extreme(Math.min), [time - 1, 0, 0.5], 0.04);
      assertClose(extreme(Math.max), [time + 1, 1.5, 1.5], 0.04);
    }
  },

  async 'a click on a finding goes to its agent and its moment'() {
    await openGame('#t=1');
    assert.match(await textOf('#findings > :last-child'), /agent 8 holds NaN/);
    await click('#findings > :last-child');
    assert.match(await textOf('#selected'), /^Unlucky/);
    assertClose([await browser.evaluate('viewer.time')], [12.05], 0.06);
  },

  async "a game's names, findings and file name stay text"() {
    const name = '<img src=x onerror="window.ran=1"><!--.wits';
    await openGame('#t=6', { name });
    assert.equal(await textOf('#scenes'), name);
    for (const place of ['#actors :first-child', '#findings span']) {
      assert.equal(await textOf(place), MARKUP);
    }
    assert.equal(await markupTookEffect(), false);
  },

  async 'a recording that ran out of memory opens at its oldest moment'() {
    await openGame('#t=0', { memory: ['100000'] });
    const time = await browser.evaluate('viewer.time');
    assert.ok(time > 12 && time < 19, `it starts at ${time}`);
    assertClose((await poseOf('Target 1')).position, [14 + time / 5, 0, 8], 0.03);
    assert.equal(await textOf('#selected'), `${MARKUP}: chase`);
    await click('#scrub');
    assertClose([await browser.evaluate('viewer.time')], [(time + 20) / 2], 0.1);
  },

  async 'a damaged recording is refused, and the last replay is left as it was'() {
    await openGame('#t=1');
    const [path, before] = [join(folder, 'game.wits'), readFileSync(replay)];
    writeFileSync(path, readFileSync(path).subarray(0, -1));
    const { status, stderr } = spawnSync(process.env.DEMO, ['--view', path, '--out', replay]);
    assert.equal(status, 1);
    assert.match(String(stderr), /game\.wits: .*truncated/);
    assert.ok(before.equals(readFileSync(replay)));
  },

  async 'every scene of the demo opens, with reasons for its states'() {
    record(process.env.DEMO);
    assert.ok(statSync(replay).size < 5e6);
    await browser.open(`${address}#t=0`);
    const count = await browser.evaluate('viewer.recordings.length');
    assert.ok(count >= 5);
    for (let i = 1; i <= count; i++) {
      await click(`#scenes :nth-child(${i})`);
      await click('#scrub');
      assert.equal(await textOf('#title'),
                   await browser.evaluate(`viewer.recordings[${i - 1}].cover.title`));
      assert.match(await textOf('#log .now'), /\w/);
      assert.match(await textOf('#account'), /\d/);
    }
  },

  async 'it draws without WebGL too'() {
    await browser.close();
    browser = await Browser.launch({ flags: ['--disable-3d-apis'] });
    await openFixture('#t=5');
    assert.ok(await browser.evaluate('viewer.renderer instanceof CanvasRenderer'));
    assert.ok(await bluePixels() > 50);
  },
};

browser = await Browser.launch();
for (const [name, test] of Object.entries(tests)) {
  try {
    await test();
    assert.deepEqual(browser.errors.splice(0), []);
    assert.deepEqual(browser.requests.splice(0).filter((url) => !url.startsWith(address)), []);
    console.log(`ok: ${name}`);
  } catch (error) {
    console.log(`FAILED: ${name}\n`, error, browser.errors.splice(0));
    process.exitCode = 1;
  }
}
await browser.close();
rmSync(folder, { recursive: true });
