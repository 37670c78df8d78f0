// "Your turn": the form, and the judge's finding.

class TurnPart {
  #judge = new Judge();
  #drafts = new Drafts();
  #form = byId("turn-form");
  #race;
  #tick;
  /** The check in progress, if any. */
  #current = null;

  constructor(race, tick) {
    this.#tick = tick;
    this.#race = race;
    race.onStart = () => this.#stop();
    this.#drafts.onChoose = () => {
      this.#end("");
      emptied("finding");
      byId("turn-raced").hidden = true;
    };
    this.#form.onsubmit = (event) => (event.preventDefault(), this.#check());
    byId("turn-stop").onclick = () => this.#stop();
    byId("code").onkeydown = (event) => this.#press(event);
    byId("turn-share").onclick = () => {
      const value = linkTo("your-turn", { code: byId("code").value });
      emptied("turn-link").hidden = false;
      add(byId("turn-link"), "input", { value, readOnly: true, ariaLabel: "A link to this program" }).select();
    };

    // Where the sandbox has no process of its own, a full memory takes the page with it.
    addEventListener("pagehide", () => this.#stop());
    if (history.state === "checking") {
      this.#end("The last check ended this page, most likely because it ran out of memory. Your program is kept.");
    }
  }

  /** Shows the program in a link. It does not run it. */
  open(settings) {
    // Left in the address, the link would be opened again by a reload.
    history.replaceState(history.state, "", "#your-turn");
    if (settings.has("code")) this.#drafts.receive(settings.get("code"));
  }

  #press(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) return this.#form.requestSubmit();
    const { value, selectionStart } = event.target;
    const indent = value.slice(0, selectionStart).split("\n").at(-1).match(/^[ \t]*/)[0];
    // This is the only way to type into a field that keeps its undo history.
    document.execCommand("insertText", false, `\n${indent}`);
  }

  #stop() {
    if (this.#current) this.#end("Stopped.");
  }

  #end(status) {
    this.#current = null;
    this.#judge.stop();
    history.replaceState(null, "");
    byId("turn-stop").disabled = true;
    byId("turn-status").textContent = status;
  }

  async #check() {
    this.#stop();
    this.#race.stop();
    const check = (this.#current = {});
    const options = Object.fromEntries(new FormData(this.#form));
    const submission = { ...options, time_limit: +options.time_limit, tick: this.#tick, code: byId("code").value };
    history.replaceState("checking", "");
    emptied("finding");
    byId("turn-stop").disabled = false;
    byId("turn-raced").hidden = true;
    byId("turn-status").textContent = "Starting…";
    byId("turn-status").scrollIntoView({ block: "nearest" });
    try {
      const { verdict, words, own } = await this.#judge.check(submission, ({ doing, n }) => {
        byId("turn-status").textContent = `${doing} n = ${n}…`;
      });
      await this.#race.enter(own);
      if (check !== this.#current) return;
      const [first, ...rest] = words.split("\n");
      const box = add(byId("finding"), "div", { className: `verdict ${verdict}` });
      addText(box, "b", first);
      addText(box, "pre", rest.join("\n").replace(/^\n/, ""), "finding");
      byId("turn-raced").hidden = !own;
    } catch (error) {
      if (check !== this.#current) return;
      addText(byId("finding"), "pre", error.message, "mistake");
    }
    this.#end("");
  }
}
