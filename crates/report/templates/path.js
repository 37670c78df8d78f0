// Which slides are on the reader's path through the course.
//
// The key `path` names a ready path, or lists slides by their ids. The key `deeper` lists chapters,
// all of whose slides are added. A slide's data-path is the shortest ready path that has it.

const ideas = all(".idea");
const chapters = all(".chapter");
const READY_PATHS = ["20", "50", "90", "full"];
const USUAL_PATH = "50";

/** @param {string} name */
const readyPath = (name) => ideas.filter((idea) => name === "full" || Number(idea.dataset.path) <= Number(name));

/** The path that `path` alone gives. */
function basePath() {
  const listed = ideas.filter((idea) => chosenList("path").includes(idea.id));
  return listed.length ? listed : readyPath(READY_PATHS.find((name) => name === chosen("path")) ?? USUAL_PATH);
}

function currentPath() {
  const [base, deeper] = [basePath(), chosenList("deeper")];
  return ideas.filter((idea) => base.includes(idea) || deeper.includes(idea.closest(".chapter")?.id ?? ""));
}

/** @param {HTMLElement[]} slides */
const minutesOf = (slides) => slides.reduce((sum, idea) => sum + Number(idea.dataset.minutes), 0);

/** @param {HTMLElement} idea */
const titleOf = (idea) => idea.querySelector("h1, h3")?.textContent ?? "";

/**
 * The slide that holds `element`, or the first that it holds. If the path leaves that out, the nearest after it.
 * @param {Element | null} element
 */
function ideaAt(element) {
  const own = element?.closest(".idea") ?? element?.querySelector(".idea");
  const [path, from] = [currentPath(), ideas.findIndex((idea) => idea === own)];
  return path.find((idea) => ideas.indexOf(idea) >= from) ?? path[path.length - 1];
}

/**
 * Changes the path, and leaves what the reader was looking at where it was on the screen.
 * @param {Choices} choices
 */
function changePath(choices) {
  const anchor = isSlides() ? ideaAt(place()) : placeOnScreen();
  const before = anchor.getBoundingClientRect().top;
  changeView(choices, { undoable: true, at: anchor });
  if (isShown(anchor)) return scrollBy(0, anchor.getBoundingClientRect().top - before);
  changeView({}, { at: ideaAt(anchor) });
  place()?.scrollIntoView();
}

/** @param {Element} chapter */
function isDeep(chapter) {
  const path = currentPath();
  return all(".idea", chapter).every((idea) => path.includes(idea));
}

/**
 * The choices that add all of a chapter's slides to the path, or take the added ones away.
 * @param {Element} chapter
 * @param {boolean} on
 * @returns {Choices}
 */
function withDepth(chapter, on) {
  const isFull = chosen("path") === "full";
  const others = (isFull ? chapters.map((it) => it.id) : chosenList("deeper")).filter((id) => id !== chapter.id);
  return { path: isFull ? null : chosen("path"), deeper: on ? [...others, chapter.id] : others };
}

/**
 * The same for every chapter. A path that the reader chose is still there when they come back up.
 * @param {boolean} on
 * @returns {Choices}
 */
function withDepthEverywhere(on) {
  const own = chosen("path") === "full" ? null : chosen("path");
  return own ? { deeper: on ? chapters.map((it) => it.id) : null } : { path: on ? "full" : null, deeper: null };
}

/**
 * A tick box that shows `isOn`, and sets the `choices` for its new state. Returns the place for its words.
 * @param {Element} parent
 * @param {string} words
 * @param {() => boolean} isOn
 * @param {(on: boolean) => Choices} choices
 */
function addOption(parent, words, isOn, choices) {
  const label = add(add(parent, "div", { className: "controls lines" }), "label");
  const box = add(label, "input", { type: "checkbox", autocomplete: "off" });
  box.onchange = () => changePath(choices(box.checked));
  watchers.push(() => (box.checked = isOn()));
  return add(label, "span", { textContent: words });
}

for (const chapter of chapters) {
  const offer = add(chapter, "div", { className: "offer" });
  chapter.querySelector("h2")?.after(offer);
  const words = addOption(offer, "", () => isDeep(chapter), (on) => withDepth(chapter, on));
  watchers.push(() => {
    const shallow = chosen("path") === "full" ? readyPath(USUAL_PATH) : basePath();
    const more = all(".idea", chapter).filter((idea) => !shallow.includes(idea));
    offer.hidden = !more.length;
    say(words, `Go deeper: ${[...new Set(more.map((idea) => idea.dataset.topic))].join(", ")}`);
  });
}

watchers.push(() => {
  const path = currentPath();
  ideas.forEach((idea) => idea.classList.toggle("off-path", !path.includes(idea)));
  // Some words make sense only with a certain slide on the path, and others would give its answer away.
  const has = (/** @type {string | undefined} */ id) => path.some((idea) => idea.id === id);
  all("[data-with]").forEach((words) => (words.hidden = !has(words.dataset.with)));
  all("[data-without]").forEach((words) => (words.hidden = has(words.dataset.without)));
});

/** A link to a slide that the path leaves out, or to a chapter of them, goes deeper there. */
function revealPlace() {
  const [target, path] = [place(), currentPath()];
  const chapter = target?.closest(".chapter");
  if (!target || !chapter || path.some((idea) => target.contains(idea))) return;
  changeView(withDepth(chapter, true));
  target.scrollIntoView();
}
addEventListener("DOMContentLoaded", revealPlace);
addEventListener("hashchange", revealPlace);
