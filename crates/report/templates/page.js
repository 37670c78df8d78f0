// Controls for charts and tables. A page is complete without them.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const isShown = (element) => element.getClientRects().length > 0;

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Sets an element's words if they have changed, so that a browser's translation of them stays.
function say(element, words) {
  if (element.dataset.said !== words) element.textContent = element.dataset.said = words;
}

// A browser's translation must leave code and formulas alone. In a sentence, a formula is a variable
// with all that touches it, such as Θ(n²).
function keepFromTranslation() {
  for (const part of all("code, pre, svg, .formula, .unbroken:has(var), .working td")) part.setAttribute("translate", "no");
  for (const variable of all("var")) {
    if (!variable.translate) continue;
    const formula = Object.assign(document.createElement("span"), { translate: false });
    const before = variable.previousSibling;
    variable.replaceWith(formula);
    if (before instanceof Text) formula.append(before.splitText(before.data.search(/[^ \n]*$/)));
    formula.append(variable);
    for (let next; (next = formula.nextSibling); formula.append(next)) {
      const end = next instanceof Text ? next.data.search(/[ \n]|[.,:;?]( |\n|$)/) : -1;
      if (end === 0 || !(next instanceof Text || next.matches?.("var, sup, sub"))) break;
      if (end > 0) next.splitText(end);
    }
  }
}

// A tick box for each line, which hides it in every chart of the group.
function addLineBoxes(group) {
  const boxes = add(group, "div", { className: "controls lines", role: "group", ariaLabel: "Lines to show" });
  const parts = all("svg [data-line]", group);
  for (const name of new Set(parts.map((part) => part.dataset.line))) {
    const own = parts.filter((part) => part.dataset.line === name);
    const label = add(boxes, "label");
    // Left to itself, a browser would bring back the ticks after Back, but not what they did.
    const box = add(label, "input", { type: "checkbox", value: name, checked: true, autocomplete: "off" });
    const paint = own[0].querySelector("g");
    box.style.accentColor = paint?.getAttribute("stroke") ?? paint?.getAttribute("fill");
    box.onchange = () => own.forEach((part) => part.classList.toggle("off", !box.checked));
    add(label, "span", { textContent: name, translate: false });
  }
}

// Shows the value of the point nearest the pointer, or of the one reached with the arrow keys.
function addReadout(figure) {
  const ring = add(figure, "div", { className: "ring", hidden: true });
  const readout = add(figure, "output", { className: "readout", ariaLive: "polite", translate: false });
  Object.assign(figure, { tabIndex: 0, role: "group" });
  figure.ariaLabel = `${figure.querySelector("svg").ariaLabel}. The left and right arrow keys read its points.`;
  let current = null;

  // Every line in sight, as a list of points placed relative to the figure.
  const lines = () => {
    const svg = all("svg", figure).find(isShown);
    const corner = figure.getBoundingClientRect();
    const matrix = svg.getScreenCTM();
    const [left, top, width, height] = svg.querySelector("[data-plot]").dataset.plot.split(" ").map(Number);
    // The wide drawing holds the values for both.
    const values = all(".wide .line", figure).map((group) => group.dataset.values);
    const groups = all(".line", svg).map((group, index) => [group, values[index]]);
    return groups.filter(([group, values]) => values && !group.matches(".off")).map(([group, values], line) => {
      const foot = group.matches(".bars") ? group.getBoundingClientRect().bottom - corner.y : null;
      return values.split(";").map((value, index) => {
        const [x, y, across, up] = value.split("|");
        const at = new DOMPoint(left + (x * width) / 1000, top + (y * height) / 1000).matrixTransform(matrix);
        const text = `${group.dataset.line}\n${figure.dataset.x} = ${across}: ${up}`.trim();
        return { line, index, text, foot, x: at.x - corner.x, y: at.y - corner.y };
      });
    });
  };
  const nearest = (points, distance) =>
    points.reduce((best, point) => (distance(point) < distance(best) ? point : best), points[0]);
  const show = (point) => {
    current = point;
    ring.hidden = !point;
    readout.textContent = point?.text ?? "";
    if (!point) return;
    ring.style.cssText = `left: ${point.x}px; top: ${point.y}px`;
    const left = Math.min(point.x - readout.offsetWidth / 2, figure.clientWidth - readout.offsetWidth);
    readout.style.cssText = `left: ${Math.max(0, left)}px; top: ${point.y - readout.offsetHeight - 14}px`;
  };

  figure.onpointermove = figure.onpointerdown = (event) => {
    const corner = figure.getBoundingClientRect();
    const [across, down] = [event.clientX - corner.x, event.clientY - corner.y];
    // A bar is as near as its nearest part.
    const distance = ({ x, y, foot }) => Math.hypot(x - across, Math.max(y - down, down - (foot ?? y), 0));
    const point = nearest(lines().flat(), distance);
    show(point && distance(point) < 48 ? point : null);
  };
  figure.onpointerleave = (event) => event.pointerType === "touch" || show(null);
  figure.onblur = () => show(null);
  addEventListener("resize", () => show(null));

  // Keys that scroll the page still do, but for up and down while a point is being read.
  figure.onkeydown = (event) => {
    if (event.key === "Escape") show(null);
    const along = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const acrossLines = current && { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!(along || acrossLines) || event.defaultPrevented || event.altKey || event.metaKey) return;
    const shown = lines();
    if (!shown.length) return;
    event.preventDefault();
    const points = shown.at(((current?.line ?? 0) + (acrossLines || 0)) % shown.length);
    if (acrossLines) return show(nearest(points, ({ x }) => Math.abs(x - current.x)));
    const index = event.shiftKey ? along * Infinity : (current?.index ?? -1) + along;
    show(points[Math.max(0, Math.min(points.length - 1, index))]);
  };
}

// Makes a figure's link save the drawing as it stands on screen, in place of the file beside the page.
function addExport(link) {
  link.download = link.getAttribute("href").split("/").at(-1);
  link.onpointerdown = link.oncontextmenu = link.onclick = () => {
    const svg = all("svg", link.parentElement).find(isShown);
    const copy = svg.cloneNode(true);
    const copies = all("g", copy);
    all("g", svg).forEach((group, index) => {
      if (getComputedStyle(group).display === "none") copies[index].remove();
      copies[index].removeAttribute("display");
      copies[index].removeAttribute("data-values");
    });
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" }));
  };
}

// A table that is too wide for the screen says so, and can be scrolled from the keyboard.
function addScrollCue(box) {
  const check = () => {
    const overflows = box.scrollWidth > box.clientWidth + 1;
    box.classList.toggle("overflows", overflows);
    box.tabIndex = overflows ? 0 : -1;
  };
  // The cue changes the box's height, which an observer may not do from its own callback.
  new ResizeObserver(() => requestAnimationFrame(check)).observe(box);
}

keepFromTranslation();
all("[data-hideable]").forEach(addLineBoxes);
all("figure.chart").forEach(addReadout);
all("figure > .file").forEach(addExport);
all(".scroll").forEach(addScrollCue);
