// The speaker's notes, in a window of their own.

/**
 * Adds the notes of a slide on the path: when it comes, what to ask, and the right and the usual wrong answer.
 * @param {Element} parent
 * @param {HTMLElement} idea
 */
function addNotes(parent, idea) {
  const path = currentPath();
  const index = path.indexOf(idea);
  const card = add(parent, "section", { className: "card" });
  add(card, "h2", { textContent: `${index + 1}. ${titleOf(idea)}` });
  const start = minutesOf(path.slice(0, index));
  add(card, "p", {
    className: "note",
    textContent: `About ${idea.dataset.minutes} min (an estimate), from minute ${start} of ${minutesOf(path)}.`,
  });
  const notes = add(card, "dl");
  notes.append(...all(".notes > *", idea).map((part) => part.cloneNode(true)));
  const right = all(".question details", idea).findIndex((choice) => "right" in choice.dataset);
  if (right < 0) return;
  add(notes, "dt", { textContent: "Right choice" });
  add(notes, "dd", { textContent: `${"ABCD"[right]}: ${all(".question summary", idea)[right].textContent}` });
}

/** @type {null | { window: Window, show: () => void }} */
let presenter = null;

/** Opens the presenter's window, which follows the slides and passes its keys on to them. */
function openPresenter() {
  if (!isSlides()) toggleSlides();
  if (presenter && !presenter.window.closed) return presenter.window.focus();
  const popup = open("", "_blank", "popup,width=720,height=620");
  if (!popup) return alert("The browser blocked the presenter's window. Allow pop-ups for this page, and try again.");

  popup.document.write("<!DOCTYPE html><html lang='en' class='presenter'><title>Speaker notes</title><body></body></html>");
  popup.document.close();
  popup.document.head.append(...all("style").map((style) => style.cloneNode(true)));
  popup.addEventListener("keydown", onSlideKey);

  const main = add(popup.document.body, "main");
  const controls = add(main, "div", { className: "controls" });
  add(controls, "button", { textContent: "←", ariaLabel: "Back one step", onclick: () => advance(-1) });
  add(controls, "button", { textContent: "→", ariaLabel: "On one step", onclick: () => advance(1) });
  const clock = add(controls, "span", { role: "timer" });
  let started = Date.now();
  const tick = () => {
    const seconds = Math.floor((Date.now() - started) / 1000);
    say(clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} so far`);
  };
  add(controls, "button", { textContent: "Restart the clock", onclick: () => ((started = Date.now()), tick()) });
  popup.setInterval(tick, 1000);
  tick();

  const notes = add(main, "div");
  const show = () => {
    const [path, idea] = [currentPath(), ideaAt(place())];
    const next = path[path.indexOf(idea) + 1];
    notes.replaceChildren();
    addNotes(notes, idea);
    add(notes, "p", { textContent: idea.querySelector(".frame-caption")?.textContent ?? "" });
    add(notes, "p", { className: "note", textContent: next ? `Next: ${titleOf(next)}` : "This is the last slide." });
  };
  presenter = { window: popup, show };
  show();
}

watchers.push(() => presenter && !presenter.window.closed && presenter.show());
addEventListener("pagehide", () => presenter?.window.close());
