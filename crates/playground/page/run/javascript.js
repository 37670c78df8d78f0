// Runs JavaScript with the command's own driver, in place of Node.

import { parse } from "acorn";
import driver from "driver:javascript";

/** @typedef {(n: number, faces: number, wantsAnswer: boolean) => Call} Solution */
/** @typedef {{ answer: string, printed: string, wall: number, isVoid: boolean }} Call */

/** @type {Ending} */
const QUIET = { end: "finished", printed: "", errors: "", wrote: "" };

/** @returns {Interpreter} */
export function javascript() {
  /**
   * Each text is compiled once, so that its runs find the JIT compiler warm.
   * @type {Map<string, Solution>}
   */
  const solutions = new Map();
  let input = "";

  /** @type {(name: string, body: string) => Solution} */
  const compiled = (name, body) => {
    const host = {
      // The body starts on the first line, so that an error has the reader's own line number.
      /** @type {(body: string, supplied: string[]) => Function} */
      compile: (body, supplied) => (0, eval)(`(function (${supplied}) {{${body}\n}})\n//# sourceURL=${name}`),
      /** @type {(module: string) => object} */
      require: (module) => {
        if (["fs", "node:fs"].includes(module)) return { readFileSync: () => input };
        throw Object.assign(new Error(`Cannot find module '${module}'`), { code: "MODULE_NOT_FOUND" });
      },
    };
    const solution = solutions.get(body) ?? (0, eval)(driver)(body, host);
    solutions.set(body, solution);
    return solution;
  };

  return {
    run(order) {
      const [[name, text], ...drivers] = order.files;
      if (order.doing === "reading") return read(name, text);
      input = order.input;
      const isCall = drivers.length > 0;
      const [n, faces, , mode] = order.words.slice(-4);
      // A whole program is a function that prints its answer.
      const body = isCall ? text : `return () => {${text.replace(/^#!/, "//")}\n}`;
      try {
        const { answer, printed, wall, isVoid } = compiled(name, body)(+n, +faces, mode === "answer");
        return { ...QUIET, printed, wrote: `${wall} ${wall}${isVoid ? " nothing" : ""}\n${answer}` };
      } catch (error) {
        return thrown(name, error);
      }
    },
    tidy: () => true,
  };
}

/**
 * Checks the syntax. A browser's own parser gives no line.
 * @param {string} name
 * @param {string} text
 * @returns {Ending}
 */
function read(name, text) {
  try {
    const sourceType = name.endsWith(".mjs") ? "module" : "script";
    parse(text, { ecmaVersion: "latest", sourceType, allowReturnOutsideFunction: true });
    return QUIET;
  } catch (error) {
    const { message, loc } = /** @type {SyntaxError & { loc: { line: number } }} */ (error);
    const errors = `${name}:${loc.line}: SyntaxError: ${message.replace(/ \(\d+:\d+\)$/, "")}`;
    return { ...QUIET, end: { exited: 1 }, errors, line: loc.line };
  }
}

/**
 * @param {string} name
 * @param {unknown} error
 * @returns {Ending}
 */
function thrown(name, error) {
  // That is Firefox's way. Chromium ends the whole process: see sandbox.js.
  if (error === "out of memory") return { ...QUIET, end: "out_of_memory" };
  const trace = error instanceof Error ? (error.stack ?? "") : "";
  const line = parseInt(trace.split(`${name}:`)[1]) || undefined;
  return { ...QUIET, end: "threw", errors: String(error) + (line ? `\n    at ${name}:${line}` : ""), line };
}
