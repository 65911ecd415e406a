// Pagefind names the chapters that may fit. It also offers those that share only a word's first letters, and
// it knows no printed pages. So the passages are sought in the editions themselves.
const CHAPTERS_AT_ONCE = 8;
const PASSAGES_SHOWN = 3;
const EXCERPT_LETTERS = 70;
const CONTEXT_WORDS = 4;
const QUOTES = /["„“”«»‹›]/;
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
const INLINE = "a, span, em, strong, sup, sub, del, ins, mark, code, ruby";
const NOT_THE_TEXT = "[role=doc-backlink], nav, summary";
// Stands for such a part. It is no context for a text fragment, as a browser may pass over it or not.
const GAP = "\ufffc";

const [input, status, results, more] = ["search", "status", "results", "more"].map((id) => document.getElementById(id));
const fold = (word) => word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ß", "ss");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A term is a phrase in quotation marks of any kind, or what stands between two spaces.
function termsOf(query) {
  return query.split(QUOTES)
    .flatMap((part, place) => place % 2 ? [{typed: part, exact: true}] : part.split(/\s+/).map((typed) => ({typed})))
    .map((term) => ({...term, words: (term.typed.match(WORD) ?? []).map(fold)}))
    .filter((term) => term.words.length);
}

// Outside quotation marks, "Kirche" finds "Kirchenbau", and "Kirchen" finds "Kirche".
function fits(word, sought, exact) {
  if (word === sought || exact || /\d$/.test(sought)) return word === sought;
  return word.startsWith(sought) || (word.length > 3 && sought.startsWith(word) && /^(e[mnrs]?|[nsx])$/.test(sought.slice(word.length)));
}

// An edition as one string. `shown` has a line break wherever a browser may end its search for a text
// fragment. `text` has the same length, with a filler in place of what is not the book's words.
function read(edition) {
  let shown = "", text = "";
  const places = [], markerPages = new Map(), place = {};
  const write = (visible, own) => { shown += visible; text += own; };
  const mark = (change) => places.push({...Object.assign(place, change), start: text.length});
  const walk = (node, inMarker) => {
    if (node.nodeType === Node.TEXT_NODE) {
      const data = node.data.replaceAll("\n", " ");
      return write(data, inMarker ? "\u200b".repeat(data.length) : data);
    }
    if (node.nodeType !== Node.ELEMENT_NODE) return;
    if (node.matches(".page, .margin")) {
      write("\n", "\u2060");
      if (node.dataset.page) mark({page: node.dataset.page});
      return;
    }
    if (node.matches(NOT_THE_TEXT)) return write(`\n${GAP}\n`, "\n\n\n");
    const isMarker = node.matches("[role=doc-noteref]");
    if (isMarker) markerPages.set(node.getAttribute("href").slice(1), place.page);
    if (node.matches("[role=doc-endnotes] > ol > li")) {
      // Footnotes have no page marks. They are printed on the page of their marker.
      const page = notesArePaged ? place.page : markerPages.get(node.id);
      mark({page, id: node.id, note: node.getAttribute("value") ?? node.dataset.label});
    }
    const edge = node.matches(INLINE) ? "" : "\n";
    write(edge, edge);
    for (const child of node.childNodes) walk(child, isMarker);
    write(edge, edge);
  };
  const notesArePaged = Boolean(edition.querySelector("[role=doc-endnotes] .page"));
  mark({page: edition.querySelector(".page")?.dataset.page});
  for (const part of edition.querySelectorAll("h1, header .authors, header .front, main")) walk(part, false);
  return {shown, text, places};
}

// The stretches of `text` that fit a term. A page may turn within a word.
function hitsOf(text, terms) {
  const found = [...text.matchAll(/[\p{L}\p{N}](?:\u2060*[\p{L}\p{N}\p{M}])*/gu)];
  const folded = found.map(([word]) => fold(word.replaceAll("\u2060", "")));
  return terms.map((term) => folded.flatMap((_, first) => {
    if (!term.words.every((sought, n) => fits(folded[first + n] ?? "", sought, term.exact))) return [];
    const last = found[first + term.words.length - 1];
    return [{start: found[first].index, end: last.index + last[0].length, term}];
  }));
}

// One passage for each line of text. Those come first that have the most of the terms near them.
function passagesOf(hits) {
  const passages = [];
  for (const hit of hits.flat().sort((one, other) => one.start - other.start)) {
    const last = passages.at(-1);
    if (last && hit.start < last.at(-1).end) continue;
    if (last && hit.start < last[0].end + EXCERPT_LETTERS) last.push(hit);
    else passages.push([hit]);
  }
  const variety = (passage) => new Set(passage.map((hit) => hit.term)).size;
  return passages.sort((one, other) => variety(other) - variety(one));
}

// Makes the browser scroll to the hit and mark it, with no script in the edition.
function textFragment(shown, {start, end}) {
  const escape = (part) => encodeURIComponent(part).replaceAll("-", "%2D");
  const reach = 2 * EXCERPT_LETTERS;
  const before = shown.slice(Math.max(start - reach, 0), start).trimEnd().split("\n").at(-1).trim();
  const after = shown.slice(end, end + reach).trimStart().split("\n")[0].trim();
  const prefix = before.split(" ").slice(-CONTEXT_WORDS).join(" ").replace(GAP, "");
  const suffix = after.split(" ").slice(0, CONTEXT_WORDS).join(" ").replace(GAP, "");
  const pieces = shown.slice(start, end).split("\n").map((piece) => piece.trim()).filter(Boolean);
  const hit = (pieces.length > 1 ? [pieces[0], pieces.at(-1)] : pieces).map(escape);
  return ":~:text=" + [prefix && `${escape(prefix)}-`, ...hit, suffix && `-${escape(suffix)}`].filter(Boolean).join(",");
}

function passageItem(url, {shown, text, places}, hits) {
  const {page, note, id} = places.findLast((place) => place.start <= hits[0].start);
  const label = [page && `${words.page} ${page}`, note && `${words.note} ${note}`].filter(Boolean).join(", ");
  const anchor = id ?? (page ? `page-${page.replaceAll(" ", "-")}` : "");
  const plain = (from, to) => text.slice(Math.max(from, 0), to).replace(/[\u200b\u2060]/g, "");
  const whole = (part, cutWord) => part.length > EXCERPT_LETTERS / 2 ? part.replace(cutWord, "…") : part;
  const before = plain(hits[0].start - EXCERPT_LETTERS, hits[0].start), after = plain(hits.at(-1).end, hits.at(-1).end + EXCERPT_LETTERS);
  return element("li", {},
    element("a", {href: `${url}#${anchor}${textFragment(shown, hits[0])}`}, label || "→"),
    before.includes("\n") ? before.split("\n").at(-1) : whole(before, /^\S*/),
    ...hits.flatMap((hit, n) => [n ? plain(hits[n - 1].end, hit.start) : "", element("mark", {}, plain(hit.start, hit.end))]),
    after.includes("\n") ? after.split("\n")[0] : whole(after, /\S*$/));
}

const editions = new Map();
async function editionAt(url) {
  if (!editions.has(url)) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    const edition = new DOMParser().parseFromString(await response.text(), "text/html");
    const [title, volume] = ["h1", "header .volume"].map((part) => edition.querySelector(part)?.textContent ?? "");
    editions.set(url, {title, volume, lang: edition.documentElement.lang, ...read(edition)});
  }
  return editions.get(url);
}

// Nothing, if the chapter lacks one of the terms.
async function chapterItem(candidate, terms) {
  const url = (await candidate.data()).raw_url.slice(1).split("/").map(encodeURIComponent).join("/");
  const edition = await editionAt(url), hits = hitsOf(edition.text, terms);
  if (!hits.every((ofTerm) => ofTerm.length)) return null;
  const passages = passagesOf(hits), further = passages.slice(PASSAGES_SHOWN);
  const list = (some) => element("ul", {lang: edition.lang}, ...some.map((passage) => passageItem(url, edition, passage)));
  const item = element("li", {},
    element("h2", {lang: edition.lang}, edition.title),
    element("p", {lang: edition.lang, className: "imprint"}, edition.volume),
    list(passages.slice(0, PASSAGES_SHOWN)));
  if (further.length) {
    const details = item.appendChild(element("details", {}, element("summary", {}, `${words.further} ${further.length}`)));
    details.addEventListener("toggle", () => details.append(list(further)), {once: true});
  }
  return item;
}

let latest;
async function search(pagefind, query, wanted = CHAPTERS_AT_ONCE) {
  const mine = (latest = Symbol()), terms = termsOf(query), items = [];
  history.replaceState({wanted}, "", query ? `?${new URLSearchParams({q: query})}` : location.pathname + location.hash);
  const typed = terms.map((term) => term.typed).join(" ");
  let waiting = [], said;
  try {
    if (terms.length) waiting = (await pagefind.search(terms.length === 1 && terms[0].exact ? `"${typed}"` : typed)).results;
    while (waiting.length && items.length < wanted && latest === mine) {
      const batch = waiting.splice(0, wanted - items.length);
      items.push(...(await Promise.all(batch.map((candidate) => chapterItem(candidate, terms)))).filter(Boolean));
    }
    said = items.length ? `${words.found} ${items.length}${waiting.length ? "+" : ""}` : words.none;
  } catch {
    said = words.failed;
  }
  if (latest !== mine) return;
  status.textContent = terms.length ? said : "";
  results.replaceChildren(...items);
  more.hidden = !waiting.length;
}

// The search index is not committed, and a browser cannot read it from a plain folder.
const pagefind = await import("./pagefind/pagefind.js").catch(() => null);
if (pagefind) {
  let timer;
  const soon = (delay) => { clearTimeout(timer); timer = setTimeout(() => search(pagefind, input.value.trim()), delay); };
  input.addEventListener("input", () => soon(250));
  input.form.addEventListener("submit", (event) => { event.preventDefault(); soon(0); });
  more.addEventListener("click", () => search(pagefind, input.value.trim(), history.state.wanted + CHAPTERS_AT_ONCE));
  input.value ||= new URLSearchParams(location.search).get("q") ?? "";
  search(pagefind, input.value.trim(), history.state?.wanted);
} else {
  input.disabled = true;
  status.replaceChildren(document.getElementById("no-search").content);
}
