// The page is complete without this script, which only adds controls to it.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Shows one of a group's panels at a time. A panel's data-view names its choice in each switch.
function addSwitches(group) {
  const panels = all("[data-view]", group);
  const views = panels.map((panel) => panel.dataset.view.split("|"));
  let chosen = views[Math.max(0, panels.findIndex((panel) => "first" in panel.dataset))];
  const bar = add(group, "div", { className: "controls" });
  group.prepend(bar);
  const buttons = [];
  const show = () => {
    panels.forEach((panel) => (panel.hidden = panel.dataset.view !== chosen.join("|")));
    buttons.forEach(([button, place]) => (button.ariaPressed = button.textContent === chosen[place]));
  };
  group.dataset.switches.split("|").forEach((name, place) => {
    const choices = new Set(views.map((view) => view[place]));
    if (choices.size < 2) return;
    const set = add(bar, "div", { className: "switch", role: "group", ariaLabel: name });
    for (const choice of choices) {
      const onclick = () => {
        chosen = chosen.map((old, index) => (index === place ? choice : old));
        show();
      };
      buttons.push([add(set, "button", { textContent: choice, onclick }), place]);
    }
  });
  show();
}

// A tick box for each line, which hides it in every chart of the group.
function addLineBoxes(group) {
  const boxes = add(group, "div", { className: "controls lines", role: "group", ariaLabel: "Lines to show" });
  const parts = all("svg [data-line]", group);
  for (const name of new Set(parts.map((part) => part.dataset.line))) {
    const own = parts.filter((part) => part.dataset.line === name);
    const label = add(boxes, "label");
    const box = add(label, "input", { type: "checkbox", checked: true });
    box.style.accentColor = own[0].querySelector("[fill^='#']")?.getAttribute("fill");
    box.onchange = () => own.forEach((part) => part.classList.toggle("off", !box.checked));
    label.append(name);
  }
}

// Shows the value of the point nearest the pointer, or of the one reached with the arrow keys.
function addReadout(figure) {
  const ring = add(figure, "div", { className: "ring", hidden: true });
  const readout = add(figure, "output", { className: "readout", ariaLive: "polite" });
  Object.assign(figure, { tabIndex: 0, role: "group" });
  figure.ariaLabel = `${figure.querySelector("svg").ariaLabel}. The arrow keys read its points.`;
  let current = { line: 0, index: -1 };

  // Every line in sight, as a list of points placed relative to the figure.
  const lines = () => {
    const svg = all("svg", figure).find((drawing) => drawing.getClientRects().length);
    const corner = figure.getBoundingClientRect();
    const matrix = svg.getScreenCTM();
    const groups = all(".line:not(.off)", svg).filter((group) => group.dataset.values);
    return groups.map((group, line) =>
      group.dataset.values.split(";").map((value, index) => {
        const [x, y, across, up] = value.split("|");
        const at = new DOMPoint(x, y).matrixTransform(matrix);
        const text = `${group.dataset.line}\n${figure.dataset.x} = ${across}: ${up}`.trim();
        return { line, index, text, x: at.x - corner.x, y: at.y - corner.y };
      }),
    );
  };
  const nearest = (points, distance) =>
    points.reduce((best, point) => (distance(point) < distance(best) ? point : best), points[0]);
  const show = (point) => {
    ring.hidden = !point;
    readout.textContent = point?.text ?? "";
    if (!point) return;
    current = point;
    ring.style.cssText = `left: ${point.x}px; top: ${point.y}px`;
    const left = Math.min(point.x - readout.offsetWidth / 2, figure.clientWidth - readout.offsetWidth);
    readout.style.cssText = `left: ${Math.max(0, left)}px; top: ${point.y - readout.offsetHeight - 14}px`;
  };

  figure.onpointermove = figure.onpointerdown = (event) => {
    const corner = figure.getBoundingClientRect();
    const distance = ({ x, y }) => Math.hypot(corner.x + x - event.clientX, corner.y + y - event.clientY);
    const point = nearest(lines().flat(), distance);
    show(point && distance(point) < 48 ? point : null);
  };
  figure.onpointerleave = (event) => event.pointerType === "touch" || show(null);
  figure.onblur = () => show(null);
  addEventListener("resize", () => show(null));
  figure.onkeydown = (event) => {
    if (event.key === "Escape") show(null);
    const moves = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0], Home: [0, -Infinity], End: [0, Infinity] };
    const shown = lines();
    if (!moves[event.key] || !shown.length || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [acrossLines, along] = moves[event.key];
    const points = shown.at((current.line + acrossLines) % shown.length);
    const index = Math.max(0, Math.min(points.length - 1, current.index + along));
    show(acrossLines ? nearest(points, ({ x }) => Math.abs(x - (current.x ?? 0))) : points[index]);
  };
}

// Back and Next buttons and a slider, for a picture that has frames.
function addStepper(picture) {
  const frames = all(".frame", picture);
  if (frames.length < 2) return;
  const bar = add(picture, "div", { className: "controls stepper", role: "group", ariaLabel: "Step through the picture" });
  const back = add(bar, "button", { textContent: "Back" });
  const slider = add(bar, "input", { type: "range", min: 0, max: frames.length - 1, ariaLabel: "Step" });
  const next = add(bar, "button", { textContent: "Next" });
  const caption = add(picture, "output", { className: "frame-caption", ariaLive: "polite" });
  const show = (step) => {
    slider.value = step = (step + frames.length) % frames.length;
    frames.forEach((frame, index) => frame.setAttribute("display", index === step ? "inline" : "none"));
    caption.textContent = `Step ${step + 1} of ${frames.length}. ${frames[step].dataset.caption ?? ""}`;
  };
  back.onclick = () => show(slider.valueAsNumber - 1);
  next.onclick = () => show(slider.valueAsNumber + 1);
  slider.oninput = () => show(slider.valueAsNumber);
  show(Math.max(0, frames.findIndex((frame) => frame.getAttribute("display") !== "none")));
}

all("[data-switches]").forEach(addSwitches);
all("[data-hideable]").forEach(addLineBoxes);
all("figure.chart").forEach(addReadout);
all("figure.picture").forEach(addStepper);
addEventListener("beforeprint", () => all("article details").forEach((source) => (source.open = true)));
