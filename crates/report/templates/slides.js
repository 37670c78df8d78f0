// The same ideas as slides, moved by the keys that a clicker sends.

const remote = add(bar, "div", { className: "remote" });
add(remote, "button", { textContent: "←", ariaLabel: "Back one step", onclick: () => advance(-1) });
const counter = add(remote, "output");
add(remote, "button", { textContent: "→", ariaLabel: "On one step", onclick: () => advance(1) });
add(remote, "button", { className: "to-notes", textContent: "Notes", onclick: () => openPresenter() });
const toggle = add(bar, "button", { onclick: toggleSlides });
add(menu, "p", {
  className: "note",
  textContent:
    "Slides: S starts them, ← and → take a step, ↑ and ↓ skip to another slide, 1 to 3 answer A to C, " +
    "B blanks the screen, F fills it, and N opens the speaker's notes.",
});

// Where the reader was when the slides began. They go back there, unless they have turned to another slide.
let departure = null;

function toggleSlides() {
  if (!isSlides()) {
    const from = placeOnScreen();
    departure = { from, top: from.getBoundingClientRect().top, idea: ideaAt(from) };
    return changeView({ slides: "on" }, { undoable: true, at: departure.idea });
  }
  const idea = ideaAt(place());
  const back = departure?.idea === idea ? departure : null;
  changeView({ slides: null }, { undoable: true, at: back?.from ?? idea });
  if (back) scrollBy(0, back.from.getBoundingClientRect().top - back.top);
  else idea.scrollIntoView();
}

function turn(by) {
  const path = currentPath();
  const to = path[Math.max(0, Math.min(path.length - 1, path.indexOf(ideaAt(place())) + by))];
  changeView({}, { undoable: true, at: to });
}

// Takes a step within the slide, or else goes to the first step of the next or the last step of the
// one before. So a step back always undoes a step forwards.
function advance(by) {
  const [path, idea] = [currentPath(), ideaAt(place())];
  const steps = stepsOf.get(idea);
  const step = steps?.now() + by;
  if (step >= 0 && step <= steps.last()) return changeView(steps.choices(step), { undoable: true });
  const next = path[path.indexOf(idea) + by];
  const nextSteps = stepsOf.get(next);
  if (next) changeView(nextSteps?.choices(by > 0 ? 0 : nextSteps.last()) ?? {}, { undoable: true, at: next });
}

const screenClasses = document.documentElement.classList;
watchers.push(() => {
  const [path, current] = [currentPath(), ideaAt(place())];
  screenClasses.toggle("slides", isSlides());
  screenClasses.remove("blank");
  ideas.forEach((idea) => idea.classList.toggle("current", idea === current));
  say(counter, `${path.indexOf(current) + 1} / ${path.length}`);
  say(toggle, isSlides() ? "Leave slides" : "Slides");
});

const choose = (index) => all(".current .question summary")[index]?.click();
const blank = () => screenClasses.add("blank");
const SLIDE_KEYS = {
  ArrowRight: () => advance(1),
  PageDown: () => advance(1),
  " ": () => advance(1),
  ArrowLeft: () => advance(-1),
  PageUp: () => advance(-1),
  ArrowDown: () => turn(1),
  ArrowUp: () => turn(-1),
  Home: () => turn(-Infinity),
  End: () => turn(Infinity),
  Escape: toggleSlides,
  1: () => choose(0),
  2: () => choose(1),
  3: () => choose(2),
  // A clicker's button for a blank screen sends one of these two.
  b: blank,
  ".": blank,
  n: () => openPresenter(),
  f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
};

// The keys that a control needs for itself while it has the focus.
function isForControl({ key, target }) {
  if (key === "Escape") return contents.open || planner.open;
  if (key === " ") return target.matches("button, summary, input:not([type=range]), select");
  if (target.matches("select")) return !/^(Page|ArrowLeft|ArrowRight)/.test(key);
  return target.matches("textarea, input:not([type=checkbox], [type=range])");
}

function onSlideKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || isForControl(event)) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const act = key === "s" ? toggleSlides : isSlides() && SLIDE_KEYS[key];
  if (!act) return;
  event.preventDefault();
  contents.open = false;
  planner.close();
  if (screenClasses.contains("blank")) screenClasses.remove("blank");
  else act();
}
// This listens first, so that a chart which was clicked does not keep the arrows for itself.
addEventListener("keydown", onSlideKey, { capture: true });

// A control that was clicked gives up the focus, or else the space bar would press it again.
addEventListener("click", ({ detail, target }) => {
  if (!detail || !isSlides() || target.closest("select")) return;
  screenClasses.remove("blank");
  setTimeout(() => document.activeElement.blur());
});
