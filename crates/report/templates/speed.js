// The opening chart, drawn again when the reader hides a line or asks for speed relative to one algorithm.

for (const group of all(".main-chart")) {
  /** @typedef { { n: number, seconds: number, low: number, high: number } } Measured */

  /** @type {(numbers: string) => Map<string, Measured[]>} */
  const timesIn = (numbers) => {
    /** @type {(point: string) => Measured} */
    const read = (point) => {
      const [n, seconds, low, high] = point.split(",").map(Number);
      return { n, seconds, low, high };
    };
    /** @type {HTMLDataElement[]} */
    const series = all(`data[data-numbers="${numbers}"]`, group);
    return new Map(series.map((it) => [it.dataset.name ?? "", it.value.trim().split(" ").map(read)]));
  };

  const controls = all(".views > .controls", group)[0];
  const chooser = add(controls, "div", { className: "relative" });
  add(chooser, "label", { htmlFor: "relative-to", textContent: "Speed relative to" });
  const select = add(chooser, "select", { id: "relative-to", autocomplete: "off" });
  add(select, "option", { value: "", textContent: "none: show time" });
  for (const name of new Set(all("data", group).map((it) => it.dataset.name))) {
    add(select, "option", { value: name, textContent: name, translate: false });
  }
  select.onchange = () => changeView({ relative: select.value }, { undoable: true });

  for (const panel of all("[data-view]", group)) {
    const [numbers, scale] = (panel.dataset.view ?? "").split("|");
    const times = timesIn(numbers);
    /** @type {SVGSVGElement[]} */
    const originals = all("svg", panel);
    const holders = all(".wide, .narrow", panel);
    // The first drawing of a kind of number is the one that shows every line.
    const looks = looksIn(all(`[data-view^="${numbers}|"] .wide`, group)[0]);
    const { kind } = all(`data[data-numbers="${numbers}"]`, group)[0].dataset;
    let drawn = "|";

    watchers.push(() => {
      if (panel.hidden) return;
      const baseName = times.has(chosen("relative") ?? "") ? (chosen("relative") ?? "") : "";
      const hidden = chosenList("hide.times").filter((name) => times.has(name));
      select.value = baseName;
      for (const option of select.options) option.disabled = Boolean(option.value) && !times.has(option.value);
      for (const hint of all(".opening [data-hint]")) hint.hidden = hint.dataset.hint !== (baseName ? "relative" : scale);
      if (drawn === `${baseName}|${hidden}`) return;
      drawn = `${baseName}|${hidden}`;
      if (drawn === "|") return holders.forEach((holder, index) => holder.replaceChildren(originals[index]));

      const base = times.get(baseName);
      /** @type {(point: Measured) => Spot[]} */
      const plotted = ({ n, seconds, low, high }) => {
        if (!base) return [{ x: n, y: seconds, band: [low, high] }];
        // A ratio is drawn only at a size that both were timed at.
        return base.filter((other) => other.n === n).map((other) => ({ x: n, y: other.seconds / seconds }));
      };
      const lines = [...times].filter(([name]) => !hidden.includes(name));
      const logNote = (/** @type {boolean} */ isLog) => (isLog ? " (log scale)" : "");
      const [logX, logY] = [scale === "log-log", scale !== "linear"];
      const sizes = [...times.values()].flat().map(({ n }) => n);
      const fewDice = Number(group.dataset.fewDice);
      /** @type {Sketch} */
      const sketch = {
        title: base ? `Relative speed, with ${kind}` : (originals[0].ariaLabel ?? ""),
        x: {
          label: `${group.dataset.dice}${logNote(logX)}`,
          isLog: logX,
          write: (n) => n.toLocaleString("en"),
          most: scale === "semi-log" && Math.min(...sizes) < fewDice / 2 ? fewDice : undefined,
        },
        y: base
          ? { label: `times as fast as ${baseName}${logNote(logY)}`, isLog: logY, write: (ratio) => `${roughly(ratio)}×` }
          : { label: `time${logNote(logY)}`, isLog: logY, write: asTime, hasUnits: true },
        lines: lines.map(([name, points]) => ({ name, look: looks.get(name), spots: points.flatMap(plotted) })),
        hasSlopes: logX && !base,
      };
      holders.forEach((holder, index) => holder.replaceChildren(redraw(originals[index], sketch)));
    });
  }
}

/**
 * A number to three digits.
 * @param {number} value
 */
function roughly(value) {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

/**
 * A time, in the largest unit up to a second that it fills.
 * @param {number} seconds
 */
function asTime(seconds) {
  const thousands = seconds ? Math.min(3, Math.max(0, Math.ceil(-Math.log10(Number(seconds.toPrecision(3))) / 3 - 1e-9))) : 0;
  return `${roughly(seconds * 1000 ** thousands)}\u00a0${["s", "ms", "µs", "ns"][thousands]}`;
}
