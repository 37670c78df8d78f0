// Runs CPython, through Pyodide, with the command's own driver.

import host from "./host.py";

/** No request goes there. Pyodide only needs an address to ask for its files by. */
const FOLDER = "file:///pyodide/";

const STACK_IS_FULL = "RecursionError: the browser's stack is full";

/**
 * @param {PythonFiles} files
 * @returns {Promise<Interpreter>}
 */
export async function python(files) {
  const pyodide = await start(files);
  const names = pyodide.toPy({ __name__: "host" });
  pyodide.runPython(host, { globals: names });
  const [run, tidy] = [names.get("run"), names.get("tidy")];

  return {
    run({ files, words, input, doing }) {
      try {
        const ending = JSON.parse(run(JSON.stringify([files, words, input, doing === "inspecting"])));
        const places = [...ending.errors.matchAll(/dicesum_own0\.py(?:", line |:)(\d+)/g)];
        const end = ending.status ? { exited: ending.status } : "finished";
        return { ...ending, end, line: Number(places.at(-1)?.[1]) || undefined };
      } catch (error) {
        // A call through C, as @cache and sum() make, uses the browser's stack, which Python cannot see.
        const isOverflow = error instanceof RangeError || /recursion/.test(String(error));
        const errors = isOverflow ? STACK_IS_FULL : String(error);
        return { end: isOverflow ? "out_of_stack" : "threw", printed: "", errors, wrote: "", isFatal: true };
      }
    },
    tidy() {
      try {
        tidy();
        return true;
      } catch {
        // Freeing a very long chain of frames fills the stack too.
        return false;
      }
    },
  };
}

/**
 * Starts Pyodide from its files, with no network.
 * @param {PythonFiles} files
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
async function start(files) {
  /** @type {(name: string) => Promise<any>} */
  const load = (name) => import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  Object.assign(globalThis, {
    // Pyodide takes this as the sign of a worker that cannot import modules.
    importScripts: undefined,
    /** @type {(address: URL) => Promise<Response>} */
    fetch: async (address) =>
      new Response(files[String(address).slice(FOLDER.length)], { headers: { "Content-Type": "application/wasm" } }),
  });
  const [{ loadPyodide }, runtime] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  return loadPyodide({ indexURL: FOLDER, createPyodideModule: runtime.default });
}
