// Takes the body of a function that returns the solution, and gives a function that times it.
// `host` holds what Node has and a browser lacks.
((body, host = {}) => {
  const MOST_CALLS = 5;
  const WARM_SECONDS = 0.1;
  const MOST_PRINTED = 100e6;

  const supplied = ["console", "process", "require", "module", "exports"];
  const load = host.compile ? host.compile(body, supplied) : new Function(...supplied, body);
  const processorTime = host.processorTime ?? (() => 0);
  const globals = new Set(Object.keys(globalThis));

  const busy = ({ wall, processor }) => (host.processorTime ? Math.min(wall, processor) : wall);
  const isObject = (value) => typeof value === "object" && value !== null;
  const text = (value, separator) => {
    if (!isObject(value)) return String(value);
    const parts = Symbol.iterator in value ? value : Object.entries(value);
    return Array.from(parts, (part) => text(part ?? 0, " ")).join(separator);
  };

  // A module that is missing does no harm until something in it is called.
  const require = (name) => {
    try {
      if (!host.require) throw new Error(`Cannot find module '${name}'`);
      return host.require(name);
    } catch (error) {
      if (host.require && error.code !== "MODULE_NOT_FOUND") throw error;
      function fail() {
        throw error;
      }
      const missing = new Proxy(fail, { get: (_, key) => (typeof key === "symbol" ? fail() : missing) });
      return missing;
    }
  };

  // Running the top level again makes new variables, and so empty caches, for code that the JIT
  // has already compiled.
  const callAfresh = (n, faces, keepsPrinted) => {
    let printed = "";
    let isListening = false;
    const write = (words) => {
      if (isListening && printed.length < MOST_PRINTED) printed += words;
    };
    const log = (...values) => {
      if (isListening) write(values.map((value) => text(value, "\n")).join(" ") + "\n");
    };
    const quiet = () => {};
    const console = new Proxy({ log, info: log, table: log }, { get: (own, name) => own[name] ?? quiet });
    const process = Object.create(host.process ?? {}, { stdout: { value: { write } } });
    const module = { exports: {} };
    try {
      const solution = load(console, process, require, module, module.exports);
      isListening = keepsPrinted;
      const [processorBefore, before] = [processorTime(), performance.now()];
      let returned = solution(n, faces);
      if (typeof returned?.next === "function") returned = [...returned];
      const wall = (performance.now() - before) / 1000;
      return { returned, printed, wall, processor: processorTime() - processorBefore };
    } finally {
      for (const name of Object.keys(globalThis)) if (!globals.has(name)) delete globalThis[name];
      host.forgetModules?.();
    }
  };

  return (n, faces, wantsAnswer = true) => {
    let { returned, printed, wall, processor } = callAfresh(n, faces, true);
    const isList = isObject(returned) || typeof returned === "string";
    const answer = !wantsAnswer ? "" : isList ? text(returned, "\n") : printed;
    for (let calls = 1, spent = busy({ wall, processor }); calls < MOST_CALLS && spent < WARM_SECONDS; calls++) {
      const again = callAfresh(n, faces, !isList);
      wall = Math.min(wall, again.wall);
      processor = Math.min(processor, again.processor);
      spent += busy(again);
    }
    return { answer, printed, wall, processor, isVoid: returned === undefined || returned?.length === 0 };
  };
})
