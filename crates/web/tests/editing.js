// Using the editor as a designer does.

import { readFileSync } from "node:fs";

/** @import { Page } from "playwright-core" */

/**
 * @param {Page} page
 * @returns {Promise<string>} The verdict in words, once the whole check has ended.
 */
export async function verdict(page) {
  return page.getByRole("status").and(page.locator("[data-state=done]")).innerText();
}

/**
 * Runs `action`, and waits until the editor has begun on another text.
 * @param {Page} page
 * @param {() => Promise<unknown>} action
 * @returns {Promise<string>} Its verdict.
 */
export async function verdictAfter(page, action) {
  await verdict(page);
  await page.getByRole("status").evaluate((it) => it.setAttribute("data-state", "old"));
  await action();
  return verdict(page);
}

/**
 * @param {Page} page
 * @param {string} text
 * @param {string} [name]
 * @returns {Promise<string>} Its verdict.
 */
export function openText(page, text, name = "level.map") {
  const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
  return verdictAfter(page, () => page.getByLabel("Open files").setInputFiles(file));
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).first().click();
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function openPanel(page, name) {
  await page.locator("#panels > details:not([open]) > summary", { hasText: name }).click();
}

/**
 * @param {Page} page
 * @param {string} [button]
 * @returns {Promise<string>}
 */
export async function downloaded(page, button = "Download .map") {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await file.path(), "utf8");
}

/**
 * @param {Page} page
 * @returns {Promise<string>} What the footer says of the cursor, after the next frame.
 */
export async function cursor(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return page.locator("#cursor").innerText();
}

/**
 * Finds the map on the canvas by what the footer says, as a user would.
 * @param {Page} page
 * @returns {Promise<(column: number, row: number) => [number, number]>} A cell's middle.
 */
export async function survey(page) {
  const [left, top, tile] = await page.locator("#map").evaluate(async (map) => {
    const { x, y, width, height } = map.getBoundingClientRect();
    /** @type {(axis: number, at: number) => Promise<number>} */
    const cellAt = async (axis, at) => {
      const [clientX, clientY] = axis ? [x + width / 2, at] : [at, y + height / 2];
      map.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, isPrimary: true }));
      await new Promise(requestAnimationFrame);
      return Number(document.getElementById("cursor")?.textContent?.match(/\d+/g)?.[axis]);
    };
    /** @type {(axis: number, cell: number) => Promise<number>} */
    const edgeOf = async (axis, cell) => {
      let [low, high] = [-4096, 4096];
      while (high - low > 1) {
        const middle = (low + high) / 2;
        [low, high] = (await cellAt(axis, middle)) < cell ? [middle, high] : [low, middle];
      }
      return high;
    };
    const [first, second, row] = [await edgeOf(0, 1), await edgeOf(0, 2), await edgeOf(1, 1)];
    return [2 * first - second, row - (second - first), second - first];
  });
  return (column, row) => [left + (column + 0.5) * tile, top + (row + 0.5) * tile];
}

/**
 * @param {Page} page
 * @param {[number, number]} from
 * @param {[number, number]} [to]
 */
export async function drag(page, from, to = from) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
}

/**
 * @param {Page} page
 * @param {string} name A tool, or a meaning of the palette.
 */
export function choose(page, name) {
  return page.getByRole("radio", { name, exact: true }).check();
}

/**
 * @param {Page} page
 * @param {string} canvas
 * @param {[number, number, number]} colour
 * @returns {Promise<number>} How many of its pixels have that colour.
 */
export function countPixels(page, canvas, colour) {
  return page.locator(canvas).evaluate(async (/** @type {any} */ it, colour) => {
    await new Promise(requestAnimationFrame);
    const { data } = it.getContext("2d").getImageData(0, 0, it.width, it.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      count += Number(colour.every((value, part) => data[at + part] === value));
    }
    return count;
  }, colour);
}
