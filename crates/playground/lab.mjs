// Prints the lab as JSON, for build.py: its text as HTML, and its programs that a browser can run.

import { readFileSync, readdirSync } from "node:fs";
import { posix } from "node:path";
import { Marked } from "marked";

const DOCS = new URL("../../docs/", import.meta.url);

/**
 * Each folder of programs, its heading in the menu, and what is predicted of them.
 * @type {[string, string, Program["predict"]][]}
 */
const FOLDERS = [
  ["starter", "The lab: your own", "class"],
  ["mystery", "The lab: predict and measure", "class"],
  ["buggy", "The lab: find the bug", "fault"],
];

/** The student's own program, which the page opens on. */
const OWN = "mine.py";

/** @type {(path: string) => string} */
const textOf = (path) => readFileSync(new URL(path, DOCS), "utf8");

/** @type {Program[]} */
const programs = FOLDERS.flatMap(([folder, group, predict]) =>
  readdirSync(new URL(`lab/${folder}`, DOCS))
    .filter((name) => name.endsWith(".py"))
    .sort((one, other) => Number(other === OWN) - Number(one === OWN) || one.localeCompare(other))
    .map((name) => ({
      name,
      group,
      file: posix.basename(name, ".py"),
      code: textOf(`lab/${folder}/${name}`),
      settings: { language: "python" },
      predict: name === OWN ? undefined : predict,
    })),
);

/**
 * A button that does in the page what `command` does in a terminal.
 * @param {string} command
 */
function button(command) {
  const [, flags, path] = command.match(/^dicesum check ((?:--\S+ \S+ )*)(\S+)$/) ?? [];
  const name = posix.basename(path ?? "");
  if (!programs.some((program) => program.name === name)) throw new Error(`The page cannot do: ${command}`);
  const pairs = [...flags.matchAll(/--(\S+) (\S+)/g)].map(([, flag, value]) => [
    flag.replace("-", "_"),
    { n2: "n^2", nlogn: "n log n" }[value] ?? value,
  ]);
  const data = `data-program="${name}" data-settings='${JSON.stringify(Object.fromEntries(pairs))}'`;
  return `<button type="button" ${data}>Open ${name}${flags && ", with this requirement"}</button>`;
}

const markdown = new Marked({
  renderer: {
    code: ({ text }) => `<p class="controls">${text.split("\n").map(button).join("\n")}</p>`,
    heading: ({ text }) => `</details><details name="lab"><summary>${text}</summary>`,
  },
});

// The page has its own title, and leaves out what only the command can do.
const text = textOf("lab.md").replace(/^# .*/, "").replaceAll(/<!-- command -->.*?<!-- end -->/gs, "");
const html = `${markdown.parse(text, { async: false }).replace("</details>", "")}</details>`;
console.log(JSON.stringify({ html, programs }));
