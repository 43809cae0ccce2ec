// The editor's files, links and storage.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import {
  downloaded,
  drag,
  openPanel,
  openText,
  press,
  survey,
  verdict,
  verdictAfter,
} from "./editing.js";
import { launch, newPage, ROOT, serve, validate } from "./support.js";

/** @import { Page } from "playwright-core" */

const [site, browser] = [await serve(path.join(ROOT, "target/web")), await launch()];
const scratch = mkdtempSync(path.join(tmpdir(), "tilehop-"));
after(() => browser.close());
after(() => rmSync(scratch, { recursive: true }));

const FLAT = "+++\nname = 'Flat'\n+++\n........\n........\n.P....G.\n########\n";

/**
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Browser} [inside]
 */
async function editor(t, inside = browser) {
  const page = await newPage(t, inside, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.goto(`${site}editor.html`);
  await verdict(page);
  return page;
}

/**
 * @param {Page} page
 * @returns {Promise<string[]>} Each level's name and verdict, once all are checked.
 */
async function projectLevels(page) {
  await page.locator("#levels[aria-busy=false]").waitFor();
  return page.locator("#levels li").allInnerTexts();
}

/**
 * @param {Page} page
 * @param {string} folder
 */
async function openFolder(page, folder) {
  await page.locator("#levels").evaluate((it) => it.removeAttribute("aria-busy"));
  await page.getByLabel("Open folder").setInputFiles(folder);
  return projectLevels(page);
}

/** @param {Page} page */
async function reload(page) {
  await page.locator("#works[aria-busy=false]").waitFor();
  await page.reload();
  await verdict(page);
}

test("a report is the command's, word for word", async (t) => {
  const page = await editor(t);
  await openPanel(page, "Level");
  const names = ["two-doors-one-key", "coin-over-lift", "low-spikes", "death-loop", "perch"];
  const texts = names.map((name) =>
    readFileSync(path.join(ROOT, `cases/proofs/${name}.map`), "utf8"),
  );
  const campaign = readFileSync(path.join(ROOT, "maps/campaign/1-1-first-hops.map"), "utf8");
  for (const text of [
    ...texts,
    campaign,
    "P.%G\n####",
    "P...\n####",
    "+++\nname='雪🥕'\n+++\nP.G\n###",
  ]) {
    await openText(page, text);
    const file = path.join(scratch, "level.map");
    writeFileSync(file, await downloaded(page));
    const [ours] = JSON.parse(await downloaded(page, "Download report")).levels;
    assert.deepEqual({ ...ours, file, seconds: 0 }, { ...validate(file)[0], seconds: 0 });
  }
});

test("a folder's levels have the command's verdicts, Tiled and LDtk too", async (t) => {
  const page = await editor(t);
  for (const folder of ["maps/starters", "cases/editors"].map((it) => path.join(ROOT, it))) {
    const expected = validate(folder).map((level) => {
      const name = path.relative(folder, level.file) + (level.level ? ` (${level.level})` : "");
      return [name, level.verdict.replace("-", " ")];
    });
    const shown = (await openFolder(page, folder)).map((text) => text.split(/\n+/));
    assert.deepEqual(
      shown.map(([name, words]) => [name, words.split(/[:,]/)[0].toLowerCase()]),
      expected,
    );
  }
});

test("a guess is settled with a click, and the legend outlasts a reload", async (t) => {
  const page = await editor(t);
  const folder = mkdtempSync(path.join(scratch, "project-"));
  const room = readFileSync(path.join(ROOT, "cases/editors/names/unknown-layer.tmx"));
  mkdirSync(path.join(folder, "built"));
  for (const name of ["room.tmx", "built/room.tmx", "built/CACHEDIR.TAG"]) {
    writeFileSync(path.join(folder, name), room);
  }
  const [first, ...others] = await openFolder(page, folder);
  assert.match(first, /Assumes/);
  assert.deepEqual(others, []);
  rmSync(path.join(folder, "built"), { recursive: true });
  assert.match(await downloaded(page), /not_modelled/);
  for (let left = await page.locator("#guesses li").count(); left > 0; left--) {
    await page.locator("#guesses summary").first().click();
    await page.getByLabel("It means").first().fill("solid");
    await press(page, "Confirm");
    await projectLevels(page);
  }
  assert.doesNotMatch(await downloaded(page), /not_modelled/, "the copy keeps the old reading");
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Use the sliders' jump");
  await projectLevels(page);
  await reload(page);
  assert.doesNotMatch((await projectLevels(page))[0], /Assumes/);
  const legend = await downloaded(page, "Download legend");
  assert.match(legend, /= "solid"/);
  writeFileSync(path.join(folder, "legend.toml"), legend);
  assert.deepEqual(validate(folder)[0].assumes, []);
});

test("files and folders can be dropped", async (t) => {
  const page = await editor(t);
  const cdp = await page.context().newCDPSession(page);
  const folder = path.join(ROOT, "maps/starters");
  for (const files of [[folder], readdirSync(folder).map((name) => path.join(folder, name))]) {
    await page.locator("#levels").evaluate((it) => it.removeAttribute("aria-busy"));
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      const data = { items: [], files, dragOperationsMask: 1 };
      await cdp.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
    }
    const levels = await projectLevels(page);
    assert.deepEqual(
      levels.map((it) => /\bFinishable/.test(it)),
      [true, true],
      String(levels),
    );
  }
});

test("a file that is opened alone keeps its name, and leaves no stale word", async (t) => {
  const page = await editor(t);
  await verdictAfter(page, () => press(page, "Repair"));
  await openText(page, FLAT, "My_Cave.map");
  await page.locator("#levels[aria-busy=false]").waitFor({ state: "attached" });
  assert.ok(await page.locator("#project").isHidden());
  assert.equal(await page.locator("#message").innerText(), "");
  await drag(page, (await survey(page))(3, 2));
  await reload(page);
  assert.equal(await page.locator("#works option:checked").innerText(), "My_Cave.map");
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download .map")]);
  assert.equal(file.suggestedFilename(), "My_Cave.map");
});

test("work outlasts a reload, a link, a file and a second tab", async (t) => {
  const page = await editor(t);
  await openText(page, FLAT);
  await press(page, "Copy link");
  await page.getByText("The link is copied").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await drag(page, (await survey(page))(3, 2));
  const work = await downloaded(page);
  await reload(page);
  assert.equal(await downloaded(page), work);

  const other = await page.context().newPage();
  await other.goto(`${site}editor.html`);
  await verdict(other);
  await drag(other, (await survey(other))(4, 2));
  const others = await downloaded(other);
  await other.locator("#works[aria-busy=false]").waitFor();
  await other.close();
  await drag(page, (await survey(page))(3, 1));
  const ours = await downloaded(page);

  await verdictAfter(page, () => page.goto(link));
  assert.equal(await downloaded(page), FLAT);
  await openText(page, "P.G\n###");
  await reload(page);
  const kept = [];
  // The one that is opened goes to the top of the list.
  for (let index = 1; index < (await page.locator("#works option").count()); index++) {
    await page.locator("#works").selectOption({ index });
    kept.push(await downloaded(page));
  }
  for (const text of [ours, others, FLAT]) assert.ok(kept.includes(text), `lost:\n${text}`);
});

test("a tab that only looks makes no copy, and a stale one deletes no newer work", async (t) => {
  const page = await editor(t);
  await openText(page, FLAT);
  await page.locator("#works[aria-busy=false]").waitFor();
  const stale = await page.context().newPage();
  await stale.goto(`${site}editor.html`);
  await verdict(stale);
  await page.bringToFront();
  await drag(page, (await survey(page))(3, 2));
  const work = await downloaded(page);
  await reload(page);
  assert.equal(await page.locator("#works option").count(), 2);
  await openPanel(stale, "Level");
  stale.once("dialog", (dialog) => dialog.accept());
  await press(stale, "Delete this level");
  await reload(stale);
  await stale.locator("#works").selectOption({ index: 1 });
  assert.equal(await downloaded(stale), work);
});

test("bad links and files are refused by their cause, and the level stays", async (t) => {
  const page = await editor(t);
  const before = await downloaded(page);
  /** @type {(bytes: Buffer) => string} */
  const link = (bytes) => `1.${deflateSync(bytes).toString("base64url")}`;
  /** @type {[string, RegExp][]} */
  const links = [
    [link(Buffer.from(FLAT)).slice(0, -6), /damaged/],
    [link(Buffer.alloc(60e6, ".")), /too large/],
    ["2.abc", /newer/],
    [`1.${"A".repeat(1e6)}`, /too large/],
    [link(Buffer.from("+++\nname = \n+++\nP.G")), /Line 2/],
  ];
  for (const [text, cause] of links) {
    await page.goto(`${site}editor.html#level=${text}`);
    await page.locator("#message", { hasText: cause }).waitFor();
  }
  writeFileSync(path.join(scratch, "huge.map"), Buffer.alloc(65 << 20, "."));
  writeFileSync(path.join(scratch, "cut.tmx"), '<map width="2"><layer');
  for (const file of ["huge.map", "cut.tmx"].map((name) => path.join(scratch, name))) {
    await page.getByLabel("Open files").setInputFiles(file);
    await page.locator("#levels", { hasText: validate(file)[0].findings[0].message }).waitFor();
  }
  assert.equal(await downloaded(page), before);
});

test("names and signs stay text", async (t) => {
  const page = await editor(t);
  const markup = "<img src=x onerror=alert(1)><b>bold</b>";
  const header = `name = '${markup}'\nnot_modelled = '${markup}'\nsign = [{ column = 0, row = 0, text = '${markup}' }]`;
  const said = await openText(
    page,
    `+++\n${header}\n+++\nP#G\n###`,
    `${markup.replace("/", "")}.map`,
  );
  assert.ok(said.includes(markup), said);
  assert.ok((await page.title()).includes(markup));
  assert.equal(await page.locator("main img, aside img, select img, b").count(), 0);
});

test("with storage refused it says so, and works on", async (t) => {
  const page = await newPage(t, browser);
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("refused", "SecurityError");
    };
  });
  await page.goto(`${site}editor.html`);
  await page.getByText("storage is refused or full").waitFor();
  assert.match(await openText(page, FLAT), /^Finishable/);
  assert.equal(await page.locator("#works option").count(), 2);
});

test("a search that the browser has no memory for is undecided, and the page lives on", async (t) => {
  // 24 MB is enough for the page, and not for this proof.
  const small = await launch(["--js-flags=--wasm-max-mem-pages=384"]);
  const page = await editor(t, small);
  t.after(() => small.close());
  const hard = readFileSync(path.join(ROOT, "cases/proofs/wall-and-air-jump-tunnel.map"), "utf8");
  assert.match(await openText(page, hard), /^Undecided: .*no more memory/);
  assert.match(await openText(page, FLAT), /^Finishable/);
});

test("a file that the browser has no memory to read is named, and hides no other", async (t) => {
  const small = await launch(["--js-flags=--wasm-max-mem-pages=384"]);
  const page = await editor(t, small);
  t.after(() => small.close());
  const folder = mkdtempSync(path.join(scratch, "project-"));
  const vast = `P${".".repeat(1998)}G\n${`${"#".repeat(2000)}\n`.repeat(1999)}`;
  for (const [name, text] of Object.entries({ a: FLAT, b: vast, c: FLAT })) {
    writeFileSync(path.join(folder, `${name}.map`), text);
  }
  const levels = await openFolder(page, folder);
  assert.equal(levels.length, 3);
  assert.match(levels[0], /a\.map.*Finishable/s);
  assert.match(levels[1], /b\.map.*could not be read.*no more memory/s);
  assert.match(levels[2], /c\.map.*Finishable/s);
});

test("a folder that is opened again is stored again only if it has changed", async (t) => {
  const page = await editor(t);
  const folder = mkdtempSync(path.join(scratch, "project-"));
  writeFileSync(path.join(folder, "a.map"), FLAT);
  const counts = [];
  for (const text of ["P.G\n###", "P.G\n###", "G.P\n###"]) {
    writeFileSync(path.join(folder, "b.map"), text);
    await openFolder(page, folder);
    counts.push(await page.locator("#works option", { hasText: "Project:" }).count());
  }
  assert.deepEqual(counts, [1, 1, 2]);
});
