// A real browser, and a static server for the sites that `cargo xtask ci web` has built.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
};

/**
 * @param {string} name
 * @returns {string} A program of the workspace's build.
 */
export function built(name) {
  const file = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", name);
  assert.ok(existsSync(file), `${file} is missing; docs/browser.md says how to build it`);
  return file;
}

/**
 * @param {string} level
 * @param {string} [program]
 * @returns {any[]} The levels of the command's JSON.
 */
export function validate(level, program = built("debug/tilehop")) {
  const { stdout } = spawnSync(program, ["validate", level, "--format", "json"]);
  return JSON.parse(stdout.toString()).levels;
}

/**
 * @param {string} folder
 * @returns {Promise<string>} Its address, until the process ends.
 */
export async function serve(folder) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const file = path.join(folder, pathname.endsWith("/") ? `${pathname}index.html` : pathname);
    if (!existsSync(file)) return void response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[path.extname(file)] ?? "" });
    response.end(readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)).unref());
  return `http://127.0.0.1:${/** @type {any} */ (server.address()).port}/`;
}

/**
 * @param {string[]} [args]
 * @returns {Promise<Browser>}
 */
export function launch(args = []) {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const executablePath = process.env.TILEHOP_CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "install Chromium, or name it in TILEHOP_CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...args] });
}

/**
 * A page with storage of its own. The test fails if it throws, or asks any other host for anything.
 * @param {import("node:test").TestContext} test
 * @param {Browser} browser
 * @param {BrowserContextOptions} [options]
 * @returns {Promise<Page>}
 */
export async function newPage(test, browser, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 800 }, ...options });
  context.setDefaultTimeout(60_000);
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("request", (request) => {
    if (!/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url())) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context.newPage();
}
