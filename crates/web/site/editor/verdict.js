// The verdict on the open level, its findings, their replays and the repair.
//
// One Worker gives the bare verdict at once after each change. Another makes the whole check when
// the level has been left alone for a moment.

import { button, card, download, element, input, make, refuse, tell } from "./dom.js";
import { startTrial } from "./map.js";
import { Searcher } from "./searcher.js";

/** @import { Program } from "./searcher.js" */
/** @import { Session } from "./session.js" */
/** @import { Answer, Said } from "./types.js" */

/** A verdict that takes longer is left to the whole check. */
const QUICK_SECONDS = 0.15;
const PAUSE_MILLISECONDS = 250;
const LOOKING = "Looking…";

/**
 * @param {unknown} why
 * @returns {string} The verdict on a level whose search failed.
 */
export function undecided(why) {
  return `Undecided: ${why instanceof Error ? why.message : why}`;
}

export class Verdict {
  #session;
  #quick;
  #whole;
  /** For what a button asks. */
  #helper;
  #pause = 0;
  /** @type {Answer | undefined} The whole check's, about the level as it is now. */
  #answer;

  /**
   * @param {Session} session
   * @param {Program} program
   */
  constructor(session, program) {
    this.#session = session;
    this.#quick = new Searcher(program);
    this.#whole = new Searcher(program);
    this.#helper = new Searcher(program);
    for (const kind of ["open", "edit"]) session.addEventListener(kind, () => this.#begin());
    for (const id of ["seconds", "megabytes"])
      input(id).addEventListener("change", () => this.#begin());
    button("repair").onclick = () => this.#repair().catch(refuse);
    button("download-report").onclick = () =>
      download("report.json", JSON.stringify(this.#answer?.report));
  }

  #begin() {
    if (this.#helper.isBusy) {
      this.#helper.stop();
      tell("The search was stopped, as the level has changed.", "doubt");
    }
    this.#answer = undefined;
    this.#say("checking", "Checking…", "");
    this.#list(undefined);
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.#checkWhole(), PAUSE_MILLISECONDS);
    if (!this.#quick.isBusy) this.#checkQuickly();
  }

  async #checkQuickly() {
    const { text } = this.#session;
    const limits = JSON.stringify({
      ...JSON.parse(this.#session.limits()),
      seconds: QUICK_SECONDS,
    });
    // If it fails, the whole check will too, and says so.
    const found = await this.#quick
      .run({ job: "check", text, limits, quick: true })
      .catch(() => {});
    const answer = /** @type {Answer | undefined} */ (found);
    if (text !== this.#session.text) this.#checkQuickly();
    else if (
      answer &&
      answer.verdict !== "undecided" &&
      element("verdict").dataset.state === "checking"
    ) {
      this.#show(answer, "quick");
    }
  }

  async #checkWhole() {
    const { text } = this.#session;
    try {
      const answer = await this.#whole.run({
        job: "check",
        text,
        limits: this.#session.limits(),
        quick: false,
      });
      if (text !== this.#session.text) return;
      this.#answer = /** @type {Answer} */ (answer);
      this.#show(this.#answer, "done");
    } catch (why) {
      if (text !== this.#session.text) return;
      // What the quick search proved still stands.
      const verdict = element("verdict");
      const proved = verdict.dataset.state === "quick" && verdict.dataset.sentence;
      this.#say(
        "done",
        proved ? `${proved}. The rest is ${undecided(why).toLowerCase()}` : undecided(why),
        "doubt",
      );
      if (!proved || element("findings").textContent === LOOKING)
        element("findings").replaceChildren(card("doubt", "The checks did not finish."));
    }
  }

  /**
   * @param {"checking" | "quick" | "done"} state
   * @param {string} sentence
   * @param {string} tone
   */
  #say(state, sentence, tone) {
    const [verdict, ...rest] = sentence.split(": ");
    const more = state === "quick" ? ". Checking the rest…" : "";
    const words = rest.map((part) => `: ${part}`).join("") + more;
    element("verdict").replaceChildren(make("strong", {}, verdict), words);
    Object.assign(element("verdict").dataset, { state, tone, sentence });
    // A screen reader waits for the last word.
    element("verdict").ariaBusy = String(state !== "done");
  }

  /**
   * @param {Answer} answer
   * @param {"quick" | "done"} state
   */
  #show(answer, state) {
    // It is not called good until it is known to have no trap.
    this.#say(
      state,
      answer.sentence,
      state === "quick" && answer.tone === "good" ? "" : answer.tone,
    );
    this.#list(answer);
    this.#session.do("show", { evidence: answer.evidence });
  }

  /** @param {Answer | undefined} answer */
  #list(answer) {
    const cards = [
      ...(answer?.findings ?? []).map((finding) => this.#card(finding, answer?.evidence)),
      ...(answer?.assumes ?? []).map((assumed) => card("doubt", `Assumes: ${assumed}`)),
    ];
    const none = this.#answer
      ? card("good", "Nothing is wrong that the checks can find.")
      : card("", LOOKING);
    element("findings").replaceChildren(...(cards.length > 0 ? cards : [none]));
    button("repair").disabled = !answer?.can_repair;
    button("download-report").disabled = !this.#answer;
    button("watch").disabled = !answer?.run;
    button("watch").onclick = () => startTrial(() => this.#session.editor.watch(answer?.run));
  }

  /**
   * @param {Said} finding
   * @param {unknown} evidence
   * @returns {HTMLLIElement}
   */
  #card(finding, evidence) {
    const { cell, watch } = finding;
    const visit = () => cell && this.#session.do("visit", { column: cell[0], row: cell[1] });
    const replay = async () => {
      visit();
      let text = typeof watch === "object" ? watch?.replay : undefined;
      if (watch === "approach" && cell) {
        const job = { text: this.#session.text, cell, evidence: JSON.stringify(evidence) };
        tell("Looking for a run to there…", "");
        text = String(await this.#helper.run({ job: "approach", ...job }));
        element("message").replaceChildren();
      }
      startTrial(() => this.#session.editor.watch(text));
    };
    const buttons = [
      ...(watch
        ? [make("button", { type: "button", onclick: () => replay().catch(refuse) }, "Watch")]
        : []),
      ...(cell ? [make("button", { type: "button", onclick: visit }, "Show on the map")] : []),
    ];
    const [name, help] = [
      make("strong", {}, `${finding.code}: `),
      make("small", {}, finding.help ?? ""),
    ];
    return card(
      finding.severity,
      name,
      finding.message,
      help,
      make("div", { className: "row" }, ...buttons),
    );
  }

  async #repair() {
    tell("Looking for the smallest repair…", "");
    const found = await this.#helper.run({
      job: "repair",
      text: this.#session.text,
      limits: this.#session.limits(),
    });
    const { text, sentence } = /** @type {{ text: string, sentence: string }} */ (found);
    this.#session.do("replace", { text });
    tell(`${sentence} Undo takes it back.`);
  }
}
