// Calls the function of the student: `N FACES PATH MODE`. Given none of those, checks its syntax.
const fs = require("fs");
const path = require("path");
const vm = require("vm");

const [n, faces, answerPath, mode] = process.argv.slice(2);
const filename = path.join(__dirname, "dicesum_own0.js");

const driver = DICESUM_DRIVER;
const call = driver(fs.readFileSync(filename, "utf8"), {
  // The block lets the solution declare a `process` or a `module` of its own.
  compile: (body, supplied) => vm.compileFunction(`{${body}}`, supplied, { filename }),
  process,
  require,
  forgetModules: () => Object.keys(require.cache).forEach((name) => delete require.cache[name]),
  processorTime: () => {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  },
});

if (n !== undefined) {
  const { answer, wall, processor, isVoid } = call(Number(n), Number(faces), mode === "answer");
  fs.writeFileSync(answerPath, `${wall} ${processor}${isVoid ? " nothing" : ""}\n${answer}`);
  // The top level may have left a timer running.
  process.exit(0);
}
