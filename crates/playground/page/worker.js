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

  // The outcomes of the runs that earlier workers made for this check: see src/judge.rs.
  let outcomes, began, call;

  const attempt = ({ driver, body, n, faces, wants_answer }) => {
    try {
      call ??= (0, eval)(driver)(body);
      return { finished: call(n, faces, wants_answer) };
    } catch (error) {
      // That is Firefox's way. Chromium ends the whole process: see sandbox.js.
      return error === "out of memory" ? "out_of_memory" : { threw: String(error) };
    }
  };

  const runSolution = () => {
    if (outcomes.length) return write(outcomes.shift());
    const order = read();
    const start = now();
    began ??= start - earlier;
    post({ running: { n: order.n, doing: order.doing, clock: start - began } });
    const outcome = { end: attempt(order), seconds: now() - start, clock: now() - began };
    post({ outcome });
    write(outcome);
  };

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

  let loaded, earlier;
  addEventListener("message", async ({ data: { bytes, request, past = [] } }) => {
    try {
      await (loaded ??= load(bytes));
      [outcomes, earlier] = [past, past.at(-1)?.clock ?? 0];
      write(request);
      engine.serve();
      post({ reply: read() });
    } catch (error) {
      post({ crash: String(error) });
    }
  });
}
