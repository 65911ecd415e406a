// Keeps print and edition matched, and knows which page, lines and finding are chosen.
const $ = (query, within = document) => within.querySelector(query);
const $$ = (query, within = document) => [...within.querySelectorAll(query)];
const print = $("#print");
const edition = $("#edition");
const pageList = $("#page");
// How far down a pane the two are held level.
const EYE = 1 / 3;
const ZOOMS = [0.75, 1, 1.25, 1.5, 2, 3];
// What the buttons with a `data-command` do.
const commands = {};
// `proof` fetches a page's content when it is needed. The pack has it all.
const pages = {load: async () => {}};
// The ids of the chosen lines, in reading order.
let chosen = [];
// Where this script has scrolled each pane to. Any other position is the editor's doing.
const placed = new Map();
// The pane that the editor has scrolled last, unless this script has moved both since.
let leader;
// Where in the list of open findings to go on, once the current one is gone.
let nextFinding = 0;

const box = (element) => element.getBoundingClientRect();
const other = (pane) => (pane === print ? edition : print);
const eye = (pane) => box(pane).top + pane.clientHeight * EYE;
const pageIn = (pane, number) => $(`:scope > [data-sheet="${number}"]`, pane);
const pageOf = (element) => element.closest("#print > *, #edition > *");
const lineIn = (pane, id) => $(`[data-line="${id}"]`, pane);
const printedLine = (id) => document.getElementById(`line-${id}`);
const lineIds = (within) => [...new Set($$("[data-line]", within).map((span) => span.dataset.line))];
const nearest = (items, distance) => items.reduce((best, item) => (distance(item) < distance(best) ? item : best), items[0]);

function say(text, refused = false) {
  $("#said").textContent = text;
  $("#said").classList.toggle("refused", refused);
}

function scroll(pane, by) {
  pane.scrollTop += by;
  placed.set(pane, pane.scrollTop);
}

function showPage(number) {
  pageList.value = number;
  document.dispatchEvent(new Event("page"));
}

// Scrolls the other pane so that the twin of `element` stands level with it.
function level(pane, element) {
  const twin = lineIn(other(pane), element.dataset.line);
  if (!twin) return;
  const {top, bottom, left, right} = box(other(pane));
  const height = Math.min(Math.max(box(element).top, top + 8), bottom - 40);
  scroll(other(pane), box(twin).top - height);
  if (box(twin).left < left || box(twin).right > right) other(pane).scrollLeft += box(twin).left - left - 16;
}

function follow(pane) {
  const height = eye(pane);
  const all = $$(":scope > [data-sheet]", pane);
  const page = all.find((each) => box(each).bottom > height) ?? all.at(-1);
  if (!page) return;
  showPage(page.dataset.sheet);
  const away = (element) => Math.max(box(element).top - height, height - box(element).bottom, 0);
  const lines = $$(pane === print ? ".line:not(.dropped)" : "[data-line]", page);
  const least = Math.min(...lines.map(away));
  if (least < 60) {
    // Of two columns, stay in the one that the other pane shows.
    const jump = ({dataset}) => {
      const twin = lineIn(pageIn(other(pane), page.dataset.sheet), dataset.line);
      return twin ? Math.abs(box(twin).top - height) : Infinity;
    };
    const line = nearest(lines.filter((each) => away(each) <= least + 4), jump);
    if (jump(line) < Infinity) return level(pane, line);
  }
  const twin = box(pageIn(other(pane), page.dataset.sheet));
  const share = (height - box(page).top) / box(page).height;
  scroll(other(pane), twin.top + share * twin.height - height);
}

function markChosen() {
  for (const element of $$(".chosen")) element.classList.remove("chosen");
  for (const id of chosen) for (const element of $$(`[data-line="${id}"]`)) element.classList.add("chosen");
  const line = printedLine(chosen[0]);
  if (!line) return $("#why").replaceChildren("Click a line, or press ↓.");
  const {role, style, why, printed} = line.dataset;
  const part = (tag, textContent) => Object.assign(document.createElement(tag), {textContent});
  $("#why").replaceChildren(
    part("strong", `${line.matches(".dropped") ? "Dropped as " : ""}${role}`),
    [style && `, set in ${style}`, why && `. The evidence: ${why}`, ". "].join(""),
    part("q", printed),
    chosen.length > 1 ? ` and ${chosen.length - 1} more lines` : "",
  );
}

// Chooses lines, and shows the one with the id `shown` in both panes. `from` is the element that was clicked.
function choose(ids, {shown = ids[0], from} = {}) {
  chosen = ids;
  leader = undefined;
  markChosen();
  const pane = from && print.contains(from) ? print : edition;
  const element = from ?? lineIn(pane, shown);
  if (element) {
    const {top, bottom} = box(pane);
    if (!from && (box(element).top < top + 40 || box(element).bottom > bottom - 60)) {
      scroll(pane, box(element).top - eye(pane));
    }
    level(pane, element);
    showPage(pageOf(element).dataset.sheet);
  }
  const finding = $(`.finding[data-at="${ids[0]}"]`);
  if (finding && $(".finding.current")?.dataset.at !== ids[0]) markFinding(finding);
  document.dispatchEvent(new Event("chosen"));
}

async function goToPage(number) {
  await pages.load(number);
  choose([]);
  for (const pane of [print, edition]) scroll(pane, box(pageIn(pane, number)).top - box(pane).top);
  showPage(number);
}

function turn(by) {
  const option = pageList.options[pageList.selectedIndex + by];
  return option && goToPage(option.value);
}

async function step(by, extend) {
  const from = lineIn(edition, by > 0 ? chosen.at(-1) : chosen[0]);
  let page = pageIn(edition, pageList.value);
  let id;
  if (from && pageOf(from) === page) {
    const ids = lineIds(page);
    id = ids[ids.indexOf(from.dataset.line) + by];
  } else {
    // Nothing on this page is chosen, so it starts with the first line in sight.
    id = $$("[data-line]", page).find((span) => box(span).top >= box(edition).top)?.dataset.line;
    extend = false;
  }
  while (!id && (page = by > 0 ? page.nextElementSibling : page.previousElementSibling)?.dataset.sheet) {
    await pages.load(page.dataset.sheet);
    id = lineIds(page).at(by > 0 ? 0 : -1);
  }
  getSelection().removeAllRanges();
  if (id) choose(extend ? (by > 0 ? [...chosen, id] : [id, ...chosen]) : [id], {shown: id});
}

function markFinding(finding) {
  $(".finding.current")?.classList.remove("current");
  finding.classList.add("current");
  finding.scrollIntoView({block: "nearest"});
}

async function goToFinding(finding) {
  showPanel("findings");
  markFinding(finding);
  const {at, on} = finding.dataset;
  if (on) await goToPage(document.getElementById(on).dataset.sheet);
  if (at) choose([at]);
  edition.focus();
  say(finding.firstElementChild.textContent);
}

commands.next = ({shiftKey}) => {
  const open = $$(".finding:not(.info)");
  if (!open.length) return say("No error or warning is open.");
  const index = open.indexOf($(".finding.current"));
  const next = index < 0 ? nextFinding - shiftKey : index + (shiftKey ? -1 : 1);
  return goToFinding(open.at(next % open.length));
};

// Shows one panel, or none. The panes change their width, so their place is found again.
function showPanel(name) {
  if ($("#panels > :not([hidden])")?.id === name) return;
  holding(() => {
    for (const panel of $$("#panels > *")) panel.hidden = panel.id !== name;
    for (const button of $$("[data-panel]")) button.ariaExpanded = String(button.dataset.panel === name);
  });
  document.dispatchEvent(new Event("panel"));
}

// Makes a change to the layout, and keeps what the editor looks at in its place.
function holding(change) {
  const inSight = (element) => element && box(element).bottom > box(edition).top && box(element).top < box(edition).bottom;
  const page = pageIn(edition, pageList.value);
  const id = inSight(lineIn(edition, chosen[0])) ? chosen[0] : null;
  const anchor = (pane) => (id && lineIn(pane, id)) || pageIn(pane, pageList.value);
  const before = page && [print, edition].map((pane) => box(anchor(pane)).top);
  change();
  if (page) [print, edition].forEach((pane, index) => scroll(pane, box(anchor(pane)).top - before[index]));
}

function zoom(by) {
  const now = ZOOMS.indexOf(Number(print.style.getPropertyValue("--zoom") || 1));
  print.style.setProperty("--zoom", ZOOMS[now + by] ?? ZOOMS[now]);
  const line = lineIn(edition, chosen[0]);
  if (line && pageOf(line).dataset.sheet === pageList.value) level(edition, line);
  else follow(edition);
}
commands.larger = () => zoom(1);
commands.smaller = () => zoom(-1);

function goToAnchor(hash) {
  const target = document.getElementById(decodeURIComponent(hash.slice(1)));
  if (target?.matches(".finding")) return goToFinding(target);
  if (target?.matches(".sheet")) return goToPage(target.dataset.sheet);
}

for (const pane of [print, edition]) {
  pane.addEventListener("scroll", () => {
    if (Math.abs(pane.scrollTop - (placed.get(pane) ?? 0)) < 1) return;
    placed.set(pane, pane.scrollTop);
    follow((leader = pane));
  });
  pane.addEventListener("click", ({target, shiftKey}) => {
    const from = target.closest("[data-line]");
    if (!from) return;
    const ids = lineIds(pageIn(edition, pageOf(from).dataset.sheet));
    const [first, last] = [chosen[0], from.dataset.line].map((id) => ids.indexOf(id)).sort((a, b) => a - b);
    choose(shiftKey && first >= 0 ? ids.slice(first, last + 1) : [from.dataset.line], {from});
  });
}
pageList.addEventListener("change", () => goToPage(pageList.value));

// A click on a button leaves the selection and the focus where they are.
document.addEventListener("mousedown", (event) => event.target.closest("[data-command]") && event.preventDefault());
document.addEventListener("click", (event) => {
  const {target} = event;
  const link = target.closest("a[href^='#']");
  const {command, panel} = target.closest("button")?.dataset ?? {};
  if (link) {
    event.preventDefault();
    goToAnchor(link.hash);
  } else if (command) {
    commands[command](event);
  } else if (panel) {
    showPanel(document.getElementById(panel).hidden ? panel : undefined);
    document.getElementById(panel).focus();
  }
});

document.addEventListener("keydown", (event) => {
  const {key, target, shiftKey} = event;
  if (event.defaultPrevented || event.isComposing) return;
  if (key === "Escape") return edition.focus();
  if (![print, edition, document.body].includes(target) || event.ctrlKey || event.metaKey || event.altKey) return;
  const move = {
    ArrowDown: () => step(1, shiftKey),
    ArrowUp: () => step(-1, shiftKey),
    PageDown: () => turn(1),
    PageUp: () => turn(-1),
  }[key];
  const control = $$("[data-key]").find(
    (each) => each.dataset.key.toLowerCase() === key.toLowerCase() && !each.closest(".finding:not(.current)"),
  );
  if (!move && !control) return;
  event.preventDefault();
  if (move) return pageList.value && move();
  if (control.closest("#findings")) showPanel("findings");
  if (control.matches("input, select")) control.focus();
  else control.dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true, shiftKey}));
});

async function start() {
  for (const button of $$("[data-panel]")) button.ariaExpanded = "false";
  if ($(".finding:not(.info)")) showPanel("findings");
  edition.focus();
  await goToAnchor(location.hash);
  addEventListener("hashchange", () => goToAnchor(location.hash));
}
