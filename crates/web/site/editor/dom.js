// The page's elements. Users' text only ever becomes text nodes.

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
function find(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${id}`);
}

/** @type {(id: string) => HTMLElement} */
export const element = (id) => find(id, HTMLElement);
/** @type {(id: string) => HTMLButtonElement} */
export const button = (id) => find(id, HTMLButtonElement);
/** @type {(id: string) => HTMLInputElement} */
export const input = (id) => find(id, HTMLInputElement);
/** @type {(id: string) => HTMLSelectElement} */
export const select = (id) => find(id, HTMLSelectElement);
/** @type {(id: string) => HTMLDetailsElement} */
export const details = (id) => find(id, HTMLDetailsElement);
export const map = find("map", HTMLCanvasElement);
export const legendText = find("legend", HTMLTextAreaElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} tone
 * @param {(Node | string)[]} children
 * @returns {HTMLLIElement}
 */
export function card(tone, ...children) {
  const item = make("li", {}, ...children);
  item.dataset.tone = tone;
  return item;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Uint32Array} pixels
 */
export function paint(canvas, pixels) {
  const bytes = new Uint8ClampedArray(/** @type {ArrayBuffer} */ (pixels.buffer));
  canvas.getContext("2d")?.putImageData(new ImageData(bytes, canvas.width), 0, 0);
}

let hiding = 0;

/**
 * Shows a message over the map, for as long as it takes to read. One with no tone tells of work
 * under way, and stays until the next.
 * @param {string} text
 * @param {string} [tone]
 */
export function tell(text, tone = "good") {
  const message = element("message");
  message.textContent = text.charAt(0).toUpperCase() + text.slice(1);
  message.dataset.tone = tone;
  clearTimeout(hiding);
  if (tone) hiding = setTimeout(() => message.replaceChildren(), 5000 + 60 * text.length);
}

/** Such as "Undo takes it back", which is not true of another level. A warning stays. */
export function forgetGoodNews() {
  const message = element("message");
  if (message.dataset.tone === "good") message.replaceChildren();
}

/**
 * The program refuses by throwing a sentence.
 * @param {unknown} why
 */
export function refuse(why) {
  if (typeof why !== "string") console.error(why);
  tell(why instanceof Error ? why.message : String(why), "fault");
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
