// The browser's side of `cargo xtask bench web`. It prints the milliseconds of one job as JSON.
//
//     node tests/bench.js JOB SITE [LEVEL...]

import { readFileSync } from "node:fs";
import { choose, drag, openText, survey, verdict } from "./editing.js";
import { launch, serve } from "./support.js";

/** @import { Page } from "playwright-core" */

const [job, folder, ...levels] = process.argv.slice(2);
const [site, browser] = [await serve(folder), await launch()];

/** Notes when each frame begins, and when a canvas is first drawn on. */
function watchFrames() {
  const seen = { frames: /** @type {number[]} */ ([]), drawn: 0 };
  Object.assign(window, { seen });
  const note = () => {
    seen.frames.push(performance.now());
    requestAnimationFrame(note);
  };
  requestAnimationFrame(note);
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (image, x, y) {
    putImageData.call(this, image, x, y);
    seen.drawn ||= performance.now();
  };
}

/**
 * @param {string} name
 * @param {string} [save]
 * @returns {Promise<Page>} A page with an empty cache, once it has drawn something.
 */
async function open(name, save) {
  const viewport = { width: 1440, height: 1000 };
  // The page forbids the evaluation of text, which the waits here use.
  const page = await browser.newPage({ viewport, bypassCSP: true });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(watchFrames);
  const keep = (/** @type {string} */ text) =>
    localStorage.setItem("tilehop/Tilehop/save.toml", text);
  if (save) await page.addInitScript(keep, save);
  await page.goto(site + name);
  await page.waitForFunction("seen.drawn");
  return page;
}

/**
 * @param {Page} page
 * @param {() => Promise<unknown>} action
 * @returns {Promise<number[]>} How long each frame lasted meanwhile.
 */
async function framesDuring(page, action) {
  await page.evaluate("seen.frames = []");
  await action();
  /** @type {number[]} */
  const starts = await page.evaluate("seen.frames");
  return starts.slice(1).map((start, at) => start - starts[at]);
}

/** Notes how long after each press the verdict changes from "Checking". */
function watchVerdict() {
  const [waits, status] = [/** @type {number[]} */ ([]), document.getElementById("verdict")];
  Object.assign(window, { waits });
  let pressed = 0;
  /** @param {Event} event */
  const press = (event) => {
    pressed = event.timeStamp;
  };
  addEventListener("pointerdown", press, true);
  new MutationObserver(() => {
    if (!pressed || status.dataset.state === "checking") return;
    const since = pressed;
    pressed = 0;
    // It is seen with the next frame.
    requestAnimationFrame(() => waits.push(performance.now() - since));
  }).observe(status, { attributes: true });
}

/** @type {Record<string, () => Promise<Record<string, number[]>>>} */
const JOBS = {
  async "first-frame"() {
    const times = [];
    for (let round = 0; round < 9; round++) {
      const page = await open("index.html");
      times.push(await page.evaluate("seen.drawn"));
      await page.close();
    }
    return { times };
  },

  /** Each of `levels` is a save, whose next level is played. */
  async frames() {
    const frames = [];
    for (const save of levels) {
      const page = await open("index.html", save);
      const play = async () => {
        await page.keyboard.press("Enter");
        await page.keyboard.down("ArrowRight");
        for (let jump = 0; jump < 10; jump++) await page.keyboard.press("Space", { delay: 600 });
      };
      frames.push(...(await framesDuring(page, play)));
      await page.close();
    }
    return { frames };
  },

  /** Paints blocks along a level. Each whole check runs to its end. */
  async stroke() {
    const [times, frames] = [[], []];
    for (const level of levels) {
      const page = await open("editor.html");
      await openText(page, readFileSync(level, "utf8"));
      await choose(page, "solid");
      const at = await survey(page);
      await page.evaluate(watchVerdict);
      const paint = async () => {
        for (let stroke = 1; stroke <= 10; stroke++) {
          await drag(page, at(3 + 2 * stroke, 1 + (stroke % 4)));
          await page.waitForFunction(`waits.length == ${stroke}`);
          await verdict(page);
        }
      };
      frames.push(...(await framesDuring(page, paint)));
      times.push(...(await page.evaluate("waits")));
      await page.close();
    }
    return { times, frames };
  },

  /** The whole check of each level, in one of the editor's Workers. */
  async solver() {
    const page = await open("editor.html");
    await verdict(page);
    const texts = levels.map((level) => readFileSync(level, "utf8"));
    const times = await page.evaluate(async (texts) => {
      const { Searcher } = await import("./editor/searcher.js");
      const module = await WebAssembly.compileStreaming(fetch("editor/program_bg.wasm"));
      const glyphs = await (await fetch("editor/glyphs.bin")).bytes();
      const [searcher, times] = [new Searcher({ module, glyphs }), []];
      const limits = JSON.stringify({ seconds: 300, megabytes: 1000 });
      // The first only starts the Worker.
      for (const text of ["P.G\n###", ...texts]) {
        const began = performance.now();
        await searcher.run({ job: "check", text, limits, quick: false });
        times.push(performance.now() - began);
      }
      return times.slice(1);
    }, texts);
    return { times };
  },
};

console.log(JSON.stringify(await JOBS[job]()));
await browser.close();
