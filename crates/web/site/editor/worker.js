// A Worker. Its first message has the program, and each later one is a job.

import * as program from "./program.js";

/** @import { Ending, Job } from "./types.js" */

/**
 * @param {Job} job
 * @returns {string} JSON
 */
function perform(job) {
  switch (job.job) {
    case "check":
      return program.check(job.text, job.limits, job.quick);
    case "repair":
      return program.repair(job.text, job.limits);
    case "approach":
      return program.approach(job.text, ...job.cell, job.evidence);
    case "survey": {
      const dropped = new program.Dropped();
      for (const [path, bytes] of job.files) dropped.add(path, bytes);
      dropped.survey(job.limits, job.first, job.tooLarge);
      return "null";
    }
  }
}

/** @param {MessageEvent<Job | { module: WebAssembly.Module, glyphs: Uint8Array }>} event */
self.onmessage = ({ data }) => {
  /** @type {(ending: Ending) => void} */
  const end = (ending) => postMessage(ending);
  try {
    if ("job" in data) return end({ result: perform(data) });
    program.initSync({ module: data.module });
    program.prepare(data.glyphs);
  } catch (why) {
    // The program traps when the browser gives it no more memory.
    end(typeof why === "string" ? { refusal: why } : { crash: String(why) });
  }
};
