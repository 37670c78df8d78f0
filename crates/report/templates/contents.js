// The bar at the top: where the reader is, and the way to anywhere else.

const bar = document.querySelector(".bar");
const contents = bar.querySelector(".contents");
const here = add(bar, "span", { className: "here" });
const ideas = all(".idea");
const folds = all(".appendix details[id]");

const kinds = [...new Set(all(".appendix [data-switches='Kind of number'] [data-view]").map((panel) => panel.dataset.view))];
watchers.push(addSwitch(bar, "Kind of number", "number", kinds, kinds[0]));

// The course takes the short path, except in chapters where the reader has chosen to go deeper.
const chapters = all(".chapter:has(.deeper)");
const isDeep = (chapter) => chosen("path") === "full" || chosenList("deeper").includes(chapter.id);
const isOnPath = (idea) => !idea.closest(".deeper") || isDeep(idea.closest(".chapter"));
const withDepth = (chapter, on) => ({
  path: null,
  deeper: chapters.filter((it) => (it === chapter ? on : isDeep(it))).map((it) => it.id),
});

// A tick box that shows `isOn`, and sets the `choices` for its new state.
function addOption(parent, words, isOn, choices) {
  const label = add(add(parent, "div", { className: "controls lines" }), "label");
  const box = add(label, "input", { type: "checkbox", autocomplete: "off" });
  label.append(words);
  box.onchange = () => {
    changeView(choices(box.checked), { undoable: true });
    // The reader's place may just have been left out.
    if (place()?.matches(".idea")) changeView({}, { at: ideaAt(place()) });
  };
  watchers.push(() => (box.checked = Boolean(isOn())));
}
const menu = contents.querySelector(".menu");
for (const parent of [ideas[0].lastElementChild, menu]) {
  addOption(parent, "Go deeper in every chapter", () => chapters.every(isDeep), (on) => ({ path: on ? "full" : null, deeper: null }));
}
for (const chapter of chapters) {
  const offer = add(chapter, "div", { className: "offer" });
  chapter.querySelector("h2").after(offer);
  const topics = [...new Set(all("[data-topic]", chapter).map((part) => part.dataset.topic))];
  addOption(offer, `Go deeper: ${topics.join(", ")}`, () => isDeep(chapter), (on) => withDepth(chapter, on));
  watchers.push(() => chapter.classList.toggle("short", !isDeep(chapter)));
}
addOption(menu, "Show every answer", () => chosen("answers"), (on) => ({ answers: on ? "all" : null }));

addEventListener("click", ({ target }) => {
  if (!contents.contains(target) || target.closest("a")) contents.open = false;
});
contents.onkeydown = (event) => {
  if (event.key !== "Escape" || !contents.open) return;
  event.stopPropagation();
  contents.open = false;
  contents.querySelector("summary").focus();
};

watchers.push(() => {
  const part = place()?.closest(".chapter, .part, .appendix") ?? ideas[0];
  for (const link of all("a", contents)) {
    const isHere = link.hash === `#${part.id}`;
    link.ariaCurrent = isHere ? "location" : null;
    if (isHere) here.textContent = part.matches(".chapter") ? part.querySelector("h2").textContent.replace(" ", ". ") : link.textContent;
  }
  const inAppendix = bar.classList.toggle("in-appendix", Boolean(part.closest(".appendix")));
  const passed = inAppendix ? ideas.length - 1 : ideas.indexOf(ideaAt(place()));
  bar.style.setProperty("--progress", `${(100 * passed) / (ideas.length - 1)}%`);
  folds.forEach((fold) => (fold.open = chosenList("open").includes(fold.id)));
});

// The idea that holds `element`, or the first that it holds, or else the next on the reader's path.
function ideaAt(element) {
  const idea = element?.closest(".idea") ?? element?.querySelector(".idea") ?? ideas[0];
  return ideas.slice(ideas.indexOf(idea)).find(isOnPath);
}

const openFolds = () => folds.filter((fold) => fold.open).map((fold) => fold.id);
for (const fold of folds) {
  fold.querySelector("summary").onclick = (event) => {
    event.preventDefault();
    fold.open = !fold.open;
    changeView({ open: openFolds() }, { at: placeOnScreen() });
  };
  // A browser also opens a fold by itself, to show a word that was searched for.
  fold.ontoggle = () => changeView({ open: openFolds() });
}

// A link into the appendix opens the fold that it leads to. The appendix has no slides.
function goToAppendix(target, undoable) {
  const around = folds.filter((fold) => fold.contains(target)).map((fold) => fold.id);
  changeView({ slides: null, open: [...new Set([...chosenList("open"), ...around])] }, { undoable, at: target });
  target.scrollIntoView();
}
for (const link of all("a[href^='#']")) {
  const target = document.getElementById(link.hash.slice(1));
  if (!target?.closest(".appendix")) continue;
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goToAppendix(target, true);
  };
}
addEventListener("DOMContentLoaded", () => {
  if (place()?.closest(".appendix") && !chosen("open")) goToAppendix(place(), false);
  revealPlace();
});

// A link to an idea that the short path leaves out, or to a chapter of them, goes deeper there.
function revealPlace() {
  const chapter = place()?.closest(".chapter");
  if (!chapter || (place().matches(".idea") ? [place()] : all(".idea", place())).some(isOnPath)) return;
  changeView(withDepth(chapter, true));
  place().scrollIntoView();
}
addEventListener("hashchange", revealPlace);

// The reader's place is the last heading to have passed the upper part of the screen.
function placeOnScreen() {
  const top = (element) => element.getBoundingClientRect().top;
  const passed = all(".idea, .chapter, .appendix, .part[open]").filter((it) => isShown(it) && top(it) < 0.3 * innerHeight);
  return passed.reduce((best, it) => (top(it) > top(best) + 1 ? it : best), ideas[0]);
}
let settling;
addEventListener("scroll", () => {
  clearTimeout(settling);
  settling = setTimeout(() => chosen("slides") || changeView({}, { at: placeOnScreen() }), 150);
});
