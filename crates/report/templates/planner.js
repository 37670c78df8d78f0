// The lecturer's own path: tick the slides, see the minutes add up, and keep the link.

const planner = add(document.body, "dialog", { className: "planner", ariaLabel: "Plan a lecture" });

{
  const head = add(planner, "div", { className: "head" });
  const title = add(head, "div", { className: "controls" });
  add(title, "h2", { textContent: "Plan a lecture" });
  add(title, "button", { textContent: "Close", onclick: () => planner.close() });

  const sum = add(head, "div", { className: "controls" });
  const ready = add(sum, "div", { className: "switch", role: "group", ariaLabel: "Ready paths" });
  for (const name of READY_PATHS) {
    const button = add(ready, "button", { textContent: name === "full" ? "All" : `${name} min` });
    button.onclick = () => changePath({ path: name === USUAL_PATH ? null : name, deeper: null });
    watchers.push(() => (button.ariaPressed = String(ids(readyPath(name)).join() === ids(currentPath()).join())));
  }
  const total = add(sum, "output", { ariaLive: "polite" });
  add(planner, "p", {
    className: "note",
    textContent: "The minutes are estimates, and include time for the class to answer. They were not timed in a classroom.",
  });

  const actions = add(planner, "div", { className: "controls" });
  /** @type {(words: string, act: () => void) => HTMLElement} */
  const addAction = (words, act) => add(actions, "button", { textContent: words, onclick: () => (planner.close(), act()) });
  addAction("Start the slides", () => changeView({ slides: "on" }, { undoable: true, at: currentPath()[0] }));
  addAction("Presenter's window", () => openPresenter());
  addAction("Print the notes", () => printAs("notes"));
  const link = add(actions, "a", { textContent: "A link to this path, to bookmark or copy" });

  const list = add(planner, "div", { className: "ticks" });
  for (const part of [ideas[0], ...chapters]) {
    const set = add(list, "fieldset");
    add(set, "legend", { textContent: part.querySelector("h2")?.textContent ?? "Opening" });
    for (const idea of ideas.filter((it) => part.contains(it))) {
      const label = add(set, "label");
      const box = add(label, "input", { type: "checkbox", value: idea.id, autocomplete: "off" });
      add(label, "span", { textContent: titleOf(idea) });
      add(label, "small", { textContent: `${idea.dataset.minutes} min` });
      watchers.push(() => (box.checked = !idea.matches(".off-path")));
    }
  }
  list.onchange = () => {
    const ticked = all("input:checked", list).map((box) => /** @type {HTMLInputElement} */ (box).value);
    // A path needs a slide to show, so the opening takes the place of none.
    changePath({ path: ticked.length ? ticked : ideas[0].id, deeper: null });
  };

  /** @type {(slides: HTMLElement[]) => string[]} */
  const ids = (slides) => slides.map((idea) => idea.id);
  watchers.push(() => {
    const [path, minutes] = [currentPath(), minutesOf(currentPath())];
    say(total, `${path.length} slide${path.length > 1 ? "s" : ""}, about ${minutes} minute${minutes > 1 ? "s" : ""}`);
    // The link holds the path alone, with no answers given and no steps taken.
    const name = READY_PATHS.find((it) => ids(readyPath(it)).join() === ids(path).join());
    link.href = `?path=${name ?? ids(path).join()}`;
  });

  for (const parent of [...all(".opening .teach"), menu]) {
    const row = add(parent, "div", { className: "controls" });
    add(row, "button", { textContent: "Plan a lecture", onclick: () => planner.showModal() });
    addOption(row, "Go deeper in every chapter", () => chapters.every(isDeep), withDepthEverywhere);
  }
}
