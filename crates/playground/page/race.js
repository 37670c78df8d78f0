// "Race". One engine times the algorithms, and another fits and draws, so Stop loses nothing.

class RacePart {
  #racer = new Engine();
  #painter = new Engine();
  #form = byId("race-form");
  #times = { numbers: "float", faces: 6, series: [], own: null };
  #csv = "";
  /** The race in progress, if any. */
  #current = null;
  onStart = () => {};

  constructor(algorithms) {
    for (const { name, variant_of, is_for_floats_only, idea, colour } of algorithms) {
      const label = add(byId(variant_of ? "variants" : "algorithms"), "label", { title: idea });
      const box = add(label, "input", { type: "checkbox", name: "algorithm", value: name, checked: !variant_of });
      box.style.accentColor = colour;
      label.append(name);
      // In exact numbers such a variant is its parent.
      const fit = () => (box.disabled = is_for_floats_only && this.#form.elements.numbers.value === "exact");
      this.#form.addEventListener("change", fit);
      fit();
    }
    this.#form.onsubmit = (event) => (event.preventDefault(), this.#run());
    byId("race-stop").onclick = () => this.stop();
    byId("race-save").onclick = () => save("race.csv", this.#csv, "text/csv");
  }

  stop() {
    if (this.#current) this.#end("Stopped. The times so far are kept.");
  }

  /** Sets the reader's own line, or takes it away. */
  async enter(own) {
    this.#times.own = own;
    // Times for other faces cannot share its chart.
    if (own && own.faces !== this.#times.faces) Object.assign(this.#times, { faces: own.faces, series: [] });
    await this.#paint();
  }

  #end(status) {
    this.#current = null;
    this.#racer.stop();
    byId("race-stop").disabled = byId("race-progress").hidden = true;
    byId("race-status").textContent = status;
  }

  async #run() {
    this.stop();
    this.onStart();
    const race = (this.#current = {});
    const form = new FormData(this.#form);
    const entry = { algorithms: form.getAll("algorithm"), numbers: form.get("numbers"), faces: +form.get("faces"), seconds: +form.get("seconds") };
    byId("race-stop").disabled = byId("race-progress").hidden = false;
    byId("race-progress").value = 0;
    byId("race-status").textContent = "Starting…";
    try {
      await this.#racer.request({ start_race: entry });
      // Drawing waits for timing and timing for drawing, so that neither slows the other.
      for (let isFirst = true; race === this.#current; isFirst = false) {
        const { series, round, progress, is_over } = await this.#racer.request("continue_race");
        Object.assign(this.#times, { numbers: entry.numbers, faces: entry.faces, series });
        await this.#paint();
        if (race !== this.#current) return;
        if (isFirst) this.#form.scrollIntoView({ block: "start" });
        if (is_over) return this.#end(`Finished, after ${round} rounds.`);
        const status = round ? "Timing every size again, in rounds…" : "Doubling the dice…";
        if (byId("race-status").textContent !== status) byId("race-status").textContent = status;
        byId("race-progress").value = Math.max(progress, byId("race-progress").value);
      }
    } catch (error) {
      if (race === this.#current) this.#end(error.message);
    }
  }

  async #paint() {
    const { chart, lines, csv } = await this.#painter.request({ standings: structuredClone(this.#times) });
    this.#csv = csv;
    byId("race-save").disabled = byId("race-result").hidden = !lines.length;
    byId("race-remark").hidden = !lines.some((line) => line.differs);
    byId("race-noisy").hidden = !lines.some((line) => line.is_noisy);
    showChart("race-chart", chart);

    const name = (element, { label, colour }) => {
      addText(element, "span", label, "swatch").style.setProperty("--colour", colour);
    };
    const headings = ["algorithm", "last ratios", "measured", "theory"];
    const cells = lines.map((line) => ["", line.ratios, line.class, line.theory]);
    const body = addTable(emptied("classes"), "Growth classes", headings, cells);
    body.parentElement.tHead.rows[0].cells[0].className = "text";
    emptied("doublings");
    lines.forEach((line, index) => {
      const [title, ratios, measured] = body.rows[index].cells;
      name(title, line);
      title.className = "text";
      if (line.note) addText(title, "small", line.note);
      if (line.is_stepwise) addText(ratios, "small", "for each die");
      if (line.fit) addText(measured, "small", line.fit);
      measured.classList.toggle("differs", line.differs);
      const table = addTable(byId("doublings"), line.label, ["dice", "time", "ratio"], line.rows).parentElement;
      name(table.createCaption(), line);
    });
  }
}
