// The frame. The address holds all state, as #view/item?filters, so every screen has a link.

const tabs = el("nav", {"aria-label": "Views"});
const filters = el("form.filters", {role: "search", onsubmit: event => { event.preventDefault(); move(1); }});
const tally = el("p.tally.muted", {role: "status"});
const list = el(".list");
const detail = el("article", {tabindex: -1});
const main = el("main", el(".browser", filters, tally, list), detail);

let route = {};
let matching = [];

function readRoute() {
  const [, name, id, query] = location.hash.match(/^#?([^/?]*)\/?([^?]*)\??(.*)$/);
  return {name: Object.hasOwn(views, name) ? name : "findings", id, query: new URLSearchParams(query)};
}

function address(id, changes = {}) {
  const query = new URLSearchParams(route.query);
  for (const [name, value] of Object.entries(changes)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  return `#${route.name}${id ? `/${id}` : ""}${String(query) ? `?${query}` : ""}`;
}

function filter(changes) {
  history.replaceState(null, "", address("", changes));
  show();
}

function matches(view) {
  const words = (route.query.get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = Object.entries(view.facets).filter(([name]) => route.query.has(name));
  return view.items.filter(item => chosen.every(([name, valuesOf]) => valuesOf(item).includes(route.query.get(name))) &&
    words.every(word => (item.searched ??= view.text(item).toLowerCase()).includes(word)));
}

// counted returns each value of a facet with the number of its items, the most frequent first.
function counted(items, valuesOf) {
  return [...groupBy(items.flatMap(valuesOf), value => value)].map(([value, all]) => [value, all.length]).sort((a, b) => b[1] - a[1]);
}

function showFilters(view) {
  const menu = ([name, valuesOf]) => el("select", {name, "aria-label": name, onchange: event => filter({[name]: event.target.value})},
    el("option", {value: ""}, `any ${name}`), counted(view.items, valuesOf).map(([value]) => value).sort().map(value => el("option", {value}, value)));
  filters.replaceChildren(
    el("input", {type: "search", name: "q", placeholder: "Search  /", "aria-label": "Search", autocomplete: "off", oninput: event => filter({q: event.target.value})}),
    ...Object.entries(view.facets).map(menu));
}

function overview(view) {
  if (view.items.length === 0) return [el("h2", view.none), view.lead?.()];
  const bars = ([name, valuesOf]) => {
    const counts = counted(matching, valuesOf);
    const bar = ([value, n]) => {
      const link = el("a.bar", {href: address("", {[name]: value})}, el("span", value), el("b", n.toLocaleString("en")));
      link.style.setProperty("--share", `${100 * n / counts[0][1]}%`);
      return link;
    };
    return counts.length > 0 && el(`.by-${name}`, section(`By ${name}`, inBatches(counts, 12, bar)));
  };
  return [el("h2", count(matching.length, view.thing)), view.lead?.(), el(".facets", Object.entries(view.facets).filter(([name]) => name !== view.draws).map(bars)),
    view.overview?.(matching)];
}

function showList(view, selected) {
  const row = item => el("a.row", {href: address(item.id), "data-id": item.id}, view.row(item));
  list.replaceChildren(inBatches(matching, 200, row, matching.indexOf(selected)));
  tally.replaceChildren(el("span", matching.length < view.items.length && `${matching.length.toLocaleString("en")} of `, count(view.items.length, view.thing)),
    String(route.query) ? el("a", {href: `#${route.name}`}, "Clear the filters") : "");
}

const rowOf = id => list.querySelector(`[data-id="${CSS.escape(id)}"]`);

function show() {
  const previous = route;
  route = readRoute();
  const view = views[route.name];
  const selected = view.items.find(item => item.id === route.id);
  if (route.name !== previous.name) showFilters(view);
  for (const tab of tabs.children) tab.ariaCurrent = tab.hash === `#${route.name}` ? "page" : null;
  for (const field of filters.elements) field.value = route.query.get(field.name) ?? "";
  const refilters = route.name !== previous.name || String(route.query) !== String(previous.query);
  if (refilters) matching = matches(view);
  if (refilters || selected && !rowOf(route.id)) showList(view, selected);
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  main.classList.toggle("selected", Boolean(selected));
  detail.replaceChildren(el("div", selected ? [el("a.back", {href: address("")}, "← Overview"), view.detail(selected)] :
    [route.id && el("p.notice", "This report has no such item; it may have been fixed."), overview(view)]));
  document.title = `${selected ? shortWhere(selected) : view.title} · ${report.project} · hpcvet`;
  detail.scrollTop = 0;
  if (selected) {
    rowOf(route.id)?.setAttribute("aria-current", "true");
    rowOf(route.id)?.scrollIntoView({block: "nearest"});
    detail.focus({preventScroll: true});
    window.scrollTo(0, 0);
  } else if (previous.id && !refilters) {
    rowOf(previous.id)?.focus();
  }
}

function move(by) {
  const next = matching[matching.findIndex(item => item.id === route.id) + by];
  if (next) go(address(next.id));
}

function go(hash) {
  history.pushState(null, "", hash);
  show();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  const search = () => {
    // On a narrow window the detail hides the list.
    if (!filters.offsetParent) go(address(""));
    filters.elements.q.focus();
  };
  const action = {"/": search, j: () => move(1), k: () => move(-1), Escape: () => route.id && go(address(""))}[event.key];
  if (action) {
    event.preventDefault();
    action();
  }
}

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
}

function summary() {
  const errors = report.findings.filter(finding => finding.level === "error").length;
  const checked = report.constructs.filter(c => c.state === "checked").length;
  return `${count(errors, "error")}, ${count(report.findings.length - errors, "warning")}; ` +
    `${checked.toLocaleString("en")} of ${count(report.constructs.length, "construct")} checked in full`;
}

tabs.append(...Object.entries(views).map(([name, view]) => el("a", {href: `#${name}`}, view.title, el("span.muted", ` ${view.items.length.toLocaleString("en")}`))));
document.body.append(
  el("header", el("h1", {title: `hpcvet ${report.version}`}, "hpcvet ", el("span.muted", report.project)), tabs, el("span.summary.muted", summary()),
    el("span.keys.muted", el("kbd", "j"), el("kbd", "k"), " next, previous"), el("button", {onclick: switchTheme}, "Light / dark")),
  report.notices.length === 0 ? "" : el("details.notice", el("summary", `This report is incomplete: ${count(report.notices.length, "problem")}`),
    el("ul", report.notices.map(notice => el("li", notice)))),
  main);
addEventListener("hashchange", show);
addEventListener("keydown", onKey);
show();
