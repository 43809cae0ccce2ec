// Loads the game's program, and the levels and art that came with it.

import load, * as program from "./game/program.js";

/**
 * @typedef {object} Contents What `tilehop-site` put in `parts.bin`, in order.
 * @property {string} name
 * @property {[kind: string, path: string, length: number][]} parts
 */

/**
 * @param {string} address
 * @returns {Promise<Response>}
 */
async function get(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} is missing (${response.status})`);
  return response;
}

async function start() {
  /** @type {[Contents, ArrayBuffer, unknown]} */
  const [contents, bytes] = await Promise.all([
    get("parts.json").then((it) => it.json()),
    get("parts.bin").then((it) => it.arrayBuffer()),
    load(),
  ]);
  // A game with rules of its own has no `Parts`: its `main` has just started it.
  if ("Parts" in program) {
    const parts = new program.Parts();
    let at = 0;
    for (const [kind, path, length] of contents.parts) {
      parts.add(kind, path, new Uint8Array(bytes, at, length));
      at += length;
    }
    parts.play(contents.name, Boolean(document.fullscreenEnabled));
  }
  if (!document.querySelector("canvas")) throw new Error("its main did not reach tilehop_web::run");
}

const [stage, loading, button] = ["tilehop", "loading", "fullscreen"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);
button.hidden = !document.fullscreenEnabled;
// The focus stays on the game, which would pause if it lost it.
button.addEventListener("mousedown", (event) => event.preventDefault());
button.onclick = () => {
  stage.focus();
  (document.fullscreenElement ? document.exitFullscreen() : stage.requestFullscreen()).catch(
    () => {},
  );
};
stage.addEventListener("finished", () => {
  Object.assign(loading, {
    hidden: false,
    textContent: "The game has ended. Reload the page to play again.",
  });
});
start().then(
  () => Object.assign(loading, { hidden: true }),
  (error) =>
    Object.assign(loading, {
      role: "alert",
      textContent: `The game cannot start: ${error.message}`,
    }),
);
