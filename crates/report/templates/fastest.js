// Shows the ranking at whatever number of dice the reader types.
//
// The order at each size that was timed comes with the page. At any other size the times are read
// off each algorithm's curve, exactly as `Curve::at` in the study does, and are marked as estimates.
{
  /**
   * @typedef {object} Rival
   * @property { {knots: number[][], is_exponential: boolean} } curve
   * @property {Record<number, [number, number]>} timed The seconds and the bytes at each timed size.
   * @property {[number, string][]} accuracy
   *
   * @typedef {object} Ranking
   * @property {Rival[]} rivals
   * @property {Record<number, [number, number, boolean][]>} standings
   * @property {number} memory
   * @property {number} for_ever
   * @property {number} too_close
   *
   * @typedef { {rival: number, seconds: number, bytes: number, isTimed: boolean, multiple: number, isTied: boolean} } Standing
   */

  const MOST_DICE = 1e12;
  const YEAR = 31557600;

  /** @type {(value: number, digits: number) => number} */
  const rounded = (value, digits) => Number(value.toPrecision(digits));
  /** @type {(value: number) => string} */
  const whole = (value) => value.toLocaleString("en-US");

  /** @type {(value: number, digits: number) => string} */
  const figure = (value, digits) => {
    const size = rounded(value, digits);
    if (size < 1e6) return size.toLocaleString("en-US", { maximumSignificantDigits: digits });
    if (size < 1e9) return `${figure(size / 1e6, digits)}\u00a0million`;
    if (size < 1e12) return `${figure(size / 1e9, digits)}\u00a0billion`;
    const [leading, power] = size.toExponential().split("e+");
    const raised = [...power].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("");
    return `${leading === "1" ? "" : `${leading}\u00a0×\u00a0`}10${raised}`;
  };

  /** Each unit is given as the value from which it is used, its size and its name.
   * @type {(units: [number, number, string][]) => (value: number) => string} */
  const inUnits = (units) => (value) => {
    const [, size, name] = units.filter(([from]) => rounded(value, 3) >= from).pop() ?? units[0];
    return `${figure(rounded(value, 3) / size, 3)}\u00a0${name}`;
  };
  const time = inUnits([
    [0, 1e-9, "ns"], [1e-6, 1e-6, "µs"], [1e-3, 1e-3, "ms"], [1, 1, "s"], [1001, 60, "min"],
    [7200, 3600, "hours"], [172800, 86400, "days"], [2 * YEAR, YEAR, "years"],
  ]);
  const memory = inUnits([[0, 1, "B"], [1e3, 1e3, "kB"], [1e6, 1e6, "MB"], [1e9, 1e9, "GB"], [1e12, 1e12, "TB"]]);
  /** @type {(value: number) => string} */
  const times = (value) => `${figure(value, value < 1.1 ? 3 : 2)}${value < 1e6 ? "×" : " times"}`;

  /** The number of dice in `text`, which may be written as 1,000 or 1 000 or 1e3.
   * @type {(text: string) => number | null} */
  const diceIn = (text) => {
    const n = Number(text.normalize("NFKC").trim().replace(/[\s,_'](?=\d{3}(\D|$))/g, ""));
    return Number.isInteger(n) && n >= 1 && n <= MOST_DICE ? n : null;
  };

  /** The seconds and the bytes that `curve` gives for `n` dice, if it reaches them.
   * @type {(curve: Rival["curve"], n: number) => number[] | null} */
  const estimate = ({ knots, is_exponential }, n) => {
    const next = knots.findIndex((knot) => knot[0] >= n);
    if (next < 1) return null;
    const [from, to] = [knots[next - 1], knots[next]];
    const byPower = Math.log(n / from[0]) / Math.log(to[0] / from[0]);
    const byTime = is_exponential ? (n - from[0]) / (to[0] - from[0]) : byPower;
    return [Math.exp(from[1] + byTime * (to[1] - from[1])), Math.exp(from[2] + byPower * (to[2] - from[2]))];
  };

  /** @type {(ranking: Ranking, n: number) => Standing[]} */
  const standingsAt = (ranking, n) => {
    const standings = ranking.rivals.flatMap(({ curve, timed }, rival) => {
      const [seconds, bytes] = timed[n] ?? estimate(curve, n) ?? [];
      return seconds ? [{ rival, seconds, bytes, isTimed: n in timed, multiple: 1, isTied: false }] : [];
    });
    if (n in ranking.standings) {
      return ranking.standings[n].flatMap(([rival, multiple, isTied]) =>
        standings.filter((it) => it.rival === rival).map((it) => ({ ...it, multiple, isTied })));
    }
    standings.sort((one, other) => one.seconds - other.seconds || 0);
    return standings.map((it, place) => ({
      ...it,
      multiple: it.seconds / standings[0].seconds,
      isTied: place > 0 && it.seconds / standings[place - 1].seconds < ranking.too_close,
    }));
  };

  /** @type {(rival: Rival, n: number) => string} */
  const accuracyAt = ({ accuracy }, n) => {
    const [at, words] = accuracy.find(([size]) => size >= n) ?? accuracy.at(-1) ?? [0, "–"];
    return at === n || at === 0 ? words : `${words} at ${whole(at)}`;
  };

  /** @type {(panel: HTMLElement, ranking: Ranking, n: number) => void} */
  const show = (panel, ranking, n) => {
    const standings = standingsAt(ranking, n);
    /** @type {(rival: number) => HTMLElement} */
    const rowOf = (rival) => all(`[data-rival="${rival}"]`, panel)[0];
    /** @type {(it: Standing) => string} */
    const timeOf = (it) => (it.seconds < ranking.for_ever ? time(it.seconds) : "for ever") + (it.isTimed ? "" : "*");
    /** Moves a row to the end, and fills in its place, time, multiple, memory and accuracy.
     * @type {(rival: number, isTimed: boolean, texts: string[]) => void} */
    const fill = (rival, isTimed, texts) => {
      const row = rowOf(rival);
      const cells = [...texts, accuracyAt(ranking.rivals[rival], n)];
      [0, 2, 3, 5, 6].forEach((column, index) => say(all("td, th", row)[column], cells[index]));
      row.classList.toggle("estimated", !isTimed);
      row.parentElement?.append(row);
    };
    let place = 0;
    standings.forEach((it, ahead) => {
      place = it.isTied ? place : ahead + 1;
      const multiple = it.seconds < ranking.for_ever ? times(it.multiple) : "–";
      const bytes = memory(it.bytes) + (it.bytes > ranking.memory ? "†" : "");
      fill(it.rival, it.isTimed, [`${it.isTied ? "=" : ""}${place}`, timeOf(it), multiple, bytes]);
    });
    for (const rival of ranking.rivals.keys()) {
      if (!standings.some((it) => it.rival === rival)) fill(rival, false, ["–", "–", "–", "–"]);
    }

    const [first, second = first] = standings;
    const hasRival = standings.length > 1 && Number.isFinite(second.multiple);
    /** @type {Record<string, boolean>} */
    const holds = { ranked: Boolean(first), unranked: !first, led: hasRival && !second.isTied, tied: hasRival && second.isTied };
    for (const part of all("[data-when]", panel)) part.hidden = !holds[part.dataset.when ?? ""];
    if (!first) return;
    /** @type {Record<string, string | null>} */
    const slots = {
      n: `${whole(n)}\u00a0${n === 1 ? "die" : "dice"}`,
      first: rowOf(first.rival).children[1].textContent,
      second: rowOf(second.rival).children[1].textContent,
      time: timeOf(first),
      lead: hasRival ? times(second.multiple) : "",
    };
    for (const slot of all("[data-slot]", panel)) say(slot, slots[slot.dataset.slot ?? ""] ?? "");
  };

  for (const panel of all("[data-ranking]")) {
    /** @type {Ranking} */
    const ranking = JSON.parse(panel.dataset.ranking ?? "");
    const controls = add(panel, "div", { className: "controls size" });
    panel.prepend(controls);
    const label = add(controls, "label", { textContent: "Number of dice " });
    const input = add(label, "input", { type: "text", inputMode: "numeric", autocomplete: "off" });
    const presets = add(controls, "div", { className: "switch", role: "group", ariaLabel: "Usual sizes" });
    const problem = add(controls, "span", { role: "alert" });
    const buttons = (panel.dataset.offered ?? "").split(" ").map((n) =>
      add(presets, "button", { value: n, textContent: figure(Number(n), 15), onclick: () => changeView({ n }, { undoable: true }) }));

    input.oninput = () => {
      const n = diceIn(input.value);
      problem.textContent = n || !input.value ? "" : `Type a whole number from 1 to ${whole(MOST_DICE)}.`;
      if (n) changeView({ n });
    };
    let shown = 0;
    watchers.push(() => {
      const n = diceIn(chosen("n") ?? "") ?? Number(panel.dataset.n);
      if (n === shown) return;
      shown = n;
      if (diceIn(input.value) !== n) input.value = whole(n);
      problem.textContent = "";
      for (const button of buttons) button.ariaPressed = String(Number(button.value) === n);
      show(panel, ranking, n);
    });
  }
}
