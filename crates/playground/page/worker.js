// A worker. It holds one engine, and runs the reader's solution when the judge asks.
// The block keeps these names out of that solution's way.
{
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  const { stringify, parse } = JSON;
  const post = postMessage.bind(self);
  const now = () => performance.now() / 1000;
  let engine;

  // Memory can move whenever the engine runs, so a view of it is never kept.
  const buffer = () => {
    const [address, length] = [engine.buffer_address() >>> 0, engine.buffer_length() >>> 0];
    return new Uint8Array(engine.memory.buffer, address, length);
  };
  const read = () => parse(decoder.decode(buffer()));
  // Half of a surrogate pair has no UTF-8.
  const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);
  const write = (message) => {
    const bytes = encoder.encode(stringify(message, wellFormed));
    engine.resize_buffer(bytes.length);
    buffer().set(bytes);
  };

  // Makes one run of the reader's solution: see run/index.js.
  let run;
  const runSolution = () => write(run(read()));

  const load = async (bytes) => {
    const module = await WebAssembly.compile(bytes);
    const imports = { worker: { now, run_solution: runSolution } };
    // plotters imports a way to measure text, which these charts never use.
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
      (imports[from] ??= {})[name] ??= () => {
        throw new Error(`${name} is not provided`);
      };
    }
    engine = (await WebAssembly.instantiate(module, imports)).exports;
  };

  let loaded, runs;
  addEventListener("message", async ({ data: { bytes, request, runner, check } }) => {
    try {
      await (loaded ??= load(bytes));
      if (runner) run = await (runs ??= new Function(`${runner};return exported`)()).prepare(check, post);
      write(request);
      engine.serve();
      post({ reply: read() });
    } catch (error) {
      post({ crash: String(error) });
    }
  });
}
