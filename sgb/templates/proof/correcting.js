// Turns what the editor chooses and types into requests.
const typing = $("#typing");
const field = $("textarea", typing);
const PASSAGE = "p, li, h2, h3, h4, h5, h6, td, th, dt, dd, figcaption, pre";
// The words that the field was opened for, and what was typed over others and not saved.
let typedOver;
const drafts = new Map();
// The paragraphs that are chosen as a whole. They may go on where no page is loaded.
let blocks = [];

const passageOf = (element) => element.closest(PASSAGE);
const spansOf = (passage) => $$("[data-line]", passage).filter((span) => passageOf(span) === passage);
const chosenSpans = () => $$("[data-line]", edition).filter((span) => chosen.includes(span.dataset.line));
const textOf = (pieces) => pieces.map(([, text]) => text).join("");
// The server counts characters, and a browser counts some of them twice.
const characters = (text, length) => [...text.slice(0, length)].length;

function counted({pieces, start, end}) {
  return {pieces, start: characters(textOf(pieces), start), end: characters(textOf(pieces), end)};
}

// The text of these spans as whole words, also where a line ends inside one, and what is selected of it.
function wordsOf(spans) {
  const selection = getSelection();
  const range = selection.isCollapsed ? null : selection.getRangeAt(0);
  const pieces = [];
  const selected = [];
  for (const passage of new Set(spans.map(passageOf))) {
    const all = spansOf(passage).filter((span) => !span.closest(".marker"));
    const own = all.filter((span) => spans.includes(span));
    if (!own.length) continue;
    const [first, last] = [own[0], own.at(-1)].map((span) => all.indexOf(span));
    const whole = all.map((span) => span.textContent).join("");
    const offset = (index) => all.slice(0, index).reduce((sum, span) => sum + span.textContent.length, 0);
    let [from, to] = [offset(first), offset(last + 1)];
    while (from < to && /\s/.test(whole[from])) from += 1;
    while (from < to && /\s/.test(whole[to - 1])) to -= 1;
    while (from > 0 && /\S/.test(whole[from - 1])) from -= 1;
    while (to < whole.length && /\S/.test(whole[to])) to += 1;
    if (pieces.length) pieces.push([pieces.at(-1)[0], " "]);
    const shift = textOf(pieces).length - from;
    all.forEach((span, index) => {
      const start = offset(index);
      const text = span.textContent.slice(Math.max(from - start, 0), Math.max(to - start, 0));
      if (!text) return;
      pieces.push([Number(span.dataset.line), text]);
      const node = span.firstChild;
      if (!range?.intersectsNode(node)) return;
      selected.push(shift + start + (range.startContainer === node ? range.startOffset : 0));
      selected.push(shift + start + (range.endContainer === node ? range.endOffset : node.length));
    });
  }
  const length = textOf(pieces).length;
  return {pieces, start: Math.max(selected[0] ?? 0, 0), end: Math.min(selected.at(-1) ?? length, length)};
}

// The words that a command is meant for.
function meant() {
  if (!typing.hidden) {
    if (field.value === field.defaultValue) return {...typedOver, start: field.selectionStart, end: field.selectionEnd};
    return say("Press Enter first, to save what you have typed.", true);
  }
  const words = wordsOf(chosenSpans());
  return words.pieces.length ? words : say("Choose a line first.", true);
}

function closeField() {
  if (typing.hidden) return;
  if (field.value === field.defaultValue) drafts.delete(String(typedOver.pieces));
  else drafts.set(String(typedOver.pieces), field.value);
  if (typing.contains(document.activeElement)) edition.focus();
  typing.hidden = true;
}

async function saveWords(edit, words = meant()) {
  const sent = field.value;
  if (!words || !(await save({...edit, words: counted(words)}))) return;
  // More may have been typed meanwhile.
  if (field.value !== sent) return;
  field.defaultValue = sent;
  closeField();
}

commands.type = () => {
  const words = typing.hidden && meant();
  if (!words) return field.focus();
  typedOver = words;
  field.defaultValue = textOf(words.pieces);
  field.value = drafts.get(String(words.pieces)) ?? field.defaultValue;
  typing.hidden = false;
  typing.style.top = `${box(chosenSpans().at(-1)).bottom - box(edition).top + edition.scrollTop + 4}px`;
  const isAll = words.start === 0 && words.end === field.defaultValue.length;
  field.focus();
  field.setSelectionRange(words.start, isAll ? 0 : words.end);
};
for (const action of ["italic", "upright"]) commands[action] = () => saveWords({do: "slant", action});
commands.split = () => saveWords({do: "break", action: "split"});
commands.join = () => {
  const span = chosenSpans().at(-1);
  if (!span) return say("Choose a line of the second paragraph first.", true);
  return saveWords({do: "break", action: "join"}, {...wordsOf(spansOf(passageOf(span))), start: 0});
};

function saveLines(edit) {
  return chosen.length ? save({do: "lines", lines: chosen.map(Number), blocks, ...edit}) : say("Choose a line first.", true);
}
for (const action of ["keep", "drop"]) commands[action] = () => saveLines({action});

commands.block = () => {
  const passages = [...new Set(chosenSpans().map(passageOf))];
  if (!passages.length) return say("Choose a line first.", true);
  const ids = passages.map(({dataset}) => dataset.block).filter(Boolean);
  const all = $$(PASSAGE, edition).filter((each) => passages.includes(each) || ids.includes(each.dataset.block));
  choose([...new Set(all.flatMap(spansOf).map((span) => span.dataset.line))], {shown: chosen[0]});
  blocks = ids;
};

function roleIn(form) {
  const [role, level] = form.elements.role.value.split(" ");
  return {role, level: level && Number(level)};
}

const alike = $("#alike form");
let alikeLine;
const rule = () => ({do: "alike", line: alikeLine, scope: alike.elements.scope.value, ...roleIn(alike)});

function preview() {
  const list = $("#alike > div");
  const edit = rule();
  const isWanted = () => JSON.stringify(edit) === JSON.stringify(rule());
  list.textContent = "Looking for what would change …";
  // Arrow keys pass over many roles, and only the last is wanted.
  inTurn(async () => {
    if (!isWanted()) return;
    const {html} = await send("preview", {version: state.version, edit}).catch((error) => (list.textContent = error.message));
    if (html && isWanted()) list.innerHTML = html;
  });
}
alike.addEventListener("change", preview);

commands.alike = () => {
  const line = printedLine(chosen[0]);
  if (!line) return say("Choose a line first.", true);
  alikeLine = Number(chosen[0]);
  $("#alike > p").textContent = `Every block that is set in ${line.dataset.style} and now has the role “${line.dataset.role}”.`;
  alike.elements.role.value = $("#role").elements.role.value;
  showPanel("alike");
  alike.elements.role.focus();
  preview();
};

const tie = $("#marker form");
let signs;

commands.marker = () => {
  const words = meant();
  if (!words) return;
  const text = textOf(words.pieces);
  signs = [...text.matchAll(/\S+/g)].map(({0: word, index}) => {
    // Punctuation may follow a marker that was taken for text.
    const number = word.match(/(\d+|[*†‡§]+)\p{P}*$/u);
    const end = index + (number ? number.index + number[1].length : word.length);
    return {...words, start: index, end, note: number?.[1] ?? ""};
  });
  const isAll = words.end - words.start === text.length;
  const likeliest = isAll ? signs.findIndex(({note}) => note) : signs.findLastIndex(({start}) => start < words.end);
  tie.elements.sign.replaceChildren(...signs.map(({start, end}, index) => new Option(text.slice(start, end), index)));
  tie.elements.sign.selectedIndex = Math.max(likeliest, 0);
  tie.elements.sign.dispatchEvent(new Event("change"));
  closeField();
  showPanel("marker");
  tie.elements.sign.focus();
};
tie.elements.sign.addEventListener("change", ({target}) => (tie.elements.note.value = signs[target.value].note));

function editOf(form) {
  const edit = JSON.parse(form.dataset.edit);
  for (const {name, value, defaultValue, dataset} of $$("[name]", form)) {
    if (!dataset.scope) edit[name] = value;
    else if (value !== defaultValue) edit[dataset.scope] = {...edit[dataset.scope], [name]: value};
  }
  return edit;
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  event.preventDefault();
  if (form === typing) return saveWords({do: "retype", typed: field.value}, typedOver);
  if (form.dataset.edit) return save(editOf(form), form);
  const saved = await (form === alike ? save(rule())
    : form === tie ? save({do: "tie", words: counted(signs[tie.elements.sign.value]), note: tie.elements.note.value})
    : saveLines({action: "role", ...roleIn(form)}));
  if (!saved) return;
  if (form.closest("#panels")) showPanel();
  edition.focus();
});

document.addEventListener("keydown", (event) => {
  const {key, target, ctrlKey, metaKey, shiftKey} = event;
  if (event.isComposing) return;
  const withControl = (ctrlKey || metaKey) && key.toLowerCase();
  const inPane = [print, edition, document.body].includes(target);
  const command =
    (target === field && {i: "italic", u: "upright", enter: "split"}[withControl]) ||
    (inPane && {z: shiftKey ? "redo" : "undo", y: "redo"}[withControl]);
  if (command) commands[command]();
  else if (key === "Enter" && target.matches("textarea:not([data-scope]), form select")) target.form.requestSubmit();
  else return key === "Escape" && closeField();
  event.preventDefault();
}, true);

// A selection with the mouse chooses the lines that it touches.
edition.addEventListener("click", ({target, shiftKey}) => {
  const selection = getSelection();
  if (selection.isCollapsed || shiftKey || typing.contains(target)) return;
  const spans = $$("[data-line]", edition).filter((span) => selection.containsNode(span, true));
  if (spans.length) choose([...new Set(spans.map((span) => span.dataset.line))], {from: spans[0]});
});
for (const pane of [print, edition]) {
  pane.addEventListener("dblclick", ({target}) => target.closest("[data-line]") && commands.type());
}

document.addEventListener("chosen", () => {
  closeField();
  blocks = [];
  const span = lineIn(edition, chosen[0]);
  const heading = span?.closest("h2, h3, h4, h5, h6");
  const role = heading ? `heading ${heading.className[1] ?? heading.tagName[1]}` : printedLine(chosen[0])?.dataset.role;
  const list = $("#role").elements.role;
  list.value = [...list.options].some((option) => option.value === role) ? role : "body";
});

show(state);
if (!pageList.value) showPanel("corrections");
start();
watch();
