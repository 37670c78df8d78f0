// The view is the URL: the query holds every choice, and the fragment holds the reader's place.
// A control only changes the view, and then everything is shown from the view again. So a link, a
// reload and Back all restore it in the same way.

let view = new URL(location);
const watchers = [];

const chosen = (key) => view.searchParams.get(key);
const chosenList = (key) => chosen(key)?.split(",") ?? [];
const isSlides = () => chosen("slides") === "on";
// A link may name a later page of some code that has since become shorter.
const place = () => [view.hash, view.hash.replace(/-rust-\d+$/, "-rust-1")].map((hash) => document.getElementById(hash.slice(1))).find(Boolean) ?? null;
const showView = () => watchers.forEach((show) => show());

// Sets some keys, removing those that are empty, and perhaps the place. Back undoes an `undoable` change,
// which is whatever the reader does with a control or a key. Scrolling is not.
function changeView(choices, { undoable = false, at = place() } = {}) {
  for (const [key, value] of Object.entries(choices)) {
    if (String(value ?? "")) view.searchParams.set(key, value);
    else view.searchParams.delete(key);
  }
  view.hash = at?.id ?? "";
  showView();
  if (view.href !== location.href) history[undoable ? "pushState" : "replaceState"]("ours", "", view);
}

addEventListener("popstate", () => {
  view = new URL(location);
  showView();
});
