// Draws a chart of lines in the browser, for views that are too many to draw beforehand.
// The drawing has the groups that the report's own charts have, so it can be read and saved in the same way.

/** @typedef { { x: number, y: number, band?: number[] } } Spot */
/** @typedef { { colour: string, ink: string, dashes: string, marker: number[][] } } Look */
/** @typedef { { label: string, isLog: boolean, write: (value: number) => string, most?: number, hasUnits?: boolean } } SketchAxis */
/** @typedef { { name: string, look?: Look, spots: Spot[] } } SketchLine */
/** @typedef { { title: string, x: SketchAxis, y: SketchAxis, lines: SketchLine[], hasSlopes: boolean } } Sketch */
/** @typedef { { left: number, top: number, right: number, bottom: number } } Box */

const AXES_INK = "#565f6b";

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 */
function addShape(parent, tag, attributes, text = "") {
  const shape = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  shape.textContent = text;
  return shape;
}

/**
 * The look of each line of a chart that the report drew. A marker is its corners round its centre, or none for a disc.
 * @param {Element} chart
 * @returns {Map<string, Look>}
 */
function looksIn(chart) {
  /** @type {(line: HTMLElement) => [string, Look]} */
  const lookOf = (line) => {
    const name = line.dataset.line ?? "";
    const markers = line.lastElementChild;
    // The markers are one path. Each starts with a move, and goes on in steps from corner to corner.
    const steps = markers?.querySelector("path")?.getAttribute("d")?.split("M")[1].split("l") ?? [];
    let corner = [0, 0];
    const corners = steps.map((step) => (corner = step.split(",").map((part, axis) => corner[axis] + Number(part))));
    const [x, y] = [0, 1].map((axis) => corners.reduce((sum, it) => sum + it[axis], 0) / corners.length);
    const colour = markers?.getAttribute("fill") ?? AXES_INK;
    const label = all(".label", chart).find((it) => it.dataset.line === name);
    const ink = label?.lastElementChild?.getAttribute("fill") ?? colour;
    return [name, { colour, ink, dashes: line.getAttribute("stroke-dasharray") ?? "none", marker: corners.map((it) => [it[0] - x, it[1] - y]) }];
  };
  return new Map(all(".line", chart).map(lookOf));
}

/**
 * Fits an axis to `values`, with at most about `room` round ticks.
 * @param {SketchAxis} axis
 * @param {number[]} values
 * @param {number} room
 */
function fitAxis({ isLog, most, write, hasUnits }, values, room) {
  const placeOf = isLog ? Math.log10 : Number;
  const places = (values.length ? values : [1]).map(placeOf);
  const [least, greatest] = [isLog ? Math.min(...places) : 0, most ?? Math.max(...places)];
  const spare = Math.max(0.04 * (greatest - least), isLog ? (0.8 - greatest + least) / 2 : 0);
  const [start, end] = [isLog ? least - spare : 0, most ?? greatest + spare];

  const shortest = Math.max((end - start) / room, isLog ? 1 : 0);
  const step = [1, 2, isLog ? 3 : 5, 10].map((it) => it * 10 ** Math.floor(Math.log10(shortest))).find((it) => it >= shortest) ?? 1;
  const first = Math.floor(start / step);
  const round = Array.from({ length: Math.ceil(end / step) - first + 1 }, (_, index) => (first + index) * step);
  const factors = end - start < Math.min(2.3, room / 3) ? [1, 2, 5] : [1];
  const ticks = isLog ? round.flatMap((power) => factors.map((factor) => factor * 10 ** power)) : round;
  /** @type {(value: number) => number} */
  const share = (value) => (placeOf(value) - start) / (end - start);
  /** @type {(value: number) => string} */
  const label = (value) => {
    const power = Math.log10(value);
    if (!isLog || Math.abs(power) < 4 || !Number.isInteger(power) || hasUnits) return write(value);
    const raised = [...String(power)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻").join("");
    return write(1).replace("1", `10${raised}`);
  };
  const shown = ticks.map((value) => Number(value.toPrecision(12))).filter((value) => share(value) >= 0 && share(value) <= 1);
  return { share, decades: end - start, ticks: shown.map((value) => ({ share: share(value), label: label(value) })) };
}

/**
 * The spot for a label near the `end` of its line that hides the least `ink`, and no label that is `taken`.
 * @param {number[]} end
 * @param {number[]} size
 * @param {Box} bounds
 * @param {number[][]} ink
 * @param {Box[]} taken
 * @returns {Box}
 */
function labelSpot([x, y], [width, height], bounds, ink, taken) {
  const rows = [0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6, 6, -7, 7, -8, 8, -10, 10, -12, 12];
  const spots = [x + height / 2, x - width / 2, x - width - height / 2].flatMap((left, side) =>
    rows.map((row) => {
      const top = y + (0.55 * row - 0.5) * height;
      const box = { left, top, right: left + width, bottom: top + height };
      const isOutside = left < bounds.left || box.right > bounds.right || top < bounds.top || box.bottom > bounds.bottom;
      const collides = taken.some((it) => it.left < box.right && left < it.right && it.top < box.bottom && top < it.bottom);
      const hidden = ink.filter(([x, y]) => left < x && x < box.right && top < y && y < box.bottom).length;
      return { box, cost: 1e4 * Number(isOutside) + 1e3 * Number(collides) + 2 * hidden + Math.abs(row) + 3 * side };
    }),
  );
  return spots.reduce((best, spot) => (spot.cost < best.cost ? spot : best)).box;
}

/**
 * Draws `sketch` at the size of `original`, with the same lettering.
 * @param {SVGSVGElement} original
 * @param {Sketch} sketch
 */
function redraw(original, sketch) {
  const svg = /** @type {SVGSVGElement} */ (original.cloneNode(false));
  svg.ariaLabel = sketch.title;
  addShape(svg, "rect", { width: "100%", height: "100%", rx: 32, fill: "#fff" });
  const { width } = original.viewBox.baseVal;
  const font = Number(original.querySelector(".label [font-size]")?.getAttribute("font-size"));
  const [padding, small, hasKey] = [48, 0.9 * font, Boolean(original.querySelector(".key"))];
  /** @type {(text: string) => number} */
  const widthOf = (text) => 0.6 * font * text.length;
  /** @type {(parent: Element, text: string, x: number, y: number, look?: object) => Element} */
  const write = (parent, text, x, y, look) =>
    addShape(addShape(parent, "g", { "font-size": small, fill: AXES_INK, ...look }), "text", { x, y: y + 0.3 * font }, text);
  /** @type {(parent: Element, points: number[][], look: object) => Element} */
  const stroke = (parent, points, look) => addShape(parent, "polyline", { points: points.join(" "), fill: "none", "stroke-width": 4, ...look });

  const inRange = (/** @type {Spot} */ { x }) => x <= (sketch.x.most ?? x);
  const lines = sketch.lines.map((line) => ({ ...line, spots: line.spots.filter(inRange) })).filter(({ spots }) => spots.length);
  const spots = lines.flatMap((line) => line.spots);
  const [, originalTop, , originalHeight] = (all("[data-plot]", original)[0].dataset.plot ?? "").split(" ").map(Number);
  const [top, bottom] = [originalTop, originalTop + originalHeight];
  const y = fitAxis(sketch.y, spots.map((spot) => spot.y), (bottom - top) / (1.8 * font));
  const left = padding + 16 + 0.9 * Math.max(0, ...y.ticks.map((tick) => widthOf(tick.label)));
  const right = width - padding - (hasKey ? font : Math.min(width / 4, Math.max(0, ...lines.map(({ name }) => widthOf(name)))));
  const longest = sketch.x.isLog ? "1,000" : sketch.x.write(Math.max(1, ...spots.map((spot) => spot.x)));
  const x = fitAxis(sketch.x, spots.map((spot) => spot.x), (right - left) / (widthOf(longest) + font / 2));
  /** @type {(share: number) => number} */
  const across = (share) => Math.round(left + share * (right - left));
  /** @type {(share: number) => number} */
  const down = (share) => Math.round(bottom - Math.max(0, Math.min(1, share)) * (bottom - top));

  write(svg, sketch.title, padding, padding + font / 2, { "font-size": 1.05 * font, "font-weight": "bold", fill: "#1c222b" });
  write(svg, sketch.y.label, padding, top - 1.35 * font);
  write(svg, sketch.x.label, width / 2, bottom + 2.2 * font, { "text-anchor": "middle" });
  for (const { share, label } of x.ticks.filter((tick) => !tick.label.includes("."))) {
    stroke(svg, [[across(share), top], [across(share), bottom]], { stroke: "#e4e7eb" });
    if (across(share) + widthOf(label) / 2 < width) write(svg, label, across(share), bottom + font, { "text-anchor": "middle" });
  }
  for (const { share, label } of y.ticks) {
    stroke(svg, [[left, down(share)], [right, down(share)]], { stroke: "#e4e7eb" });
    write(svg, label, left - 28, down(share), { "text-anchor": "end" });
  }
  stroke(svg, [[left, bottom], [right, bottom]], { stroke: AXES_INK });

  /** @type {(parent: Element, look: Look | undefined, points: number[][]) => void} */
  const drawLine = (parent, look, points) => {
    stroke(parent, points, { stroke: look?.colour, "stroke-width": 9, "stroke-dasharray": look?.dashes });
    const scale = hasKey ? 0.75 : 1;
    for (const [x, y] of points) {
      const corners = look?.marker.map(([across, down]) => [x + scale * across, y + scale * down]) ?? [];
      if (corners.length) addShape(parent, "polygon", { points: corners.join(" "), fill: look?.colour });
      else addShape(parent, "circle", { cx: x, cy: y, r: 0.22 * font, fill: look?.colour });
    }
  };
  const plot = addShape(svg, "g", { "data-plot": [left, top, right - left, bottom - top].join(" ") });
  const paths = lines.map(({ name, look, spots }) => {
    const values = spots.map((it) => [1000 * x.share(it.x), 1000 - 1000 * y.share(it.y), sketch.x.write(it.x), sketch.y.write(it.y)].join("|"));
    const line = addShape(plot, "g", { class: "line", "data-line": name, "data-values": values.join(";") });
    const edge = (/** @type {number} */ side) => spots.map((it) => [across(x.share(it.x)), down(y.share(it.band?.[side] ?? it.y))]);
    addShape(line, "polygon", { points: [...edge(0), ...edge(1).reverse()].join(" "), fill: look?.colour, opacity: 0.16 });
    const path = spots.map((it) => [across(x.share(it.x)), down(y.share(it.y))]);
    drawLine(line, look, path);
    return path;
  });

  /** @type {(from: number[], to: number[]) => number[][]} */
  const along = ([x, y], [toX, toY]) => {
    const steps = Math.ceil(Math.hypot(toX - x, toY - y) / 16) || 1;
    return Array.from({ length: steps }, (_, step) => [x + ((toX - x) * step) / steps, y + ((toY - y) * step) / steps]);
  };
  const ink = paths.flatMap((path) => path.flatMap((point, index) => along(point, path[index + 1] ?? point)));
  /** @type {Box[]} */
  const taken = [];

  // The fan of slopes goes in the corner that rising lines leave empty.
  const steepness = ((bottom - top) / y.decades) * (x.decades / (right - left));
  const run = Math.max((1.2 * small) / steepness, 0.12 * (right - left));
  const fan = { left: right - run - 1.5 * font, top: bottom - 32 - 3 * run * steepness - font, right, bottom };
  if (sketch.hasSlopes && lines.length && fan.top > top && fan.left > left && !ink.some(([x, y]) => x > fan.left && y > fan.top)) {
    const slopes = addShape(svg, "g", { class: "slopes" });
    ["n", "n²", "n³"].forEach((power, index) => {
      const end = [fan.left + run, bottom - 32 - (index + 1) * run * steepness];
      stroke(slopes, [[fan.left, bottom - 32], end], { stroke: AXES_INK, "stroke-width": 6, "stroke-dasharray": "6 10" });
      write(slopes, power, end[0] + 16, end[1]);
    });
    taken.push(fan);
  }

  // On a phone the lines keep their key. Elsewhere each is named near its end, the highest first.
  if (hasKey) {
    const keys = all(".key", original).filter((key) => lines.some(({ name }) => name === key.dataset.line));
    svg.append(...keys.map((key) => key.cloneNode(true)));
    return svg;
  }
  const ends = lines.map((line, index) => ({ ...line, end: paths[index][paths[index].length - 1] }));
  for (const { name, look, end } of ends.sort((a, b) => a.end[1] - b.end[1])) {
    const box = labelSpot(end, [widthOf(name), 1.1 * font], { left, top: top - font / 2, right: width, bottom }, ink, taken);
    taken.push(box);
    const label = addShape(svg, "g", { class: "label", "data-line": name });
    const nearest = [Math.max(box.left, Math.min(box.right, end[0])), Math.max(box.top, Math.min(box.bottom, end[1]))];
    if (Math.hypot(nearest[0] - end[0], nearest[1] - end[1]) > 0.7 * font) stroke(label, [end, nearest], { stroke: look?.ink, "stroke-dasharray": "6 10" });
    const halo = { stroke: "#fff", "stroke-width": 12, "paint-order": "stroke" };
    write(label, name, box.left, (box.top + box.bottom) / 2, { ...halo, "font-size": font, "font-weight": "bold", fill: look?.ink });
  }
  return svg;
}
