// Makes the judge's runs, in the worker that holds the engine.

import { delay } from "./delay.js";
import { javascript } from "./javascript.js";
import { python } from "./python.js";

const now = () => performance.now() / 1000;

/** A run this short is made a few times, since one pause of the browser's would double it. */
const SHORT_SECONDS = 0.03;
const SHORT_RUNS = 3;

/**
 * Python takes seconds to start, so it serves every check until a run ends it.
 * @type {Interpreter | null}
 */
let cpython = null;
let isSpent = false;

/**
 * Makes one run, and gives the fastest if it is made more than once.
 * @param {Interpreter} interpreter
 * @param {Order} order
 */
function timed(interpreter, order) {
  const once = () => {
    const start = now();
    return { ...interpreter.run(order), seconds: now() - start };
  };
  let best = once();
  for (let runs = 1; runs < SHORT_RUNS && best.seconds < SHORT_SECONDS && best.end === "finished" && order.n; runs++) {
    const again = once();
    if (again.seconds < best.seconds || again.end !== "finished") best = again;
  }
  return best;
}

/**
 * Gives the function that makes each run of a check.
 * @param {object} check
 * @param {PythonFiles | null} check.python The interpreter, if the file is in Python.
 * @param {Outcome[]} check.past The outcomes from earlier workers, which are given again first.
 * @param {number} check.tick The seconds in the smallest step of the clock.
 * @param {(news: object) => void} post Tells the page.
 * @returns {Promise<(order: Order) => Outcome>}
 */
export async function prepare({ python: files, past, tick }, post) {
  const interpreter = files ? (cpython ??= await python(files)) : javascript();
  const began = now() - (past.at(-1)?.clock ?? 0);
  let delayBefore = 1;

  return (order) => {
    const known = past.shift();
    if (known) return known;
    if (isSpent) {
      post({ isSpent });
      throw new Error("a new interpreter is needed");
    }
    post({ running: { doing: order.doing, n: order.n, clock: now() - began } });
    const ending = timed(interpreter, order);
    // What follows is not the reader's work, so the page stops its watch.
    post({ running: null });
    const delayAfter = delay(ending.seconds, tick);
    isSpent = ending.isFatal || !interpreter.tidy();
    const outcome = { ...ending, delay: Math.max(delayBefore, delayAfter), clock: now() - began };
    delayBefore = delayAfter;
    post({ outcome });
    return outcome;
  };
}
