// Switches, steppers and questions.

// A row of buttons that sets `key`. It returns a function that shows the choice, and gives it.
function addSwitch(parent, name, key, choices, first) {
  const set = add(parent, "div", { className: "switch", role: "group", ariaLabel: name, hidden: choices.length < 2 });
  for (const choice of choices) {
    add(set, "button", { textContent: choice, value: choice, onclick: () => changeView({ [key]: choice }, { undoable: true }) });
  }
  return () => {
    const now = choiceOf(key, choices, first);
    all("button", set).forEach((button) => (button.ariaPressed = button.value === now));
    return now;
  };
}

const choiceOf = (key, choices, first) => (choices.includes(chosen(key)) ? chosen(key) : first);

// Shows one of a group's panels at a time. A panel's data-view names its choice in each switch.
// Switches of one name share a key, the name's last word, so one choice governs them all.
function addSwitches(group) {
  const panels = all("[data-view]", group);
  const views = panels.map((panel) => panel.dataset.view.split("|"));
  const first = views[Math.max(0, panels.findIndex((panel) => "first" in panel.dataset))];
  if (!first) return;
  const controls = add(group, "div", { className: "controls" });
  group.prepend(controls);
  const switches = group.dataset.switches.split("|").map((name, index) => {
    const key = name.split(" ").at(-1).toLowerCase();
    const choices = [...new Set(views.map((choices) => choices[index]))];
    // The whole appendix has one switch for the kind of number, in the bar.
    if (key === "number" && group.closest(".appendix")) return () => choiceOf(key, choices, first[index]);
    return addSwitch(controls, name, key, choices, first[index]);
  });
  controls.hidden = !controls.firstChild;
  watchers.push(() => {
    const now = switches.map((show) => show()).join("|");
    panels.forEach((panel) => (panel.hidden = panel.dataset.view !== now));
  });
}

function keepHiddenLines(group) {
  const key = `hide.${group.dataset.hideable}`;
  const boxes = all(".lines input", group);
  const hidden = () => boxes.filter((box) => !box.checked).map((box) => box.value);
  group.addEventListener("change", () => changeView({ [key]: hidden() }, { undoable: true }));
  watchers.push(() => {
    for (const box of boxes) {
      box.checked = !chosenList(key).includes(box.value);
      box.onchange();
    }
  });
}

// For each idea that has steps, counted from 0: the step `now`, the `last`, and the `choices` that show one.
const stepsOf = new Map();

// Back and Next buttons and a slider, for a picture that has frames.
function addStepper(picture) {
  const frames = all(".frame", picture);
  if (frames.length < 2) return;
  const key = `step.${picture.dataset.name}`;
  const within = (step) => Math.max(0, Math.min(frames.length - 1, step));
  const step = () => within(parseInt(chosen(key)) - 1 || 0);
  const choices = (to) => ({ [key]: within(to) ? within(to) + 1 : null });
  const go = (to) => changeView(choices(to), { undoable: true });

  const bar = add(picture, "div", { className: "controls stepper", role: "group", ariaLabel: "Step through the picture" });
  const back = add(bar, "button", { textContent: "Back", onclick: () => go(step() - 1) });
  const slider = add(bar, "input", { type: "range", min: 1, max: frames.length, ariaLabel: "Step", autocomplete: "off" });
  const next = add(bar, "button", { textContent: "Next", onclick: () => go(step() + 1) });
  const caption = add(picture, "output", { className: "frame-caption", ariaLive: "polite" });
  picture.querySelector("svg").after(bar, caption);
  picture.classList.add("stepped");
  // Back undoes a whole drag at once.
  let isDragging = false;
  slider.oninput = () => {
    changeView(choices(slider.valueAsNumber - 1), { undoable: !isDragging });
    isDragging = true;
  };
  slider.onchange = () => (isDragging = false);
  // The browser would bring the control alone into view, and leave the picture behind.
  bar.addEventListener("focusin", ({ target }) => {
    if (target.matches(":focus-visible")) requestAnimationFrame(() => picture.scrollIntoView({ block: "nearest" }));
  });

  stepsOf.set(picture.closest(".idea"), { now: step, last: () => frames.length - 1, choices });
  watchers.push(() => {
    const now = step();
    slider.value = now + 1;
    back.ariaDisabled = now === 0;
    next.ariaDisabled = now === frames.length - 1;
    frames.forEach((frame, index) => frame.classList.toggle("now", index === now));
    all("[data-since]", picture).forEach((part) => part.classList.toggle("to-come", part.dataset.since > now));
    say(caption, `Step ${now + 1} of ${frames.length}. ${frames[now].dataset.caption}`);
  });
}

const showsAnswers = () => chosen("answers") === "all";

// Keeps what an idea shows out of sight until the reader has chosen an answer.
function addQuestion(question) {
  const idea = question.closest(".idea");
  const key = `answer.${idea.id}`;
  const choices = all("details", question);
  const letter = (choice) => "abcd"[choices.indexOf(choice)];
  const right = letter(question.querySelector("[data-right]"));
  const answer = () => choices.map(letter).find((it) => it === chosen(key)) ?? (showsAnswers() && right);
  for (const choice of choices) {
    choice.querySelector("summary").onclick = (event) => {
      event.preventDefault();
      changeView({ [key]: letter(choice) }, { undoable: true });
    };
  }
  const skip = add(question, "button", { className: "skip" });
  skip.onclick = () => changeView({ [key]: answer() ? null : right }, { undoable: true });

  stepsOf.set(idea, {
    now: () => Number(!showsAnswers() && Boolean(answer())),
    last: () => Number(!showsAnswers()),
    choices: (step) => ({ [key]: step ? answer() || right : null }),
  });
  watchers.push(() => {
    choices.forEach((choice) => (choice.open = letter(choice) === answer()));
    idea.classList.toggle("asking", !answer());
    idea.classList.toggle("answered", Boolean(answer()));
    say(skip, answer() ? "Ask me again" : "Just show me");
    skip.hidden = showsAnswers();
  });
}

all("[data-switches]").forEach(addSwitches);
all("[data-hideable]").forEach(keepHiddenLines);
all("figure.picture").forEach(addStepper);
all(".question").forEach(addQuestion);
