// The pack cannot write a manifest, so each correction goes to the clipboard and into a list.
const form = $("#correction");
const fields = form.elements;
const taken = $("#taken textarea");
// What was typed for a line, and not yet copied.
const drafts = new Map();

function showFields() {
  for (const label of $$("[data-for]")) label.hidden = label.dataset.for !== fields.action.value;
}

// A line that the page does not show has none.
function addressOf(id) {
  const page = printedLine(id)?.closest("[data-addresses]");
  return page && JSON.parse(page.dataset.addresses)[id];
}

// A JSON string is a YAML string, once the signs are escaped that YAML takes for line ends or refuses.
function asYaml(correction) {
  const pairs = Object.entries(correction).filter(([, value]) => value !== undefined);
  const line = `- {${pairs.map(([key, value]) => `${key}: ${JSON.stringify(value)}`).join(", ")}}`;
  const escaped = (sign) => `\\u${sign.charCodeAt().toString(16).padStart(4, "0")}`;
  return line.replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, escaped);
}

function correctionOf({dataset, elements}) {
  if (dataset.whole) return dataset.whole;
  if (dataset.acceptance) return asYaml({...Object.fromEntries(JSON.parse(dataset.acceptance)), reason: elements.reason.value});
  const action = fields.action.value;
  const [role, level] = fields.role.value.split(" ");
  const extra = {role: {role, level: level && Number(level)}, replace: {by: fields.by.value}}[action];
  return asYaml({...addressOf(chosen[0]), action, ...extra});
}

document.addEventListener("chosen", () => {
  const line = printedLine(chosen[0]);
  fields.by.value = drafts.get(chosen[0]) ?? addressOf(chosen[0])?.text ?? "";
  if (!line) return;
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
  if (event.target === form && !addressOf(chosen[0])) return say("Choose a printed line first.", true);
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
