// The game in a page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { built, launch, newPage, ROOT, serve } from "./support.js";

/** @import { BrowserContextOptions, Frame, Page } from "playwright-core" */

const [sites, browser] = [await serve(path.join(ROOT, "target")), await launch()];
after(() => browser.close());

/** Gives the test the page's frames, each of 20 ms, so that a run is the same every time. */
function holdTheClock() {
  /** @type {FrameRequestCallback[]} */
  const waiting = [];
  let now = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  /** @param {number} count */
  const frames = (count) => {
    for (let frame = 0; frame < count; frame++, now += 20) {
      for (const callback of waiting.splice(0)) callback(now);
    }
  };
  Object.assign(window, { frames });
}

/**
 * @param {Page | Frame} page
 * @param {number} count
 */
function frames(page, count) {
  return page.evaluate((count) => /** @type {any} */ (window).frames(count), count);
}

/** @param {Page | Frame} page */
async function firstFrame(page) {
  await page.waitForFunction(() => document.querySelector("canvas"), null, { polling: 20 });
  await frames(page, 1);
}

/**
 * @param {import("node:test").TestContext} t
 * @param {{ site?: string, before?: () => void } & BrowserContextOptions} [options]
 */
async function game(t, { site = `${sites}web/`, before, ...options } = {}) {
  const page = await newPage(t, browser, options);
  await page.addInitScript(holdTheClock);
  if (before) await page.addInitScript(before);
  await page.goto(site);
  await firstFrame(page);
  return page;
}

/**
 * @param {Page} page
 * @param {string} steps As `examples/headless_frame.rs` takes them.
 * @param {Page | Frame} [inside]
 */
async function play(page, steps, inside = page) {
  for (const [name, count] of steps.split(" ").map((step) => step.split(":"))) {
    const key = name.replace(/^(Left|Right|Up|Down)$/, "Arrow$1");
    if (key) await page.keyboard.down(key);
    await frames(inside, Number(count));
    if (key) await page.keyboard.up(key);
  }
}

/**
 * @param {Page | Frame} page
 * @returns {Promise<Buffer>}
 */
async function pixels(page) {
  const text = await page.evaluate(() => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
    const image = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
    return Array.from(new Uint32Array(image?.data.buffer ?? [])).join();
  });
  return Buffer.from(Uint32Array.from(text.split(","), Number).buffer);
}

/**
 * @param {string} steps
 * @returns {Buffer}
 */
function headless(steps) {
  return execFileSync(built("debug/examples/headless_frame"), steps.split(" "), { maxBuffer: 1e7 });
}

/**
 * @param {Page | Frame} page
 * @param {string} steps
 */
async function assertShows(page, steps) {
  assert.ok((await pixels(page)).equals(headless(steps)), `the canvas is not that of ${steps}`);
}

const INTO_LEVEL = "Enter:1 :60";
const HOP = `${INTO_LEVEL} Right:30 Space:12`;

test("the canvas equals the headless frame, and keys move the player", async (t) => {
  const page = await game(t);
  await play(page, ":10");
  await assertShows(page, ":10");
  await play(page, HOP);
  await assertShows(page, `:10 ${HOP}`);
  assert.ok(!headless(HOP).equals(headless(`${INTO_LEVEL} :42`)), "the keys did nothing");
});

test("it pauses when it is hidden", async (t) => {
  const page = await game(t);
  await play(page, HOP);
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await play(page, ":20");
  await assertShows(page, `${HOP} Escape:1 :19`);
});

test("a controller and the touch buttons do the same", async (t) => {
  const phone = { hasTouch: true, isMobile: true, viewport: { width: 844, height: 390 } };
  const touched = await game(t, phone);
  const cdp = await touched.context().newCDPSession(touched);
  const held = await game(t);
  /** @type {[string, number, number][]} */
  const steps = [
    [".jump", 0, 1],
    ["", -1, 60],
    [".right", 15, 30],
    [".jump", 0, 12],
  ];
  for (const [control, button, count] of steps) {
    await held.evaluate((down) => {
      const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: at === down }));
      navigator.getGamepads = () => /** @type {any} */ ([null, { axes: [0, 0], buttons }]);
    }, button);
    await frames(held, count);
    const box = button < 0 ? null : await touched.locator(control).boundingBox();
    const touchPoints = box ? [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }] : [];
    if (box) await cdp.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await frames(touched, count);
    if (box) await cdp.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  const shown = await pixels(held);
  assert.ok(shown.equals(await pixels(touched)));
  // Only the signs differ from the keyboard's frame, as they name the controller's buttons.
  const differing = (/** @type {Buffer} */ other) =>
    shown.filter((it, at) => it !== other[at]).length;
  assert.ok(differing(headless(HOP)) < differing(headless(`${INTO_LEVEL} :42`)));
});

test("it is scaled by whole numbers on dense displays", async (t) => {
  for (const [deviceScaleFactor, expected] of [
    [1, 1],
    [1.5, 2],
    [2.625, 4],
  ]) {
    const page = await game(t, { deviceScaleFactor });
    const box = await page.evaluate(() =>
      document.querySelector("canvas")?.getBoundingClientRect().toJSON(),
    );
    const [x, y, width] = [box.x, box.y, box.width].map((length) => length * deviceScaleFactor);
    assert.equal(Math.round(width), 640 * expected);
    for (const edge of [x, y]) assert.ok(Math.abs(edge - Math.round(edge)) < 0.1, `${edge}`);
  }
});

test("sound begins with the first key", async (t) => {
  const before = () => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      if (this.buffer?.getChannelData(0).some(Boolean)) Object.assign(window, { isHeard: true });
      start.call(this, when);
    };
  };
  const page = await game(t, { before });
  await play(page, "Down:1");
  const isHeard = () => /** @type {any} */ (window).frames(1) || "isHeard" in window;
  await page.waitForFunction(isHeard, null, { polling: 20 });
});

test("F11 fills the screen, and the option follows the browser out again", async (t) => {
  const page = await game(t);
  /** @type {(wanted: boolean) => unknown} */
  const isSaved = (wanted) =>
    /** @type {any} */ (window).frames(1) ||
    (Boolean(document.fullscreenElement) === wanted &&
      localStorage["tilehop/Tilehop/save.toml"]?.includes(`fullscreen = ${wanted}`));
  await play(page, "F11:1");
  await page.waitForFunction(isSaved, true, { polling: 20 });
  await page.evaluate(() => document.exitFullscreen());
  await page.waitForFunction(isSaved, false, { polling: 20 });
});

test("a won level outlasts a reload, in a site of someone's levels with their art", async (t) => {
  const page = await game(t, { site: `${sites}web-levels/` });
  const fresh = await pixels(page);
  await play(page, "Enter:1 :60");
  const level = new Uint32Array(new Uint8Array(await pixels(page)).buffer);
  // The tileset's one colour, which the built-in art lacks.
  assert.ok(level.filter((pixel) => pixel === 0xff996633).length > 1000, "its art is not drawn");
  await play(page, "Right:150");
  const saved = () => page.evaluate(() => localStorage["tilehop/tests/save.toml"]);
  const save = await saved();
  assert.match(save, /\[levels\."walk\.tmx#"\.best\]/);
  await page.reload();
  await firstFrame(page);
  assert.ok(!fresh.equals(await pixels(page)), "the title does not offer to continue");
  assert.equal(await saved(), save);
});

test("a damaged save is kept aside, and refused storage is played through", async (t) => {
  const before = () => localStorage.setItem("tilehop/Tilehop/save.toml", "format = 1\n[opti");
  const damaged = await game(t, { before });
  const kept = await damaged.evaluate(() => ({ ...localStorage }));
  assert.deepEqual(kept, { "tilehop/Tilehop/save.damaged-1.toml": "format = 1\n[opti" });

  const refuse = () =>
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new DOMException("refused", "SecurityError");
      },
    });
  const page = await game(t, { before: refuse });
  await play(page, ":10");
  assert.ok(!(await pixels(page)).equals(headless(":10")), "no notice is drawn");
  await play(page, `${INTO_LEVEL} :400 Right:30`);
  await assertShows(page, `:10 ${INTO_LEVEL} :400 Right:30`);
});

test("the zip runs in an iframe from a subfolder, and keys do not scroll the page", async (t) => {
  const [host, files] = [0, 1].map(() => mkdtempSync(path.join(tmpdir(), "tilehop-")));
  t.after(() => [host, files].map((folder) => rmSync(folder, { recursive: true })));
  mkdirSync(path.join(files, "html/123"), { recursive: true });
  execFileSync("unzip", [
    "-q",
    path.join(ROOT, "target/web/itch.zip"),
    "-d",
    path.join(files, "html/123"),
  ]);
  const frame = `<iframe src="${await serve(files)}html/123/index.html" width="640" height="480"></iframe>`;
  writeFileSync(path.join(host, "index.html"), `<body style="height:4000px">${frame}`);
  const page = await newPage(t, browser);
  await page.addInitScript(holdTheClock);
  await page.goto(await serve(host));
  const inside = page.frames()[1];
  await firstFrame(inside);
  await page.mouse.click(1000, 700);
  await page.mouse.click(20, 300);
  await play(page, `${HOP} Down:5`, inside);
  await assertShows(inside, `${HOP} Down:5`);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("a game with rules of its own runs from its main", async (t) => {
  const [shooting, idle] = [
    await game(t, { site: `${sites}web-own/` }),
    await game(t, { site: `${sites}web-own/` }),
  ];
  await play(shooting, ":30 x:4");
  await play(idle, ":34");
  const [shot, none] = [await pixels(shooting), await pixels(idle)];
  assert.equal(shot.length, 320 * 180 * 4);
  assert.ok(!shot.equals(none), "its own button does nothing");
});
