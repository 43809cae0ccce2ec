// Dropped files: each level's verdict, the guesses, and the legend that settles them.

import { button, card, download, element, legendText, make, refuse, select, tell } from "./dom.js";
import { connectDrop } from "./drop.js";
import { palette, settle, withTuning } from "./program.js";
import { Crash, Searcher } from "./searcher.js";
import { undecided } from "./verdict.js";

/** @import { Program } from "./searcher.js" */
/** @import { Session } from "./session.js" */
/** @import { Answer, Guess, News, Work } from "./types.js" */
/** @import { Works } from "./works.js" */

/** @typedef {{ name: string, item: HTMLLIElement, said: HTMLElement, answer?: Answer, isChecking?: boolean }} Row */

export class Project {
  #session;
  #works;
  #searcher;
  /** @type {(Work & { kind: "project" }) | undefined} */
  #work;
  /** @type {Map<string, string>} Each legend's text, by its path. */
  #legends = new Map();
  /** @type {Row[]} */
  #rows = [];
  /** Whether the next level that can be edited is to be opened. */
  #opensNext = false;
  /** @type {{ index: number, text: string } | undefined} The last copy, as it was opened. */
  #copy;

  /**
   * @param {Session} session
   * @param {Works} works
   * @param {Program} program
   */
  constructor(session, works, program) {
    this.#session = session;
    this.#works = works;
    this.#searcher = new Searcher(program);
    works.showProject = (work) => this.#show(work, false);
    connectDrop((name, files) => this.#show(works.projectOf(name, files), true));
    const meanings = ["ignore", ...palette(), "moving-platform", "flyer", "saw", "not-modelled"];
    element("meanings").append(...meanings.map((meaning) => new Option(meaning)));
    const legends = select("legends");
    legends.onchange = () => this.#showLegend();
    legendText.onchange = () => this.#change(legends.value, () => legendText.value);
    button("share-tuning").onclick = () =>
      confirm(`Replace the tuning in ${legends.value} with that of "${session.editor.name()}"?`) &&
      this.#change(legends.value, (text) => withTuning(text, session.text));
    button("download-legend").onclick = () =>
      download(legends.value.replace(/.*\//, ""), legendText.value);
    button("remove-project").onclick = () => {
      if (!this.#work || !works.remove(this.#work)) return;
      this.#searcher.stop();
      element("project").hidden = true;
    };
  }

  /**
   * @param {Work & { kind: "project" }} work
   * @param {boolean} opensFirst
   */
  #show(work, opensFirst) {
    [this.#opensNext, this.#rows] = [opensFirst, []];
    if (work !== this.#work) this.#copy = undefined;
    this.#survey(work, []);
  }

  /**
   * One level that is too much for the browser must not hide the verdicts of the others, so after
   * a crash it goes on without that level.
   * @param {Work & { kind: "project" }} work
   * @param {string[]} tooLarge The files that crashed a Worker as it read them.
   */
  async #survey(work, tooLarge) {
    const [limits, first] = [this.#session.limits(), this.#rows.length];
    /** @type {string | undefined} */
    let file;
    element("levels").ariaBusy = "true";
    try {
      await this.#searcher.run(
        { job: "survey", files: work.files, limits, first, tooLarge },
        (news) => {
          if (news.news === "reading") file = news.path;
          else this.#hear(work, news);
        },
      );
    } catch (why) {
      const last = this.#rows.at(-1);
      if (why instanceof Crash && last?.isChecking) {
        last.isChecking = false;
        last.said.textContent = undecided(why);
        last.item.dataset.tone = "doubt";
        return void this.#survey(work, tooLarge);
      }
      if (why instanceof Crash && file && !tooLarge.includes(file)) {
        // It may have some rows already, and will now have one.
        this.#rows = [];
        return void this.#survey(work, [...tooLarge, file]);
      }
      refuse(why);
    }
    element("levels").ariaBusy = "false";
    // Its one level is open, and has a verdict of its own that follows each change.
    if (work.files.size === 1 && work.saved === 0 && this.#copy) element("project").hidden = true;
  }

  /**
   * @param {Work & { kind: "project" }} work
   * @param {Exclude<News, { news: "reading" }>} news
   */
  #hear(work, news) {
    const last = this.#rows.at(-1);
    if (news.news === "outline") {
      this.#work = work;
      this.#showOutline(news.guesses, news.legends);
      element("project-name").textContent = work.name;
      if (!last) element("levels").replaceChildren();
    } else if (news.news === "level") {
      const row = this.#addRow(news.name, "Checking…", "");
      row.isChecking = true;
      const open = () => this.#open(news.map, row);
      const edit = make(
        "button",
        { type: "button", ariaLabel: `Edit a copy of ${news.name}`, onclick: open },
        "Edit a copy",
      );
      row.item.append(make("div", { className: "row" }, edit));
      if (this.#opensNext) open();
      else if (this.#isOpen(row)) this.#refresh(news.map, row);
      this.#opensNext = false;
    } else if (news.news === "refused") {
      this.#addRow(news.name, news.why, "fault");
      if (this.#opensNext) refuse(news.why);
    } else if (last) {
      [last.answer, last.isChecking] = [news, false];
      last.item.dataset.tone = news.tone;
      if (this.#isOpen(last)) this.#session.do("guessed", { cells: news.guessed });
      const errors = news.findings.filter(
        (it) => it.severity === "error" && !news.sentence.includes(it.message),
      );
      const notes = [
        ...errors.map((it) => it.message),
        ...news.assumes.map((it) => `Assumes: ${it}`),
      ];
      last.said.replaceChildren(
        news.sentence,
        ...notes.slice(0, 8).map((note) => make("small", {}, note)),
      );
      if (notes.length > 8) last.said.append(make("small", {}, `and ${notes.length - 8} more`));
    }
    // One sound level is kept as a level, and needs no project beside it.
    if (work.saved === 0 && (this.#rows.length > 1 || last?.answer?.assumes.length))
      this.#works.save(work);
  }

  /**
   * @param {string} name
   * @param {string} words
   * @param {string} tone
   * @returns {Row}
   */
  #addRow(name, words, tone) {
    const said = make("p", {}, words);
    const row = { name, item: card(tone, make("strong", {}, name), said), said };
    element("levels").append(row.item);
    this.#rows.push(row);
    return row;
  }

  /**
   * @param {{ Ok: string } | { Err: string }} map
   * @param {Row} row
   */
  #open(map, row) {
    try {
      if ("Err" in map) throw map.Err;
      this.#works.addLevel(map.Ok, row.name);
      this.#copy = { index: this.#rows.indexOf(row), text: this.#session.text };
      this.#session.do("guessed", { cells: row.answer?.guessed ?? [] });
    } catch (why) {
      refuse(why);
    }
  }

  /**
   * @param {Row} row
   * @returns {boolean} Whether the map shows a copy of its level, with no edit.
   */
  #isOpen(row) {
    return this.#copy?.text === this.#session.text && this.#rows[this.#copy.index] === row;
  }

  /**
   * Makes the copy follow a change to the legend.
   * @param {{ Ok: string } | { Err: string }} map
   * @param {Row} row
   */
  #refresh(map, row) {
    if ("Err" in map) return refuse(`the map keeps the old reading: ${map.Err}`);
    this.#session.do("replace", { text: map.Ok });
    this.#copy = { index: this.#rows.indexOf(row), text: this.#session.text };
  }

  /**
   * @param {Guess[]} guesses
   * @param {[string, string][]} legends
   */
  #showOutline(guesses, legends) {
    Object.assign(element("project"), { hidden: false, open: true });
    element("guess-count").textContent =
      guesses.length > 0 ? "Click one to say what it means." : "No tile or object is guessed.";
    element("guesses").replaceChildren(...guesses.map((guess) => this.#guessCard(guess)));
    const chosen = select("legends").value;
    this.#legends = new Map(legends);
    select("legends").replaceChildren(
      ...legends.map(([path]) => new Option(path, path, false, path === chosen)),
    );
    this.#showLegend();
  }

  #showLegend() {
    legendText.value = this.#legends.get(select("legends").value) ?? "";
  }

  /**
   * @param {Guess} guess
   * @returns {HTMLLIElement}
   */
  #guessCard(guess) {
    const meaning = make("input", { type: "text", placeholder: guess.reading, spellcheck: false });
    meaning.setAttribute("list", "meanings");
    const label = make("label", { className: "field" }, "It means", meaning);
    const form = make("form", {}, label, make("button", { type: "submit" }, "Confirm"));
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#change(guess.legend, (text) =>
        settle(text, JSON.stringify(guess), meaning.value || guess.reading),
      );
    };
    const summary = make("summary", {}, `${guess.name} (${guess.table}): ${guess.reading}?`);
    return card(
      "doubt",
      make("details", {}, summary, make("small", {}, `Guessed for ${guess.why}`), form),
    );
  }

  /**
   * @param {string} path
   * @param {(text: string) => string} edit
   */
  #change(path, edit) {
    if (!this.#work) return;
    try {
      const text = edit(this.#legends.get(path) ?? "");
      this.#legends.set(path, text);
      this.#work.files.set(path, new TextEncoder().encode(text));
    } catch (why) {
      return refuse(why);
    }
    select("legends").value = path;
    this.#showLegend();
    this.#works.save(this.#work);
    tell(`The project's levels are checked again. Download ${path} to keep it with your project.`);
    this.#show(this.#work, false);
  }
}
