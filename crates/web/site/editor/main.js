// Starts the editor. What it does is decided in Rust; these scripts connect that to the page.

import { element } from "./dom.js";
import { connectMap } from "./map.js";
import { connectPanels } from "./panels.js";
import load, { prepare } from "./program.js";
import { Project } from "./project.js";
import { Session } from "./session.js";
import { Verdict } from "./verdict.js";
import { Works } from "./works.js";

/**
 * @param {string} name
 * @returns {Promise<ArrayBuffer>}
 */
async function get(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name} is missing (${response.status})`);
  return response.arrayBuffer();
}

try {
  // It is compiled once, for the page and for every Worker.
  const [module, glyphs] = await Promise.all([
    get("program_bg.wasm").then(WebAssembly.compile),
    get("glyphs.bin"),
  ]);
  const program = { module, glyphs: new Uint8Array(glyphs) };
  await load({ module_or_path: module });
  prepare(program.glyphs);

  const session = new Session();
  const works = new Works(session);
  connectMap(session);
  connectPanels(session);
  new Verdict(session, program);
  new Project(session, works, program);
  await works.start();
  element("top").inert = false;
} catch (why) {
  element("verdict").textContent = `The editor cannot start: ${why}`;
  throw why;
}
