// Shows a check as it goes, and what it found.

/** The most characters that are shown of what a run prints. */
const MOST_SHOWN = 2000;

/** A check takes about this many seconds. */
const USUAL_SECONDS = 12;

/** One check's part of the page. */
export class FindingView {
  /** @type {Run[]} */
  #runs = [];
  /** The largest n that has been found right. */
  #rightUpTo = 0;

  constructor() {
    ["finding", "printed"].forEach(emptied);
    byId("turn-raced").hidden = true;
  }

  /**
   * @param {string} words
   * @param {number} share How much is done. A bar that moved by itself would disturb the times.
   */
  status(words, share = 0) {
    byId("turn-status").textContent = words;
    Object.assign(byId("turn-progress"), { hidden: !words, value: share });
  }

  /**
   * Takes each run as it begins, and again with its outcome.
   * @param {Run} run
   */
  follow(run) {
    const { doing, n, outcome } = run;
    if (outcome) return this.#record(run, outcome);
    // The judge goes on to a larger size, or to timing, only from one that was right.
    const last = this.#runs.at(-1);
    if (last?.doing === "trying" && ((doing === "trying" && n > last.n) || (doing === "timing" && n === last.n))) {
      this.#rightUpTo = Math.max(this.#rightUpTo, last.n);
    }
    const soFar = this.#rightUpTo ? `Right up to n = ${this.#rightUpTo}. ` : "";
    const words = {
      reading: "Reading your program…",
      showing: "Running your program…",
      inspecting: `${soFar}Looking at its numbers…`,
      trying: `${soFar}Trying n = ${n}…`,
      narrowing: `Looking for the first fault, at n = ${n}…`,
      timing: `${soFar}Timing n = ${n}, to find its class…`,
    };
    this.status(words[doing], Math.tanh((last?.outcome?.clock ?? 0) / USUAL_SECONDS));
  }

  /**
   * Shows the finding, and gives the line that failed, if that is known.
   * @param {Finding} finding
   * @returns {number | undefined}
   */
  show({ verdict, mark, heading, words, is_cut_short, fails_at, own }) {
    const kind = verdict === "correct" && is_cut_short ? "review" : verdict;
    const box = add(byId("finding"), "div", { className: `verdict ${mark?.[0] ?? kind}` });
    if (mark) addText(box, "b", mark[1], "mark");
    addText(box, "b", heading);
    addText(box, "pre", words, "finding");
    byId("turn-raced").hidden = !own;

    const failed = this.#runs.filter(({ doing, n }) => (doing === "reading" ? fails_at : n === fails_at && doing !== "showing"));
    const shown = this.#runs.filter(({ doing }) => doing === "showing");
    return [...failed, ...shown].find(({ outcome }) => outcome?.line)?.outcome?.line;
  }

  /** @type {(run: Run, outcome: Outcome) => void} */
  #record({ doing, n }, outcome) {
    const { printed, errors, end } = outcome;
    // The answers can be long, and are not needed again.
    this.#runs.push({ doing, n, outcome: { ...outcome, printed: "", wrote: "" } });
    if (doing === "showing") {
      const stopped = end === "out_of_time" ? "(It did not end, and was stopped.)" : "";
      const said = errors.replaceAll(/(\/work\/)?dicesum_own0\.\w+/g, "your program");
      this.#print("Run from the top, with 3 as its input, it prints", printed.slice(0, MOST_SHOWN) + said + stopped);
    } else if (doing === "reading" && end !== "finished") {
      // The finding will name the same syntax error.
      emptied("printed");
    } else if (doing === "trying" && !byId("printed").firstChild) {
      this.#print(`At n = ${n} it prints`, printed.slice(0, MOST_SHOWN));
    }
  }

  /** @type {(heading: string, text: string) => void} */
  #print(heading, text) {
    if (!text.trim()) return;
    addText(byId("printed"), "p", `${heading}:`, "note");
    Object.assign(addText(byId("printed"), "pre", text, "finding"), { tabIndex: 0, role: "group", ariaLabel: heading });
  }
}
