// Calls the function in solution.js: `HOME N FACES PATH MODE`. Given only HOME, checks its syntax.
const fs = require("fs");
const path = require("path");
const vm = require("vm");

const [home, n, faces, answerPath, mode] = process.argv.slice(2);
const filename = path.join(__dirname, "solution.js");
const requireFromHome = require("module").createRequire(path.join(home, "solution.js"));

const driver = DICESUM_DRIVER;
const call = driver(fs.readFileSync(filename, "utf8"), {
  // The block lets the solution declare a `process` or a `module` of its own.
  compile: (body, supplied) => vm.compileFunction(`{${body}}`, supplied, { filename }),
  process,
  require: requireFromHome,
  forgetModules: () => Object.keys(require.cache).forEach((name) => delete require.cache[name]),
  processorTime: () => {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  },
});

if (n !== undefined) {
  const { answer, wall, processor } = call(Number(n), Number(faces), mode === "answer");
  fs.writeFileSync(answerPath, `${wall} ${processor}\n${answer}`);
  // The top level may have left a timer running.
  process.exit(0);
}
