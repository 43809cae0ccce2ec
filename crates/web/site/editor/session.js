// The one open level. Its listeners hear `draw` before a frame that must be drawn, and `edit`
// whenever its text has changed.

import { input, refuse } from "./dom.js";
import { Editor } from "./program.js";

export class Session extends EventTarget {
  editor = new Editor();
  text = "";
  #isDrawDue = false;

  /**
   * Sends a command to the program, and tells the user if it is refused.
   * @param {string} name
   * @param {object} [detail]
   */
  do(name, detail = {}) {
    try {
      if (this.editor.apply(JSON.stringify({ do: name, ...detail }))) this.#announce("edit");
    } catch (why) {
      refuse(why);
    }
    this.#drawSoon();
  }

  /**
   * Throws if the text is no level, and then nothing has changed.
   * @param {string} text
   */
  open(text) {
    this.editor.open(text);
    this.#announce("open");
    this.#drawSoon();
  }

  /** @returns {string} What a search may spend, as the program takes it. */
  limits() {
    const [seconds, megabytes] = ["seconds", "megabytes"].map((id) => {
      const box = input(id);
      return Number(box.value !== "" && box.validity.valid ? box.value : box.defaultValue);
    });
    return JSON.stringify({ seconds, megabytes });
  }

  /** @param {"edit" | "open"} kind */
  #announce(kind) {
    this.text = this.editor.text();
    this.dispatchEvent(new Event(kind));
  }

  #drawSoon() {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    requestAnimationFrame(() => {
      this.#isDrawDue = false;
      this.dispatchEvent(new Event("draw"));
    });
  }
}
