// The lab's programs are not measured until the reader has said what they expect.

import { read, write } from "./store.js";

export class Prediction {
  /** @type {HTMLFormElement} */
  #form = byId("predict-form");
  /** @type {Program | null} */
  #program = null;

  constructor() {
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      if (!this.#program) return;
      // The first prediction stands, even if it was made in another tab.
      const key = `prediction/${this.#program.name}`;
      write(key, read(key) ?? [...new FormData(this.#form).values()].filter(Boolean).join(". "));
      this.open(this.#program);
      byId("turn-check").focus();
    };
  }

  /** @param {Program} program */
  open(program) {
    this.#program = program;
    const made = read(`prediction/${program.name}`);
    this.#form.reset();
    this.#form.hidden = !program.predict || made !== null;
    for (const part of this.#form.querySelectorAll("fieldset")) part.hidden = part.disabled = part.name !== program.predict;
    const what = program.predict === "class" ? "its class" : "the first wrong n";
    byId("predicted").hidden = made === null;
    byId("predicted").textContent = `Your prediction of ${what}: ${made}`;
  }

  /** Asks for the prediction if it is still due, and says whether it is. */
  demand() {
    if (!this.#form.hidden) this.#form.reportValidity() && this.#form.requestSubmit();
    return !this.#form.hidden;
  }
}
