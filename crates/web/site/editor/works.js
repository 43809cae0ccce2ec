// The user's levels and projects. Each change is saved at once, and opening anything adds to the
// list, so nothing is ever replaced.

import { button, download, element, forgetGoodNews, refuse, select, tell } from "./dom.js";
import { fromLink, starter, toLink } from "./program.js";
import { newId, Shelf } from "./shelf.js";

/** @import { Session } from "./session.js" */
/** @import { Files, Work } from "./types.js" */

const LINK = "#level=";

export class Works {
  #session;
  #shelf = new Shelf();
  /** @type {Work[]} */
  #all = [];
  /** @type {(Work & { kind: "level" }) | undefined} */
  #level;
  /** @type {Set<Work>} */
  #unsaved = new Set();
  #hasWarned = false;
  /** @type {(project: Work & { kind: "project" }) => void} */
  showProject = () => {};

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.addEventListener("edit", () => {
      const name = this.#level?.source ?? session.editor.name();
      if (this.#level) this.save(Object.assign(this.#level, { text: session.text, name }));
    });
    select("works").onchange = () =>
      this.#attempt(() => this.#show(this.#all[select("works").selectedIndex]));
    button("new").onclick = () => this.addLevel(starter(true));
    button("download").onclick = () => {
      const stem = this.#level?.source?.replace(/^.*\/|\.map$/g, "") ?? session.editor.fileName();
      download(`${stem}.map`, session.text);
    };
    button("link").onclick = () => this.#copyLink().catch(refuse);
    button("delete").onclick = () => this.#level && this.remove(this.#level);
    addEventListener("hashchange", () => this.#followLink());
    addEventListener("beforeunload", (event) => this.#unsaved.size > 0 && event.preventDefault());
  }

  /** Opens the level of the page's link, or else the last one, or else the first example. */
  async start() {
    this.#all = await this.#shelf.all().catch(() => this.#warn() ?? []);
    this.#all.sort((a, b) => b.saved - a.saved);
    const [project, level] = ["project", "level"].map((kind) =>
      this.#all.find((work) => work.kind === kind),
    );
    if (project && project.saved > (level?.saved ?? 0) - 60_000) this.#show(project);
    this.#followLink();
    if (level && !this.#level) this.#attempt(() => this.#show(level));
    if (!this.#level) this.addLevel(starter(false));
  }

  /**
   * Throws if the text is no level.
   * @param {string} text
   * @param {string} [source] The file that it came from, whose name it keeps.
   */
  addLevel(text, source) {
    this.#session.open(text);
    forgetGoodNews();
    const { text: kept, editor } = this.#session;
    const same = this.#all.find((work) => work.kind === "level" && work.text === kept);
    this.#level =
      same?.kind === "level"
        ? same
        : { ...blank(source ?? editor.name()), kind: "level", text: kept, source };
    this.save(this.#level, !same);
  }

  /**
   * @param {string} name
   * @param {Files} files
   * @returns {Work & { kind: "project" }} The one that has just these files, or else a new one,
   * which is listed once it is saved.
   */
  projectOf(name, files) {
    const same = this.#all.find(
      (work) => work.kind === "project" && work.name === name && areAlike(work.files, files),
    );
    if (same?.kind !== "project") return { ...blank(name), kind: "project", files };
    this.save(same, false);
    return same;
  }

  /**
   * @param {Work} work
   * @param {boolean} [hasChanged]
   */
  save(work, hasChanged = true) {
    work.saved = Date.now();
    const saved = work.saved;
    this.#all = [work, ...this.#all.filter((other) => other !== work)];
    this.#list();
    this.#unsaved.add(work);
    element("works").ariaBusy = "true";
    this.#shelf.put(work, hasChanged).then(
      () => {
        if (work.saved === saved) this.#unsaved.delete(work);
        element("works").ariaBusy = String(this.#unsaved.size > 0);
      },
      () => this.#warn(),
    );
  }

  /**
   * @param {Work} work
   * @returns {boolean} Whether the user went on with it.
   */
  remove(work) {
    if (!confirm(`Delete "${work.name}" from this browser? That cannot be undone.`)) return false;
    this.#all = this.#all.filter((other) => other !== work);
    this.#unsaved.delete(work);
    this.#shelf.remove(work).catch(() => this.#warn());
    const next = this.#all.find((other) => other.kind === "level");
    if (work === this.#level) this.addLevel(next?.kind === "level" ? next.text : starter(true));
    this.#list();
    return true;
  }

  /** @param {Work} work */
  #show(work) {
    if (work.kind === "project") this.showProject(work);
    else this.addLevel(work.text);
  }

  #list() {
    const time = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });
    const options = this.#all.map((work) => {
      const name = `${work.kind === "project" ? "Project: " : ""}${work.name.slice(0, 60)}`;
      return work === this.#level
        ? new Option(name, "", true, true)
        : new Option(`${name} (${time.format(work.saved)})`);
    });
    select("works").replaceChildren(...options);
  }

  /** @returns {undefined} */
  #warn() {
    if (!this.#hasWarned)
      tell(
        "This browser's storage is refused or full. Download your work before you leave.",
        "doubt",
      );
    this.#hasWarned = true;
  }

  /** @param {() => void} action */
  #attempt(action) {
    try {
      action();
    } catch (why) {
      refuse(why);
    }
    this.#list();
  }

  #followLink() {
    if (!location.hash.startsWith(LINK)) return;
    const link = location.hash.slice(LINK.length);
    // A reload must bring back the work on it, and not the link again.
    history.replaceState(null, "", location.pathname + location.search);
    this.#attempt(() => this.addLevel(fromLink(link)));
  }

  async #copyLink() {
    const link = new URL(LINK + toLink(this.#session.text), location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      tell("The link is copied. It holds the whole level.");
    } catch {
      prompt("Copy this link. It holds the whole level.", link);
    }
  }
}

/**
 * @param {string} name
 * @returns {{ id: string, name: string, saved: number, revision: string }}
 */
function blank(name) {
  return { id: newId(), name, saved: 0, revision: "" };
}

/**
 * @param {Files} some
 * @param {Files} others
 * @returns {boolean}
 */
function areAlike(some, others) {
  return (
    some.size === others.size &&
    [...some].every(([path, bytes]) => others.has(path) && !indexedDB.cmp(bytes, others.get(path)))
  );
}
