// "Your turn": joins the menu, the editor, the form and the judge.

import { Drafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { FindingView } from "./finding.js";
import { Prediction } from "./prediction.js";
import { pythonFiles } from "./python.js";

/** @type {Record<string, string>} */
const EXTENSIONS = { python: "py", javascript: "js" };

export class TurnPart {
  #judge = new Judge();
  #drafts = new Drafts();
  #prediction = new Prediction();
  editor = new Editor();
  /** @type {HTMLFormElement} */
  #form = byId("turn-form");
  #race;
  #tick;
  /**
   * The check in progress, if any.
   * @type {AbortController | null}
   */
  #current = null;
  /** The submission that the finding is of. */
  #checked = "";

  /**
   * @param {RacePart} race
   * @param {number} tick The seconds in the smallest step of the clock.
   */
  constructor(race, tick) {
    this.#race = race;
    this.#tick = tick;
    race.onStart = () => this.#stop();
    this.#drafts.onChoose = () => this.#showChosen();
    this.#drafts.onChange = () => this.editor.replace(this.#drafts.load());
    this.editor.onSubmit = () => this.#form.requestSubmit();
    this.editor.onEdit = () => {
      this.#drafts.save(this.editor.code);
      this.editor.mark();
      this.#refresh();
    };
    this.#form.onchange = ({ target }) => {
      if (target === byId("drafts")) return;
      this.#drafts.settings = this.#settings();
      this.#refresh();
    };
    this.#form.onsubmit = (event) => (event.preventDefault(), this.#check());
    this.#wireButtons();
    this.#drafts.choose();
  }

  /**
   * Shows the program in a link. It does not run it.
   * @param {URLSearchParams} link
   */
  open(link) {
    // Left in the address, the link would be opened again by a reload.
    history.replaceState(null, "", "#your-turn");
    const { code, ...settings } = Object.fromEntries(link);
    if (code !== undefined) this.#drafts.receive(code, settings);
  }

  #wireButtons() {
    byId("turn-stop").onclick = () => this.#stop();
    byId("turn-undo").onclick = () => this.editor.undo();
    byId("turn-save").onclick = () => save(this.#submission().file, this.editor.code, "text/plain");
    byId("turn-copy").onclick = () => this.#keepCopy();
    byId("turn-reset").onclick = () => {
      const { code } = this.#drafts.chosen;
      if (this.editor.code === code) return;
      const keep = this.editor.code;
      this.editor.replace(code);
      this.#keepCopy(keep);
    };
    byId("turn-share").onclick = () => {
      const given = Object.entries(this.#settings()).filter(([, value]) => value);
      const value = linkTo("your-turn", { ...Object.fromEntries(given), code: this.editor.code });
      add(emptied("turn-news"), "input", { value, readOnly: true, ariaLabel: "A link to this program" }).select();
    };
    // Each stands for a command in the lab's text.
    for (const button of all("[data-program]")) {
      button.onclick = () => {
        this.#drafts.choose(button.dataset.program);
        this.#drafts.settings = JSON.parse(button.dataset.settings ?? "{}");
        this.#showChosen();
        this.#form.scrollIntoView();
        byId("drafts").focus();
      };
    }
  }

  #keepCopy(code = this.editor.code) {
    byId("turn-news").textContent = `Your program is kept in the menu, as “${this.#drafts.keepCopy(code)}”.`;
  }

  #showChosen() {
    this.#stop();
    new FindingView().status("");
    this.editor.open(this.#drafts.load());
    this.#prediction.open(this.#drafts.chosen);
    byId("from-link").hidden = !this.#drafts.isFromLink;

    const settings = this.#drafts.settings;
    for (const field of this.#form.querySelectorAll("input[name], select[name]")) {
      if (field instanceof HTMLInputElement) field.value = settings[field.name] ?? field.defaultValue;
      if (!(field instanceof HTMLSelectElement)) continue;
      const options = [...field.options];
      const wanted = options.find(({ value }) => value === settings[field.name]);
      field.selectedIndex = (wanted ?? options.find((option) => option.defaultSelected))?.index ?? 0;
    }
    this.#refresh();
  }

  /** @returns {Settings} */
  #settings() {
    return Object.fromEntries([...new FormData(this.#form)].map(([name, value]) => [name, String(value)]));
  }

  #submission() {
    const { language, time_limit, ...settings } = this.#settings();
    const file = `${this.#drafts.chosen.file}.${EXTENSIONS[language]}`;
    return { ...settings, file, code: this.editor.code, time_limit: +time_limit, tick: this.#tick };
  }

  /** Brings all that depends on the program or its settings up to date. */
  #refresh() {
    const { language, require_n, require_growth, time_limit } = this.#settings();
    this.editor.setLanguage(language);
    emptied("turn-news");
    const musts = [require_n && `be right up to n = ${require_n}`, require_growth && `grow as ${require_growth} or slower`];
    byId("requirement").hidden = !require_n && !require_growth;
    byId("requirement").textContent = `To pass, it must ${musts.filter(Boolean).join(" and ")}. Each run has ${time_limit} s.`;

    const isStale = byId("finding").hasChildNodes() && JSON.stringify(this.#submission()) !== this.#checked;
    byId("stale").hidden = !isStale;
    byId("finding").classList.toggle("stale", isStale);
  }

  #stop() {
    if (this.#current) this.#end("Stopped.");
  }

  /** @param {string} status */
  #end(status) {
    this.#current?.abort();
    this.#current = null;
    this.#judge.stop();
    byId("turn-stop").toggleAttribute("disabled", true);
    byId("turn-progress").hidden = true;
    byId("turn-status").textContent = status;
  }

  async #check() {
    if (this.#prediction.demand()) return;
    this.#stop();
    this.#race.stop();
    const { signal } = (this.#current = new AbortController());
    const [view, submission] = [new FindingView(), this.#submission()];
    this.#checked = JSON.stringify(submission);
    this.#refresh();
    this.editor.mark();
    byId("turn-stop").removeAttribute("disabled");
    view.status("Starting…");
    byId("turn-status").scrollIntoView({ block: "nearest" });
    try {
      const fetching = (/** @type {number} */ share) => signal.aborted || view.status("Getting Python, once…", share);
      const python = this.#settings().language === "python" ? await pythonFiles(fetching, signal) : null;
      signal.throwIfAborted();
      if (python) view.status("Starting Python…");
      const finding = await this.#judge.check(submission, python, (run) => view.follow(run));
      await this.#race.enter(finding.own);
      signal.throwIfAborted();
      const line = view.show(finding);
      if (this.editor.code === submission.code) this.editor.mark(line);
    } catch (error) {
      if (signal.aborted) return;
      addText(byId("finding"), "pre", /** @type {Error} */ (error).message, "mistake");
    }
    this.#end("");
    this.#refresh();
  }
}
