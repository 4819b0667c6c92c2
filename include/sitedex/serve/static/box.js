// The search box. It stands where its script tag does, and asks the server that the script came from.
(() => {
  const STYLE = "box.css"; // pages.py puts that file's text here.
  const PAGE_SIZE = 10;
  const MAX_RESULTS = 100; // Of one request.
  const MAX_SHOWN = 1000;
  const MAX_QUERY_LENGTH = 500; // In any script, its URL then fits the 8 kB that proxies commonly allow.
  const ICONS = {
    search: "M8.5 3a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zm4 9.5L17 17",
    clear: "M5 5l10 10M15 5L5 15",
    document: "M5 2.5h6.5l4 4v11H5zM11 3v4h4",
    section: "M8 3L6.5 17M13.5 3L12 17M3.5 7.5h13.5M3 12.5h13.5",
    enter: "M16 4v5a3 3 0 0 1-3 3H4m4-4l-4 4 4 4",
  };

  const script = document.currentScript;
  const isInline = "inline" in script.dataset;
  const prefix = isInline ? "" : "sitedex-"; // Another page has parameters of its own.

  function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  function icon(name) {
    const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
    svg.setAttribute("viewBox", "0 0 20 20");
    svg.ariaHidden = true;
    path.setAttribute("d", ICONS[name]);
    svg.append(path);
    return svg;
  }

  const hint = (key, action) => element("span", {}, element("kbd", {}, key), ` ${action}`);
  const input = element("input", {
    id: "query", type: "search", placeholder: "Search", maxlength: MAX_QUERY_LENGTH, dir: "auto", enterkeyhint: "go",
    autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: false,
    role: "combobox", "aria-label": "Search", "aria-autocomplete": "list", "aria-controls": "hits", "aria-expanded": false,
  });
  const shortcut = element("kbd", { id: "shortcut", "aria-hidden": true }, /Mac/.test(navigator.platform) ? "⌘ K" : "Ctrl K");
  const clear = element("button", { id: "clear", "aria-label": "Clear" }, icon("clear"));
  const close = element("button", { id: "close" }, "Close");
  const facets = element("div", { id: "facets", role: "group", "aria-label": "Filters" });
  const status = element("span", { role: "status" });
  const asTyped = element("button", { id: "as-typed", hidden: "" });
  const list = element("div", { id: "hits", role: "listbox", "aria-label": "Results", hidden: "" });
  const more = element("button", { id: "more", hidden: "" }, "Show more results");
  const frame = element(
    isInline ? "div" : "dialog",
    { id: "frame", lang: "en", "aria-label": "Search", ...(isInline ? { role: "search" } : { closedby: "any" }) },
    element("div", { id: "top" }, element("label", { id: "field" }, icon("search"), input, shortcut, clear), close),
    element("div", { id: "panel" }, facets, element("p", { id: "summary" }, status, " ", asTyped), list, more),
    element("div", { id: "keys", "aria-hidden": true }, hint("↑ ↓", "Choose"), hint("Enter", "Open"), hint("Esc", "Close")),
  );

  let filters = {}; // One value for each name.
  let isExact = false; // Whether the reader has turned a correction down.
  let wanted = PAGE_SIZE;
  let chosen = -1;
  let requests; // Aborts those of the search under way.
  let answered; // Resolves once that search's results are shown, or it has failed or been replaced.
  let shownSearch; // The parameters that gave the results on show.

  // The address

  function readAddress() {
    const parameters = new URLSearchParams(location.search);
    const pairs = parameters.getAll(`${prefix}filter`).map((pair) => pair.match(/^(.+?):(.*)$/s)?.slice(1));
    input.value = (parameters.get(`${prefix}q`) ?? "").slice(0, MAX_QUERY_LENGTH).toWellFormed();
    filters = Object.fromEntries(pairs.filter(Boolean));
    isExact = parameters.has(`${prefix}exact`);
    wanted = Math.min(Math.max(parseInt(parameters.get(`${prefix}shown`)) || 0, PAGE_SIZE), MAX_SHOWN);
    if (isInline || input.value || pairs.length) search();
    else if (frame.open) frame.close();
  }

  function writeAddress() {
    const own = [
      ["q", input.value],
      ...Object.entries(filters).map((pair) => ["filter", pair.join(":")]),
      ["exact", isExact && "1"],
      ["shown", wanted > PAGE_SIZE && wanted],
    ].filter(([, value]) => value).map(([name, value]) => `${prefix}${name}=${encodeURIComponent(value)}`);
    const isOwn = new RegExp(`^${prefix}(q|filter|exact|shown)=`);
    const address = new URL(location);
    address.search = [...address.search.slice(1).split("&").filter((pair) => pair && !isOwn.test(pair)), ...own].join("&");
    if (address.href !== location.href) history.replaceState(history.state, "", address);
  }

  // Asking the server

  class Refusal extends Error {}

  async function get(route, { filters, ...others }, signal) {
    const parameters = new URLSearchParams({ ...others, typing: true, filters: JSON.stringify(filters) });
    if (script.dataset.site) parameters.set("site", script.dataset.site);
    const response = await fetch(new URL(`api/${route}?${parameters}`, script.src), { signal });
    const body = await response.json();
    if (!response.ok) throw new Refusal(body.detail);
    return body;
  }

  // A word that one site lacks would be corrected once the search is narrowed to that site. So the search without
  // filters decides which words are searched for.
  async function firstHits(asked, signal) {
    const isNarrowed = asked.correct && asked.query && Object.keys(asked.filters).length;
    const [hits, unfiltered = hits] = await Promise.all([
      get("find", asked, signal),
      isNarrowed ? get("find", { ...asked, filters: {}, max_results: 1 }, signal) : undefined,
    ]);
    const correction = unfiltered[0]?.searched_for ?? null;
    if (correction === (hits[0]?.searched_for ?? null)) return { hits, correction, parameters: asked };
    const parameters = { ...asked, query: correction ?? asked.query, correct: false };
    return { hits: await get("find", parameters, signal), correction, parameters };
  }

  async function showResults(signal) {
    // Without words or a filter, the server would have to count every document.
    if (!input.value.trim() && !Object.keys(filters).length) return showOnly("Type to search.");
    const { hits, correction, parameters } = await firstHits({ query: input.value, filters, correct: !isExact }, signal);
    signal.throwIfAborted();
    shownSearch = parameters;
    showSummary(hits[0], correction);
    list.replaceChildren();
    append(hits);
    choose(input.value.trim() ? 0 : -1);
    (isInline ? window : frame).scrollTo(0, 0);
    showFacets(parameters, signal).catch(() => signal.aborted || facets.replaceChildren());
    await showWanted(signal);
  }

  async function showWanted(signal) {
    while (!more.hidden && list.children.length < wanted) {
      const skip = list.children.length;
      const hits = await get("find", { ...shownSearch, skip, max_results: Math.min(wanted - skip, MAX_RESULTS) }, signal);
      signal.throwIfAborted();
      append(hits);
    }
  }

  // Runs one step of a search, unless a later search replaces it.
  async function attempt(step) {
    const { signal } = requests;
    try {
      await step(signal);
    } catch (error) {
      if (signal.aborted) return;
      showOnly(error instanceof Refusal ? `The search failed: ${error.message}.` : "Search is not available.");
    }
    writeAddress();
  }

  function search() {
    if (!isInline && !frame.open) frame.showModal();
    requests?.abort();
    requests = new AbortController();
    more.hidden = true;
    answered = attempt(showResults);
  }

  function searchAnew() {
    wanted = PAGE_SIZE;
    search();
  }

  async function showMore() {
    const first = list.children.length;
    if (wanted > first) return; // They are on their way.
    wanted = first + PAGE_SIZE;
    await attempt(showWanted);
    if (first < list.children.length) choose(first, { scroll: true });
  }

  // Showing the answer

  function showOnly(message) {
    status.textContent = message;
    asTyped.hidden = true;
    list.replaceChildren();
    append([]);
    choose(-1);
    showSelects([]);
  }

  function showSummary(first, correction) {
    const words = (correction ?? input.value).trim();
    const count = !first ? "No results"
      : `${first.total_is_exact ? "" : "About "}${first.total.toLocaleString("en")} result${first.total === 1 ? "" : "s"}`;
    status.textContent = words && (correction || !first) ? `${count} for “${words}”.` : count;
    asTyped.textContent = `Search for “${input.value.trim()}” instead`;
    asTyped.hidden = !correction;
  }

  function append(hits) {
    for (const hit of hits) list.append(hitElement(hit, list.children.length));
    list.hidden = !list.children.length;
    input.ariaExpanded = !list.hidden;
    more.hidden = !hits.length || list.children.length >= Math.min(hits[0].total, MAX_SHOWN);
  }

  // The snippet is safe HTML. Every other text goes in as text.
  function hitElement(hit, place) {
    const title = hit.title || hit.url;
    const path = [title, ...hit.section.filter((heading, level) => level > 0 || !title.includes(heading))];
    const name = element("b", {}, path.pop());
    const kind = hit.file_type === "html" ? "" : element("i", {}, hit.file_type);
    const snippet = Object.assign(element("p", {}), { innerHTML: hit.snippet });
    const text = element("div", { dir: "auto", lang: hit.language ?? "" }, element("small", {}, path.join(" › ")), name, kind, snippet);
    const attributes = { id: `hit-${place}`, role: "option", "aria-selected": false, tabindex: -1, href: linkOf(hit) };
    const option = element("a", attributes, icon(path.length ? "section" : "document"), text, icon("enter"));
    // Scrolling under a resting pointer must not take the choice from the keyboard.
    option.addEventListener("pointermove", ({ movementX, movementY }) => (movementX || movementY) && choose(place));
    return option;
  }

  // A browser does not follow a link from a web page to a file or a bucket, so the server shows that document's text.
  function linkOf({ link, url, site }) {
    if (/^https?:/.test(link)) return link;
    return new URL(`read?${new URLSearchParams({ url, site })}${link.slice(url.length)}`, script.src);
  }

  function choose(place, { scroll = false } = {}) {
    list.children[chosen]?.setAttribute("aria-selected", false);
    const option = list.children[place];
    chosen = option ? place : -1;
    if (!option) return input.removeAttribute("aria-activedescendant");
    option.ariaSelected = true;
    input.setAttribute("aria-activedescendant", option.id);
    if (scroll) option.scrollIntoView({ block: "nearest" });
  }

  // A facet that is on is counted without its own filter, so that it still offers its other values.
  async function showFacets(parameters, signal) {
    const nameOf = (row) => (row.facet === "keyword" ? "tag" : row.facet);
    const [rows, ...alternatives] = await Promise.all([
      get("facets", parameters, signal),
      ...Object.keys(filters).map(async (name) => {
        const others = await get("facets", { ...parameters, filters: { ...filters, [name]: null } }, signal);
        return others.filter((row) => nameOf(row) === name);
      }),
    ]);
    signal.throwIfAborted();
    const total = rows.reduce((sum, row) => sum + (row.facet === "site" ? row.documents : 0), 0);
    const groups = Map.groupBy([...rows.filter((row) => !isOn(nameOf(row))), ...alternatives.flat()], nameOf);
    showSelects([...groups].filter(([name, values]) => isOn(name) || values.some((row) => row.documents < total)));
  }

  const isOn = (name) => Object.hasOwn(filters, name);

  // A filter that is on is always shown, so that it can be taken off. A list that stays keeps its focus.
  function showSelects(groups) {
    const offered = new Map([...Object.keys(filters).map((name) => [name, []]), ...groups]);
    for (const select of [...facets.children]) if (!offered.has(select.name)) select.remove();
    for (const [name, values] of offered) {
      const label = name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
      const select = [...facets.children].find((each) => each.name === name)
        ?? facets.appendChild(element("select", { name, "aria-label": label }));
      const options = values.map(({ value, documents }) => new Option(`${value} (${documents.toLocaleString("en")})`, value));
      select.replaceChildren(new Option(isOn(name) ? "All" : label, ""), ...options);
      select.classList.toggle("on", isOn(name));
      if (isOn(name)) {
        const option = options.find(({ value }) => value.toLowerCase() === filters[name].toLowerCase())
          ?? select.appendChild(new Option("", filters[name]));
        Object.assign(option, { text: `${label}: ${option.value}`, selected: true });
      }
    }
  }

  // What the reader does

  async function openChosen() {
    const asked = answered;
    await asked;
    if (asked === answered && !requests?.signal.aborted) list.children[chosen]?.click();
  }

  function retype(text) {
    if (text !== undefined) input.value = text;
    isExact = false;
    searchAnew();
  }

  input.oninput = () => retype();
  input.onclick = () => {
    if (!isInline && !frame.open) search();
  };
  input.onkeydown = (event) => {
    if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Escape") isInline ? retype("") : frame.close();
    else if (!isInline && !frame.open) search();
    else if (event.key === "Enter") openChosen();
    else if (event.key === "ArrowUp") choose(Math.max(chosen - 1, 0), { scroll: true });
    else if (chosen + 1 < list.children.length) choose(chosen + 1, { scroll: true });
    else if (!more.hidden) showMore();
  };
  facets.onchange = ({ target: { name, value } }) => {
    filters = { ...filters, [name]: value };
    if (!value) delete filters[name];
    searchAnew();
    if (!facets.children.length) input.focus(); // The list that had the focus has gone.
  };
  clear.onclick = () => {
    retype("");
    input.focus();
  };
  asTyped.onclick = () => {
    isExact = true;
    searchAnew();
    input.focus();
  };
  more.onclick = ({ pointerType }) => {
    if (pointerType !== "touch") input.focus({ preventScroll: true }); // On a phone, that would bring up the keyboard.
    showMore();
  };
  close.onclick = () => frame.close();
  frame.onclose = () => {
    if (frame.open) return; // The next key has opened it again.
    requests.abort();
    [input.value, filters, isExact, wanted] = ["", {}, false, PAGE_SIZE];
    showOnly("");
    writeAddress();
  };
  // To the page, these keys do not seem to come from an input, so they would set off its shortcuts.
  for (const type of ["keydown", "keypress", "keyup"]) frame.addEventListener(type, (event) => event.stopPropagation());

  function onShortcut(event) {
    if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (!isInline && !frame.open) search();
    input.focus();
    input.select();
  }

  function start() {
    const host = element("sitedex-search", isInline ? {} : { class: "embedded" });
    const sheet = new CSSStyleSheet(); // Unlike a style element, it passes any Content-Security-Policy.
    sheet.replaceSync(STYLE);
    Object.assign(host.attachShadow({ mode: "open" }), { adoptedStyleSheets: [sheet] }).append(frame);
    document.body.contains(script) ? script.after(host) : document.body.prepend(host);
    addEventListener("keydown", onShortcut, { capture: true });
    addEventListener("popstate", readAddress);
    readAddress();
    if (isInline) input.focus();
  }

  document.body ? start() : addEventListener("DOMContentLoaded", start);
})();
