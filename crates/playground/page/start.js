// Sets up the three parts from what the engine says of itself, and follows links.

let parts;

async function start() {
  const engine = new Engine();
  const { algorithms, facts, tick } = await engine.request("about");
  engine.stop();
  all("[data-fact]").forEach((place) => (place.textContent = facts[place.dataset.fact]));
  const script = async (id) => (await unpack(byId(id).text)).text();
  runnerSource = await script("runner");
  const { TurnPart } = new Function(`${await script("turn")};return exported`)();
  parts = { "your-turn": new TurnPart(new RacePart(algorithms), tick), ask: new AskPart(algorithms) };

  const follow = () => {
    const [, name, settings] = location.hash.match(/^#(your-turn|ask)\?(.*)/s) ?? [];
    parts[name]?.open(new URLSearchParams(settings));
    byId(name)?.scrollIntoView();
    return name;
  };
  addEventListener("hashchange", follow);
  if (follow() !== "ask") parts.ask.answer();
  document.querySelector("main").inert = false;
}

start().catch((error) => {
  byId("broken").hidden = false;
  byId("broken").textContent = `The playground could not start. It needs a recent browser, with WebAssembly turned on.\n${error.message}`;
});
