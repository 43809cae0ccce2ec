// The editor's tools and its verdict.

import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import {
  choose,
  countPixels,
  cursor,
  downloaded,
  drag,
  openPanel,
  openText,
  press,
  survey,
  verdict,
  verdictAfter,
} from "./editing.js";
import { launch, newPage, ROOT, serve } from "./support.js";

const [site, browser] = [await serve(path.join(ROOT, "target/web")), await launch()];
after(() => browser.close());

const SKY = "................\n".repeat(7);
const FLAT = `${SKY}.P............G.\n################\n`;
/** @type {Record<string, [number, number, number]>} */
const COLOURS = { red: [0xe0, 0x43, 0x4f], pink: [0xff, 0x8f, 0xa3], cyan: [0x6c, 0xc9, 0xf0] };

/**
 * @param {import("node:test").TestContext} t
 * @param {string} [text]
 */
async function editor(t, text) {
  const page = await newPage(t, browser);
  await page.goto(`${site}editor.html`);
  await (text ? openText(page, text) : verdict(page));
  return page;
}

test("it opens on a trap, which can be seen, watched, repaired and brought back", async (t) => {
  const page = await editor(t);
  assert.match(await verdict(page), /^Finishable, with 1 error: .* 1 soft-lock/);
  const red = await countPixels(page, "#map", COLOURS.red);
  await press(page, "Watch");
  await page.locator("#tilehop canvas").waitFor();
  await page.locator("#tilehop canvas").waitFor({ state: "detached" });
  assert.match(
    await verdictAfter(page, () => press(page, "Repair")),
    /^Finishable: .*no soft-lock/,
  );
  assert.ok((await countPixels(page, "#map", COLOURS.red)) < red - 500, "the trap is still drawn");
  assert.match(await verdictAfter(page, () => press(page, "Undo")), /1 soft-lock/);
});

test("the verdict follows a stroke, and undo and redo take a stroke whole", async (t) => {
  const page = await editor(t, FLAT);
  const at = await survey(page);
  assert.match(await verdictAfter(page, () => drag(page, at(8, 7), at(8, 0))), /^Impossible/);
  await press(page, "Watch");
  await page.locator("#tilehop canvas").waitFor();
  await press(page, "Back to the map (Esc)");
  await page.locator("#trial").waitFor({ state: "hidden" });
  assert.match(await verdictAfter(page, () => page.keyboard.press("Control+z")), /^Finishable/);
  assert.equal(await downloaded(page), `+++\n+++\n${FLAT}`);
  assert.match(await verdictAfter(page, () => press(page, "Redo")), /^Impossible/);
});

test("every tile and thing of the palette can be painted", async (t) => {
  const page = await editor(t, FLAT);
  const at = await survey(page);
  const all = await page
    .locator("#palette input")
    .evaluateAll((all) => all.map((it) => it.ariaLabel));
  assert.ok(all.length >= 39, `only ${all}`);
  for (const [index, words] of all.entries()) {
    await choose(page, String(words));
    await drag(page, at(index % 16, 2 * Math.floor(index / 16)));
    assert.equal((await cursor(page)).split(": ")[1], words);
  }
});

test("a switch is linked to its gate, and a thing has settings", async (t) => {
  const page = await editor(t, FLAT);
  const at = await survey(page);
  await choose(page, "gate");
  assert.match(
    await verdictAfter(page, () => drag(page, at(8, 7), at(8, 0))),
    /^Invalid: .*switch/,
  );
  await choose(page, "switch");
  await page.getByLabel("Once", { exact: true }).check();
  await drag(page, at(4, 7));
  await choose(page, "link");
  await drag(page, at(4, 7));
  assert.match(await verdictAfter(page, () => drag(page, at(8, 3))), /^Finishable/);
  const text = await downloaded(page);
  const gate = text.match(/(\S+) = "gate id=a"/)?.[1].replaceAll('"', "") ?? "";
  assert.match(text, /"switch id=a once"/);
  assert.equal(text.split("+++")[2].split(gate).length - 1, 8, text);
});

test("a path is drawn, a requirement shows its skip, and a resize moves both", async (t) => {
  const page = await editor(t, `${SKY}.P....................G.\n####................####\n`);
  assert.match(await verdict(page), /^Impossible/);
  const at = await survey(page);
  await choose(page, "platform");
  for (const column of [4, 17]) await drag(page, at(column, 8));
  await page.keyboard.press("Escape");
  assert.match(await verdict(page), /^Finishable/);
  await page.getByLabel("Every win must use").selectOption("platform");
  assert.match(await verdictAfter(page, () => press(page, "Add")), /no skip/);
  await choose(page, "require");
  assert.match(await verdictAfter(page, () => drag(page, at(10, 0), at(11, 1))), /1 skip/);
  assert.ok((await countPixels(page, "#map", COLOURS.cyan)) > 500, "the skip is not drawn");
  await openPanel(page, "Level");
  await page.getByLabel("Rows").fill("12");
  await verdictAfter(page, () => press(page, "Resize"));
  const text = await downloaded(page);
  assert.match(text, /path = \[\[4, 11\], \[17, 11\]\]/);
  assert.match(text, /touch = \[10, 3, 2, 2\]/);
  assert.match(
    await verdictAfter(page, () => press(page, "Remove Every win touches [10, 3, 2, 2]")),
    /no skip/,
  );
});

test("a slider tunes the jump, with its arc and the verdict", async (t) => {
  const page = await editor(
    t,
    `${SKY}.........G.\n........###\n........###\n.P......###\n###########\n`,
  );
  const pink = await countPixels(page, "#map", COLOURS.pink);
  await openPanel(page, "Jump");
  assert.match(
    await verdictAfter(page, () => page.getByLabel("Jump height").fill("2")),
    /^Impossible/,
  );
  assert.match(await page.locator("#jump-size").innerText(), /2\.0\d tiles high/);
  assert.ok((await countPixels(page, "#map", COLOURS.pink)) > pink + 200, "no arc is drawn");
  assert.match(
    await verdictAfter(page, () => page.getByLabel("Jumps in the air").fill("1")),
    /^Finishable/,
  );
});

test("it pans and zooms", async (t) => {
  const page = await editor(t, FLAT);
  const at = await survey(page);
  await choose(page, "pan");
  await drag(page, at(8, 4), at(5, 3));
  const panned = await survey(page);
  assert.deepEqual(panned(8, 4), at(5, 3));
  await press(page, "Zoom out");
  const small = await survey(page);
  assert.ok(small(1, 0)[0] - small(0, 0)[0] < at(1, 0)[0] - at(0, 0)[0]);
  await press(page, "Fit");
  assert.deepEqual((await survey(page))(3, 3), at(3, 3));
});

test("one key plays from the pointer, and one returns", async (t) => {
  const page = await editor(
    t,
    FLAT.replace(".P......", ".P.....#").replaceAll(/^.{7}\.(?=\.{8}$)/gm, ".......#"),
  );
  const at = await survey(page);
  /** The win's banner is gold, as little else in this level is. */
  const banner = () => countPixels(page, "#tilehop canvas", [0xff, 0xd2, 0x4a]);
  await page.mouse.move(...at(7, 7));
  await page.keyboard.press("p");
  assert.match(await page.locator("#message").innerText(), /no room/);
  await page.mouse.move(...at(12, 7));
  await page.keyboard.press("p");
  const before = await banner();
  await page.keyboard.down("ArrowRight");
  for (let tries = 0; (await banner()) < before + 1000; tries++) {
    assert.ok(tries < 600, "the goal behind the wall was not reached");
  }
  await page.keyboard.press("Escape");
  await page.locator("#trial").waitFor({ state: "hidden" });
});

test("the map can be painted with the keyboard alone, and every control has a name", async (t) => {
  const page = await editor(t, FLAT);
  await page.locator("#map").focus();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowUp"]) await page.keyboard.press(key);
  await page.keyboard.down("Space");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.up("Space");
  assert.match(await downloaded(page), /\n\.\.\.##\.+\n\.P/);
  await page.locator("details").evaluateAll((all) => all.map((it) => it.setAttribute("open", "")));
  const tree = await page.locator("body").ariaSnapshot();
  assert.doesNotMatch(tree, /- (button|checkbox|combobox|radio|slider|spinbutton|textbox)(?! ")/);
});

test("on a phone, a level is played with the game's touch buttons, each in its place", async (t) => {
  const phone = { hasTouch: true, isMobile: true, viewport: { width: 844, height: 390 } };
  const page = await newPage(t, browser, phone);
  const places = () =>
    Promise.all([".jump", ".dash", ".pause", ".pad"].map((it) => page.locator(it).boundingBox()));
  await page.goto(site);
  const inGame = await places();
  await page.goto(`${site}editor.html`);
  await verdict(page);
  await press(page, "Play");
  assert.deepEqual(await places(), inGame);
});
