// Talks to the server: fetches pages as they come into sight, sends changes, and shows what came of them.
let state = JSON.parse($("script[data-state]").dataset.state);
// The numbers of the pages whose content is that of `state.version`.
const loaded = new Set();
const inSight = new Set();
// One request at a time, so that each knows what the one before has changed.
let queue = Promise.resolve();
let unanswered = 0;
let proofread = [];

function inTurn(task) {
  unanswered += 1;
  document.body.ariaBusy = "true";
  const done = queue.then(task).catch((error) => say(error.message, true));
  queue = done.then(() => (document.body.ariaBusy = String(--unanswered > 0)));
  return done;
}

async function ask(address, body) {
  const headers = {Accept: "application/json", "Content-Type": "application/json", "X-Proof-Token": state.token};
  const response = await fetch(address, {headers, ...(body && {method: "POST", body: JSON.stringify(body)})}).catch(() => {
    throw new Error("There is no answer. Start 'sgb-html proof' again; what you have typed stays here.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.refused);
  return answer;
}

const query = (numbers) => `?${new URLSearchParams([...new Set(numbers)].map((number) => ["page", number]))}`;
const shownPages = () => [pageList.value, ...[...inSight].map((page) => page.dataset.sheet)];

function showSheets(sheets) {
  holding(() => {
    for (const [number, contents] of Object.entries(sheets)) {
      [print, edition].forEach((pane, index) => ($(".content", pageIn(pane, number)).innerHTML = contents[index]));
      loaded.add(number);
    }
  });
  markChosen();
}

// What the editor has typed into a panel outlasts its renewal, unless it is in the form that was just saved.
function showPanels(panels, saved) {
  const typed = $$("[data-field]").filter((field) => field.value !== field.defaultValue && field.form !== saved);
  const focused = document.activeElement;
  const panel = focused.closest("#panels > *");
  const open = $$(".finding:not(.info)");
  const current = $(".finding.current");
  for (const [name, html] of Object.entries(panels)) document.getElementById(name).innerHTML = html;
  const twin = (field) => $$("[data-field]").find((each) => each.dataset.field === field.dataset.field);
  for (const field of typed) if (twin(field)) twin(field).value = field.value;
  if (!focused.isConnected) ((focused.form !== saved && twin(focused)) || (panel.id === "findings" ? edition : panel)).focus();
  const same = $$(".finding:not(.info)").find((each) => each.dataset.name === current?.dataset.name);
  if (same) markFinding(same);
  else if (open.includes(current)) nextFinding = open.indexOf(current);
}

function showStatus({token, building, trouble}) {
  Object.assign(state, {token, building});
  $("#output").textContent = building ? "Writing output/ …" : trouble && `output/ is not up to date: ${trouble}`;
  $("#output").classList.toggle("refused", Boolean(trouble));
}

function showProofread(labels = proofread) {
  proofread = labels;
  for (const sheet of $$(".sheet")) sheet.classList.toggle("proofread", labels.includes(sheet.dataset.label));
  for (const option of pageList.options) {
    const {label} = pageIn(edition, option.value).dataset;
    option.textContent = labels.includes(label) ? `${label} ✓` : label;
  }
  showPressed();
}

function showPressed() {
  $("[data-command=proofread]").ariaPressed = String(Boolean(pageIn(edition, pageList.value)?.matches(".proofread")));
}

function show(next, saved) {
  if (String(next.frame) !== String(state.frame)) {
    reloading = true;
    return location.reload();
  }
  state = next;
  loaded.clear();
  showPanels(next.panels, saved);
  showSheets(next.sheets);
  showStatus(next);
  if (next.title) $("h1").textContent = next.title;
  for (const direction of ["undo", "redo"]) $(`[data-command=${direction}]`).disabled = !next[direction];
  inTurn(async () => showProofread(await ask("proofread")));
  document.dispatchEvent(new Event("panel"));
}

// A server that was started again has a new token.
async function send(address, body) {
  return ask(address, body).catch(async (error) => {
    const {token} = state;
    showStatus(await ask("status"));
    if (state.token === token) throw error;
    return ask(address, body);
  });
}

const renew = async () => show(await ask(`state${query(shownPages())}`));

// Resolves to the server's answer, or to nothing if it refuses. Without `version`, the latest is meant.
function post(address, body, then, version) {
  return inTurn(async () => {
    try {
      return then(await send(address + query(shownPages()), {version: version ?? state.version, ...body})) ?? true;
    } catch (error) {
      await poll().catch(() => {});
      throw error;
    }
  });
}

// A request that names a place in a list must be of the version that showed the list.
function save(edit, form) {
  say("Saving …");
  const then = (next) => {
    show(next, form);
    say("Saved.");
  };
  return post("change", {edit}, then, form?.dataset.edit && state.version);
}

async function poll() {
  const status = await ask("status");
  showStatus(status);
  if (status.version === state.version) return false;
  await renew();
  return true;
}

async function watch() {
  if (!document.hidden && !unanswered) {
    const status = await ask("status").catch((error) => ({...state, building: false, trouble: error.message}));
    if (!unanswered) showStatus(status);
    if (!unanswered && status.version !== state.version) {
      inTurn(async () => (await poll()) && say("This chapter was changed elsewhere. You now see it as it is."));
    }
  }
  setTimeout(watch, state.building ? 500 : 2000);
}

async function load(numbers) {
  const missing = numbers.filter((number) => !loaded.has(number));
  if (!missing.length) return;
  const {version, sheets} = await ask(`sheets${query(missing)}`);
  if (version === state.version) showSheets(sheets);
  else show(await ask(`state${query([...missing, ...shownPages()])}`));
}
pages.load = (number) => inTurn(() => load([String(number)]));

for (const pane of [print, edition]) {
  const notice = (entries) => {
    for (const {target, isIntersecting} of entries) inSight[isIntersecting ? "add" : "delete"](target);
    inTurn(async () => {
      const wasEmpty = !loaded.has(pageList.value);
      await load(shownPages());
      if (wasEmpty && leader) follow(leader);
    });
  };
  const observer = new IntersectionObserver(notice, {root: pane, rootMargin: "100% 0px"});
  for (const page of $$(":scope > [data-sheet]", pane)) observer.observe(page);
}

for (const direction of ["undo", "redo"]) {
  commands[direction] = () =>
    post("step", {direction}, (next) => {
      show(next);
      say(direction === "undo" ? "Undone." : "Done again.");
    });
}

commands.proofread = async () => {
  const sheet = pageIn(edition, pageList.value);
  if (!sheet) return;
  const mark = {page: Number(pageList.value), proofread: !sheet.matches(".proofread")};
  if (!(await post("proofread", mark, showProofread, state.version))) return;
  say(`Page ${sheet.dataset.label} is ${mark.proofread ? "" : "no longer "}marked as proofread.`);
  if (mark.proofread) turn(1);
};
document.addEventListener("page", showPressed);

document.addEventListener("panel", async () => {
  if ($("#changes").hidden) return;
  const list = $("#changes > div");
  list.textContent = "Comparing …";
  // It waits for the build, so it does not hold up the queue.
  await ask("changes").then(({html}) => (list.innerHTML = html), (error) => (list.textContent = error.message));
});

let reloading = false;
addEventListener("beforeunload", (event) => {
  const typed = $$("[data-field], #typing:not([hidden]) textarea").some((field) => field.value !== field.defaultValue);
  if (typed && !reloading) event.preventDefault();
});
