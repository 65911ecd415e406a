// The pack cannot write a manifest, so each correction goes to the clipboard and into a list.
const form = $("#correction");
const fields = form.elements;
const taken = $("#taken textarea");
// What was typed for a line, and not yet copied.
const drafts = new Map();

function showFields() {
  for (const label of $$("[data-for]")) label.hidden = label.dataset.for !== fields.action.value;
}

function completed(opening, rest) {
  // Every JSON string is a YAML string.
  const pairs = Object.entries(rest).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return `${opening}, ${pairs.join(", ")}}`;
}

function correctionOf({dataset, elements}) {
  if (dataset.whole) return dataset.whole;
  if (dataset.opening) return completed(dataset.opening, {reason: elements.reason.value});
  const action = fields.action.value;
  const [role, level] = fields.role.value.split(" ");
  const extra = {role: {role, level: level && Number(level)}, replace: {by: fields.by.value}}[action];
  const given = Object.entries({action, ...extra}).filter(([, value]) => value !== undefined);
  return completed(printedLine(chosen[0]).dataset.address, Object.fromEntries(given));
}

document.addEventListener("chosen", () => {
  const line = printedLine(chosen[0]);
  if (!line?.dataset.address) return;
  const quoted = JSON.parse(line.dataset.address.match(/\btext: ("(?:[^"\\]|\\.)*")/)[1]);
  fields.by.value = drafts.get(chosen[0]) ?? quoted;
  fields.action.value = line.matches(".dropped") ? "keep" : "replace";
  showFields();
});
fields.action.addEventListener("input", showFields);
fields.by.addEventListener("input", () => drafts.set(chosen[0], fields.by.value));
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("select")) form.requestSubmit();
});

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (event.target === form && !printedLine(chosen[0])?.dataset.address) return say("Choose a printed line first.", true);
  const correction = correctionOf(event.target);
  if (!taken.value.includes(correction)) taken.value = `${taken.value.trimEnd()}\n${correction}\n`.trimStart();
  taken.dispatchEvent(new Event("input"));
  try {
    await navigator.clipboard.writeText(correction);
    say(`Copied: ${correction}`);
  } catch {
    showPanel("taken");
    say("The browser does not allow copying. Take it from “Your corrections”.", true);
  }
});

taken.addEventListener("input", () => localStorage.setItem(location.pathname, taken.value));
start();
taken.value = localStorage.getItem(location.pathname) ?? "";
