// One Worker that does one job at a time. A search cannot be paused, so it is stopped by ending
// its Worker, which also gives its memory back.

/** @import { Ending, Job, News } from "./types.js" */

/** @typedef {{ module: WebAssembly.Module, glyphs: Uint8Array }} Program */

/** The Worker died at its job. */
export class Crash extends Error {
  message = "the search was stopped, most likely because the browser has no more memory for it";
}

export class Searcher {
  /** @type {Worker | undefined} */
  #worker;
  #program;
  isBusy = false;

  /** @param {Program} program */
  constructor(program) {
    this.#program = program;
  }

  /** The job that it is at never settles. */
  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.isBusy = false;
  }

  /**
   * Stops any job that it is at. It fails with a sentence, or with a `Crash`.
   * @param {Job} job
   * @param {(news: News) => void} [hear]
   * @returns {Promise<unknown>}
   */
  run(job, hear) {
    if (this.isBusy) this.stop();
    if (!this.#worker) {
      this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      this.#worker.postMessage(this.#program);
    }
    const worker = this.#worker;
    this.isBusy = true;
    worker.postMessage(job);
    return new Promise((resolve, reject) => {
      /** @param {string | Ending} message */
      const receive = (message) => {
        if (worker !== this.#worker) return;
        if (typeof message === "string") return hear?.(JSON.parse(message));
        this.isBusy = false;
        if ("result" in message) return resolve(JSON.parse(message.result));
        this.stop();
        reject("refusal" in message ? message.refusal : new Crash());
      };
      worker.onmessage = ({ data }) => receive(data);
      worker.onerror = () =>
        receive({ refusal: "the search could not be started; reload the page" });
    });
  }
}
