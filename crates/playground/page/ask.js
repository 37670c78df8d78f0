// "Ask". The answer is shown first, since its chart can take longer.

class AskPart {
  #engine = new Engine();
  #form = byId("ask-form");
  #fields = this.#form.elements;
  /** The question in progress, if any. */
  #current = null;

  constructor(algorithms) {
    for (const { name } of algorithms) this.#fields.algorithm.add(new Option(name));
    this.#fields.question.onchange = () => this.#fitFields();
    this.#fitFields();
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      history.replaceState(history.state, "", linkTo("ask", this.#settings()));
      this.answer();
    };
    byId("ask-stop").onclick = () => {
      addText(emptied(byId("answer").querySelector("dl") ? "ask-chart" : "answer"), "p", "Stopped.", "note");
      this.#end();
    };
  }

  /** Fills the form from a link, and answers it. */
  open(settings) {
    this.#form.reset();
    const unknown = [];
    for (const field of all("[name]", this.#form)) {
      const wanted = settings.get(field.name) ?? field.value;
      if (field.options && ![...field.options].some((option) => option.value === wanted)) {
        unknown.push(`${field.name} "${wanted}"`);
      } else {
        field.value = wanted;
      }
    }
    byId("ask-options").open = all("select", byId("ask-options")).some((menu) => menu.value);
    this.#fitFields();
    if (!unknown.length) return this.answer();
    this.#clear();
    addText(byId("answer"), "pre", `The link asks for what this page does not offer: ${unknown.join(", ")}.`, "mistake");
  }

  async answer() {
    this.#clear();
    const asked = (this.#current = this.#settings());
    const form = { ...asked, digits: asked.digits ? +asked.digits : null };
    byId("ask-stop").disabled = false;
    addText(byId("answer"), "p", "Working…", "note");
    try {
      this.#show(await this.#engine.request({ answer: form }), asked);
      const { drawn, absent } = await this.#engine.request({ chart: form });
      drawn ? showChart("ask-chart", drawn) : addText(byId("ask-chart"), "p", absent, "note");
    } catch (error) {
      if (asked !== this.#current) return;
      addText(emptied(byId("answer").querySelector("dl") ? "ask-chart" : "answer"), "pre", error.message, "mistake");
    }
    this.#end();
  }

  #end() {
    this.#current = null;
    if (this.#engine.isBusy) this.#engine.stop();
    byId("ask-stop").disabled = true;
  }

  #clear() {
    this.#end();
    ["answer", "answer-rest", "ask-chart"].forEach(emptied);
  }

  #fitFields() {
    const { value, example } = this.#fields.question.selectedOptions[0].dataset;
    byId("ask-value").firstChild.textContent = value;
    this.#fields.value.placeholder = example ?? "";
    byId("ask-value").hidden = this.#fields.value.disabled = !value;
    byId("ask-to").hidden = this.#fields.to.disabled = this.#fields.question.value !== "between";
  }

  /** The fields that the question uses. Options that are left alone are left out. */
  #settings() {
    const isGiven = ([name, value]) => value || name === "pool";
    return Object.fromEntries([...new FormData(this.#form)].filter(isGiven));
  }

  #show({ heading, figures, warnings, table }, asked) {
    addText(emptied("answer"), "h3", heading);
    const list = add(byId("answer"), "dl");
    for (const [name, figure] of figures) {
      addText(list, "dt", name);
      addText(list, "dd", figure);
    }
    warnings.forEach((warning) => addText(byId("answer"), "p", `Note: ${warning}.`, "note"));
    add(add(byId("answer-rest"), "p"), "a", { href: linkTo("ask", asked), textContent: "A link to this answer" });
    if (table.length) addTable(byId("answer-rest"), "Every total", table[0], table.slice(1));
  }
}
