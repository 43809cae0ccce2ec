// Controls for the fields that the program lists.

import { make } from "./dom.js";

/** @import { Field } from "./types.js" */

/**
 * Makes `parent`'s children anew only when `shape` changes, so that a control keeps the focus.
 * @param {HTMLElement} parent
 * @param {unknown} shape
 * @param {() => Node[]} children
 */
export function rebuildFor(parent, shape, children) {
  if (parent.dataset.shape === JSON.stringify(shape)) return;
  parent.dataset.shape = JSON.stringify(shape);
  parent.replaceChildren(...children());
}

/**
 * @param {Field} field
 * @param {(value: Field["value"]) => void} set
 * @returns {HTMLElement}
 */
function control(field, set) {
  if (field.control === "choice") {
    const choice = make("select", {}, ...field.options.map((it) => new Option(it)));
    choice.onchange = () => set(choice.value);
    return choice;
  }
  const type = { flag: "checkbox", slider: "range", text: "text", number: "number" }[field.control];
  const box = make("input", { type, step: "any" });
  if (field.control === "slider") [box.min, box.max, box.step] = field.range.map(String);
  if (field.control === "number") box.placeholder = "usual";
  // A slider counts as it moves, and the others when they are left.
  box.addEventListener(type === "range" ? "input" : "change", () =>
    set(type === "checkbox" ? box.checked : type === "text" ? box.value : box.valueAsNumber),
  );
  return box;
}

/**
 * @param {Element} parent
 * @param {Field[]} fields
 * @param {(key: string, value: Field["value"]) => void} set
 */
export function showFields(parent, fields, set) {
  if (!(parent instanceof HTMLElement)) return;
  const shape = fields.map((field) => [field.key, field.control]);
  rebuildFor(parent, shape, () =>
    fields.map((field) => {
      const value =
        field.control === "slider"
          ? [make("span", { className: "value", ariaHidden: "true" })]
          : [];
      const made = control(field, (to) => set(field.key, to));
      return make("label", { className: "field" }, field.label, ...value, made);
    }),
  );
  for (const [at, field] of fields.entries()) {
    const [label, { value }] = [parent.children[at], field];
    const box = /** @type {HTMLInputElement} */ (label.lastElementChild);
    label.querySelector(".value")?.replaceChildren(String(Math.round(Number(value) * 100) / 100));
    const text = String(value ?? (field.control === "choice" ? field.options[0] : ""));
    if (field.control === "flag") box.checked = value === true;
    else showValue(box, text);
  }
}

/**
 * What is being typed stays, unless the value itself has changed.
 * @param {HTMLInputElement} box
 * @param {string} text
 */
export function showValue(box, text) {
  if (box.dataset.shown !== text || box !== document.activeElement) box.value = text;
  box.dataset.shown = text;
}
