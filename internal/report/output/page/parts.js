"use strict";
// The pieces that all views are made of. Text from the report only ever becomes a text node.

const report = JSON.parse(document.getElementById("report").textContent);

// el("a.big", {href: "#"}, children...) makes an element. The attributes may be left out.
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  if (classes.length) node.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value !== false && value !== undefined) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

const count = (n, thing) => `${n.toLocaleString("en")} ${thing}${n === 1 ? "" : "s"}`;
const fileName = place => report.files[place.file].name;
const sourceLine = (place, line = place.line) => report.files[place.file].lines[line];
const where = place => `${fileName(place)}:${place.line}`;
const shortWhere = place => where(place).split("/").pop();
const sameLine = (a, b) => a.file === b.file && a.line === b.line;
const tone = word => word.replaceAll(" ", "-");
const badge = (text, kind = text) => el(`span.badge.${tone(kind)}`, text);
const section = (title, ...children) => el("section", el("h3", title), children);
const scroller = (selector, ...children) => el(`${selector}.scrolls`, {tabindex: 0}, children);

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// excerpt shows the lines that the report holds of some ranges of a file. Each mark
// is a place that is highlighted, with a kind and perhaps a message to show under its line.
function excerpt(file, ranges, marks) {
  const numbers = new Set();
  for (const [first, last] of ranges) {
    for (let n = first; n <= last; n++) if (report.files[file].lines[n] !== undefined) numbers.add(n);
  }
  const rows = [];
  let previous;
  for (const line of [...numbers].sort((a, b) => a - b)) {
    if (previous && line > previous + 1) rows.push(el(".gap", {"aria-hidden": "true"}, "⋯"));
    previous = line;
    const text = report.files[file].lines[line];
    const here = marks.filter(mark => mark.line === line);
    const {from = 0, to = 0, kind} = here[0] ?? {};
    rows.push(el(kind ? `.line.marked.${kind}` : ".line", el("span.number", String(line)),
      el("code", text.slice(0, from), to > from && el("mark", text.slice(from, to)), text.slice(Math.max(from, to)))));
    rows.push(here.filter(mark => mark.message).map(mark => el(`.remark.${mark.kind}`, mark.message)));
  }
  const lost = marks.filter(mark => mark.message && !numbers.has(mark.line));
  rows.push(lost.map(mark => el(`.remark.${mark.kind}`, `line ${mark.line}: ${mark.message}`)));
  return el("figure.source", el("figcaption", report.files[file].name), numbers.size ? "" : el(".gap", "The source could not be read."), rows);
}

const around = (place, lines) => [place.line - lines, place.line + lines];

function diffView(diff) {
  const lines = diff.replace(/\n$/, "").split("\n");
  const kindOf = (line, i) => {
    const namesFile = line.startsWith("--- ") && lines[i + 1]?.startsWith("+++ ") || line.startsWith("+++ ") && lines[i + 1]?.startsWith("@@");
    return namesFile ? "head" : {"+": "added", "-": "removed", "@": "head"}[line[0]] ?? "same";
  };
  return el("pre.diff", lines.map((line, i) => el(`span.${kindOf(line, i)}`, line + "\n")));
}

function table(heads, rows) {
  return scroller("div", el("table", el("thead", el("tr", heads.map(head => el("th", {scope: "col"}, head)))),
    el("tbody", rows.map(row => el("tr", row.map(cell => el("td", cell)))))));
}

// The pages of the checks use only this much of Markdown. Their links lead to pages that are not here.
function inline(text) {
  return text.split(/(`[^`]+`|\*\*[^*]+\*\*|\[[^\]]+\]\([^)]+\))/).map((part, i) => {
    if (i % 2 === 0) return part;
    if (part[0] === "`") return el("code", part.slice(1, -1));
    return part[0] === "*" ? el("strong", inline(part.slice(2, -2))) : inline(part.slice(1, part.indexOf("](")));
  });
}

function markdown(text) {
  return text.replaceAll("\r\n", "\n").split(/^```.*\n?/m).map((part, i) => {
    if (i % 2) return el("pre", part);
    return part.split(/\n{2,}/).map(block => block.trim()).filter(Boolean).map(block => {
      if (block.startsWith("#")) return el("h4", block.replace(/^#+ */, ""));
      if (block.startsWith("|")) {
        const [heads, , ...rows] = block.split("\n").map(row => row.split(/(?<!\\)\|/).slice(1, -1).map(cell => inline(cell.replaceAll("\\|", "|"))));
        return table(heads, rows);
      }
      const [lead, ...items] = block.split(/^- /m);
      return [lead && el("p", inline(lead)), items.length > 0 && el("ul", items.map(item => el("li", inline(item))))];
    });
  });
}
