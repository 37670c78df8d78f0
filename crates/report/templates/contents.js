// The bar at the top: where the reader is, and the way to anywhere else.

const bar = document.querySelector(".bar");
const contents = bar.querySelector(".contents");
const here = add(bar, "span", { className: "here" });
const folds = all(".appendix details[id]");

const kinds = [...new Set(all(".appendix [data-switches='Kind of number'] [data-view]").map((panel) => panel.dataset.view))];
watchers.push(addSwitch(bar, "Kind of number", "number", kinds, kinds[0]));

const menu = contents.querySelector(".menu");
addOption(menu, "Show every answer", showsAnswers, (on) => ({ answers: on ? "all" : null }));

addEventListener("click", ({ target }) => {
  if (!contents.contains(target) || target.closest("a, button")) contents.open = false;
});
contents.onkeydown = (event) => {
  if (event.key !== "Escape" || !contents.open) return;
  event.stopPropagation();
  contents.open = false;
  contents.querySelector("summary").focus();
};

watchers.push(() => {
  const part = place()?.closest(".part, main > section") ?? ideas[0];
  for (const link of all("a", contents)) {
    const isHere = link.hash === `#${part.id}`;
    link.ariaCurrent = isHere ? "location" : null;
    if (isHere) say(here, part.matches(".chapter") ? part.querySelector("h2").textContent.replace(" ", ". ") : link.textContent);
  }
  const inAppendix = bar.classList.toggle("in-appendix", Boolean(part.closest(".appendix")));
  const path = currentPath();
  const passed = inAppendix ? 1 : path.indexOf(ideaAt(place())) / Math.max(1, path.length - 1);
  bar.style.setProperty("--progress", `${100 * passed}%`);
  folds.forEach((fold) => (fold.open = chosenList("open").includes(fold.id)));
});

const openFolds = () => folds.filter((fold) => fold.open).map((fold) => fold.id);
for (const fold of folds) {
  fold.querySelector("summary").onclick = (event) => {
    event.preventDefault();
    fold.open = !fold.open;
    changeView({ open: openFolds() }, { undoable: true, at: placeOnScreen() });
  };
  // A browser also opens a fold by itself, to show a word that was searched for.
  fold.ontoggle = () => changeView({ open: openFolds() });
}

// A link out of the course leaves the slides, and one into the appendix opens the fold that it leads to.
function leaveCourse(target, undoable) {
  const around = folds.filter((fold) => fold.contains(target)).map((fold) => fold.id);
  changeView({ slides: null, open: [...new Set([...chosenList("open"), ...around])] }, { undoable, at: target });
  target.scrollIntoView();
}
for (const link of all("a[href^='#']")) {
  const target = document.getElementById(link.hash.slice(1));
  // Whoever follows a link from the appendix to a slide wants what it shows, and not its question.
  const steps = link.closest(".appendix") && target?.querySelector(".question") && stepsOf.get(target);
  if (steps) {
    link.onclick = (event) => {
      event.preventDefault();
      changeView(steps.choices(steps.last()), { undoable: true, at: target });
      revealPlace();
      target.scrollIntoView();
    };
  }
  if (!target || target.closest(".chapter, .idea")) continue;
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    leaveCourse(target, true);
  };
}
addEventListener("DOMContentLoaded", () => {
  if (place()?.closest(".appendix") && !chosen("open")) leaveCourse(place(), false);
});

// The reader's place is the last heading to have passed the upper part of the screen.
function placeOnScreen() {
  const top = (element) => element.getBoundingClientRect().top;
  const passed = all(".idea, main > section, .part[open]").filter((it) => isShown(it) && top(it) < 0.3 * innerHeight);
  return passed.reduce((best, it) => (top(it) > top(best) + 1 ? it : best), ideas[0]);
}
let settling;
addEventListener("scroll", () => {
  clearTimeout(settling);
  settling = setTimeout(() => isSlides() || changeView({}, { at: placeOnScreen() }), 150);
});
// A place that is typed into the address of an open page makes an entry in the history that is not ours.
addEventListener("hashchange", () => {
  if (history.state !== "ours" && place()?.closest(".appendix")) leaveCourse(place(), false);
});
