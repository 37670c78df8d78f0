// The same ideas as slides, moved by the keys that a clicker sends.

const remote = add(bar, "div", { className: "remote" });
add(remote, "button", { textContent: "←", ariaLabel: "Back one step", onclick: () => advance(-1) });
const counter = add(remote, "output");
add(remote, "button", { textContent: "→", ariaLabel: "On one step", onclick: () => advance(1) });
const toggle = add(bar, "button", { onclick: toggleSlides });
add(menu, "p", {
  className: "note",
  textContent: "Slides: S starts them, ← and → take a step, ↑ and ↓ skip, A to C answer, F fills the screen.",
});

function toggleSlides() {
  const entering = !chosen("slides");
  const idea = ideaAt(entering ? placeOnScreen() : place());
  changeView({ slides: entering ? "on" : null }, { undoable: true, at: idea });
  if (!entering) idea.scrollIntoView();
  // Or else the space bar would press the button again.
  if (entering) toggle.blur();
}

function turn(by) {
  const path = ideas.filter(isOnPath);
  changeView({}, { at: path[Math.max(0, Math.min(path.length - 1, path.indexOf(ideaAt(place())) + by))] });
}

// Takes a step within the slide, or turns it if there is none left.
function advance(by) {
  if (!advancers.get(ideaAt(place()))?.(by)) turn(by);
}

watchers.push(() => {
  const on = Boolean(chosen("slides"));
  const current = ideaAt(place());
  document.documentElement.classList.toggle("slides", on);
  ideas.forEach((idea) => idea.classList.toggle("current", idea === current));
  const path = ideas.filter(isOnPath);
  counter.textContent = `${path.indexOf(current) + 1} / ${path.length}`;
  toggle.textContent = on ? "Leave slides" : "Slides";
});

const choose = (index) => all(".current .question summary")[index]?.click();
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
  a: () => choose(0),
  b: () => choose(1),
  c: () => choose(2),
  f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
};

// This listens first, so that a chart which was clicked does not keep the arrows for itself.
addEventListener(
  "keydown",
  (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || contents.open) return;
    if (event.key === " " && event.target.matches(":is(button, summary, input):focus-visible")) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const act = key === "s" ? toggleSlides : chosen("slides") && SLIDE_KEYS[key];
    if (!act) return;
    event.preventDefault();
    act();
  },
  { capture: true },
);
