// The canvas: its size, the pointer and the keys, and playing the level over it.

import { button, element, map, paint, refuse } from "./dom.js";

/** @import { Session } from "./session.js" */

/** @type {Record<string, [columns: number, rows: number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, boolean>} Whether each key that presses the tool erases. */
const PRESSES = { " ": false, Enter: false, Delete: true, Backspace: true };
/** So much of a wheel's turn, or of a pinch on a touchpad, is one step of the zoom. */
const WHEEL_STEP = 40;

/** @param {Session} session */
export function connectMap(session) {
  const fit = () => {
    // Each of its pixels is a whole number of the display's.
    const pixel = Math.max(1, Math.round(devicePixelRatio)) / devicePixelRatio;
    const { clientWidth, clientHeight } = element("view");
    const [width, height] = [clientWidth, clientHeight].map((side) =>
      Math.max(1, Math.ceil(side / pixel)),
    );
    Object.assign(map, { width, height });
    Object.assign(map.style, { width: `${width * pixel}px`, height: `${height * pixel}px` });
    session.do("canvas", { width, height });
  };
  fit();
  new ResizeObserver(fit).observe(element("view"));
  session.addEventListener("draw", () => paint(map, session.editor.draw()));
  connectPointer(session);
  connectKeys(session);

  button("zoom-in").onclick = () => session.do("zoom", { steps: 1 });
  button("zoom-out").onclick = () => session.do("zoom", { steps: -1 });
  button("fit").onclick = () => session.do("fit");
  button("play").onclick = () => startTrial(() => session.editor.play(false));
  button("back").onclick = () => element("tilehop").dispatchEvent(new Event("quit"));
  for (const box of document.querySelectorAll("footer input")) {
    if (!(box instanceof HTMLInputElement)) continue;
    box.onchange = () => session.do("layer", { layer: box.dataset.layer, shown: box.checked });
  }
}

/**
 * Covers the page with the game until that finishes.
 * @param {() => void} start
 */
export function startTrial(start) {
  const [trial, stage, focus] = [element("trial"), element("tilehop"), document.activeElement];
  if (!trial.hidden) return;
  /** @param {boolean} isOn */
  const cover = (isOn) => {
    trial.hidden = !isOn;
    for (const other of document.querySelectorAll("header, aside, footer, #map")) {
      other.toggleAttribute("inert", isOn);
    }
    if (!isOn && focus instanceof HTMLElement) focus.focus({ preventScroll: true });
  };
  cover(true);
  try {
    start();
    stage.addEventListener("finished", () => cover(false), { once: true });
  } catch (why) {
    cover(false);
    refuse(why);
  }
}

/**
 * @param {MouseEvent} event
 * @returns {{ x: number, y: number }} In the canvas's pixels.
 */
function pixelAt({ clientX, clientY }) {
  const { x, y, width } = map.getBoundingClientRect();
  const scale = map.width / width;
  return { x: Math.floor((clientX - x) * scale), y: Math.floor((clientY - y) * scale) };
}

/** @param {Session} session */
function connectPointer(session) {
  /** @type {{ x: number, y: number } | undefined} */
  let held;
  let turned = 0;
  map.onpointerdown = (event) => {
    if (!event.isPrimary) return;
    event.preventDefault();
    map.focus({ preventScroll: true });
    map.setPointerCapture(event.pointerId);
    session.do("point", pixelAt(event));
    if (event.button === 1 || map.dataset.tool === "pan") held = pixelAt(event);
    else session.do("press", { erase: event.button === 2 });
  };
  map.onpointermove = (event) => {
    if (!event.isPrimary) return;
    const at = pixelAt(event);
    if (held) session.do("pan", { x: held.x - at.x, y: held.y - at.y });
    held &&= at;
    session.do("point", at);
  };
  map.onpointerup = (event) => {
    if (!event.isPrimary) return;
    held = undefined;
    session.do("release");
  };
  map.onpointercancel = map.onpointerup;
  map.onpointerleave = () => session.do("leave");
  map.oncontextmenu = () => false;
  map.onwheel = (event) => {
    event.preventDefault();
    const at = pixelAt(event);
    if (event.ctrlKey || event.metaKey) {
      turned -= event.deltaY;
      if (Math.abs(turned) < WHEEL_STEP) return;
      session.do("zoom", { steps: Math.sign(turned), at: [at.x, at.y] });
      turned = 0;
    } else {
      const [x, y] = event.shiftKey
        ? [event.deltaY + event.deltaX, 0]
        : [event.deltaX, event.deltaY];
      session.do("pan", { x: Math.round(x), y: Math.round(y) });
    }
    session.do("point", at);
  };
}

/** @param {Session} session */
function connectKeys(session) {
  map.onkeydown = (event) => {
    const [columns, rows] = STEPS[event.key] ?? [];
    if (columns !== undefined) session.do("step", { columns, rows });
    else if (!(event.key in PRESSES)) return;
    else if (!event.repeat) session.do("press", { erase: PRESSES[event.key] });
    event.preventDefault();
  };
  map.onblur = () => session.do("release");
  map.onkeyup = (event) => {
    // Reached by Tab, it shows its cursor.
    if (event.key === "Tab") session.do("step", { columns: 0, rows: 0 });
    if (event.key in PRESSES) session.do("release");
  };

  document.addEventListener("keydown", (event) => {
    const typing = "[type=text], [type=number], [list], textarea, select";
    const isTyping = event.target instanceof Element && event.target.matches(typing);
    if (isTyping || !element("trial").hidden || event.altKey) return;
    /** @type {Record<string, () => unknown>} */
    const keys = {
      "Ctrl z": () => session.do(event.shiftKey ? "redo" : "undo"),
      "Ctrl y": () => session.do("redo"),
      p: () => event.repeat || startTrial(() => session.editor.play(true)),
      escape: () => session.do("cancel"),
      "+": () => session.do("zoom", { steps: 1 }),
      "=": () => session.do("zoom", { steps: 1 }),
      "-": () => session.do("zoom", { steps: -1 }),
      0: () => session.do("fit"),
    };
    // In a layout with no Latin letters, a key counts by its place.
    const key = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
    const chord = (event.ctrlKey || event.metaKey ? "Ctrl " : "") + key.toLowerCase();
    if (!(chord in keys)) return;
    event.preventDefault();
    keys[chord]();
  });
}
