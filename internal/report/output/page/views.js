// The three views. Each names its items, the facets that filter them, a row for the list, and the detail.

const lineKey = place => `${place.file}:${place.line}`;
const findingsByLine = groupBy(report.findings, lineKey);
const findingsByFile = groupBy(report.findings, finding => finding.file);
const linkTo = (view, item) => `#${view}/${item.id}`;
const isAboutData = finding => /datamove$|^cuda(copy|sync|unset|pointer|free|leak)$/.test(finding.check);

// A check of directives says which step it objects to. For CUDA, it is the one on the finding's line.
function findingsOn(step) {
  const here = isLoopEdge(step) ? [] : (findingsByLine.get(lineKey(step)) ?? []).filter(isAboutData);
  return here.filter(finding => finding.check.startsWith("cuda") || step.mark === "fault" && finding.column === step.column);
}

const timelinesByFinding = new Map();
for (const timeline of report.timelines) {
  for (const step of timeline.steps) {
    const findings = findingsOn(step);
    // A finding that a comment or the baseline hides is not marked.
    if (step.mark === "fault" && !findingsByLine.has(lineKey(step))) delete step.mark;
    for (const finding of findings) timelinesByFinding.set(finding, (timelinesByFinding.get(finding) ?? new Set()).add(timeline));
  }
}

const findingLink = finding => el(`a.remark.${finding.level}`, {href: linkTo("findings", finding)}, `${finding.message} [${finding.check}]`);

function raceSide(side, i) {
  return el(`.side.side${i}`, el("h4", el("span.who", side.who), ` ${side.does}`),
    side.calls && el("ol.calls", side.calls.map(call => el("li", "calls ", el("b", call.message), el("span.muted", ` at ${shortWhere(call)}`), el("code", sourceLine(call)?.trim())))),
    excerpt(side.file, [around(side, 3)], [{...side, kind: `side${i}`}]));
}

function racePicture(sides) {
  const arrow = (side, i) => el(`.reach.side${i}`, el("span", side.does), el(`.arrow.${(side.does === "reads") === (i === 0) ? "toHost" : "toDevice"}`));
  const who = (side, i) => el(`.runner.side${i}`, side.who);
  return [el(".collision", who(sides[0], 0), arrow(sides[0], 0), el(".cell", "the same memory", el("small", "in either order")), arrow(sides[1], 1), who(sides[1], 1)),
    el(".sides", sides.map(raceSide))];
}

function findingDetail(finding) {
  const marks = [{...finding, kind: finding.level}, ...(finding.notes ?? []).map(note => ({...note, kind: "note"}))];
  const [summary, ...page] = (report.checks[finding.check] ?? "").split("\n");
  const pictures = [...timelinesByFinding.get(finding) ?? []].slice(0, 3);
  const between = file => finding.between?.file === file ? [[finding.between.first, finding.between.last]] : [];
  const ranges = (file, here) => [...here.map(mark => around(mark, mark.kind === "note" ? 2 : 4)), ...between(file)];
  return [
    el("p.meta", badge(finding.level), el("code", finding.check), el("span", `${where(finding)}:${finding.column}`)),
    el("h2", finding.message),
    finding.sides && section("The two accesses", racePicture(finding.sides)),
    pictures.length > 0 && section("The two copies", pictures.map(timeline => timelinePicture(timeline, () => ""))),
    section("In the source", [...groupBy(marks, mark => mark.file)].map(([file, here]) => excerpt(file, ranges(file, here), here))),
    (finding.fixes ?? []).map(fix => section(`Fix: ${fix.title}`,
      el("p.muted", fix.safe ? ["It is safe, and ", el("code", "hpcvet -fix"), " applies it."] : "Check that it is what you mean; hpcvet does not apply it."),
      fix.diff ? diffView(fix.diff) : el("p", "The file has changed, so the fix no longer fits."))),
    summary && section(`About ${finding.check}: ${summary}`, el(".doc", markdown(page.join("\n")))),
  ];
}

function timelineMarks(timeline) {
  const has = mark => timeline.steps.some(step => step.mark === mark || mark === "fault" && findingsOn(step).length > 0);
  return timeline.marks ??= Object.keys(markWords).filter(has);
}

function timelineDetail(timeline) {
  return [el("p.meta", el("span", where(timeline))), el("h2", el("code", timeline.array), ` in ${timeline.func}`),
    timelinePicture(timeline, step => findingsOn(step).map(findingLink))];
}

const constructTitle = c => c.kind === "region" && c.tables ? `'${c.name}' in ${c.tables[0].func}` : `${c.kind} ${c.name}`.trim();
const findingsIn = c => c.findings ??= (findingsByFile.get(c.file) ?? []).filter(finding => c.line <= finding.line && finding.line <= c.end);

function sharingTable(sharing) {
  const title = `Variables of ${sharing.title === "kernel" || sharing.title === "launch" ? `the ${sharing.title}` : `'${sharing.title}', line ${sharing.line}`}`;
  if (!sharing.rows) return section(title, el("p.muted", "It has none."));
  const used = (_, i) => sharing.rows.some(row => row[i]);
  const heads = ["variable", "sharing", sharing.title === "launch" ? "points to" : "on the device", "use", "reason"];
  return section(title, table(heads.filter(used), sharing.rows.map(([name, ...rest]) => [el("code", name), ...rest].filter(used))));
}

function constructDetail(c) {
  const findings = findingsIn(c);
  return [
    el("p.meta", badge(c.state), el("span", where(c))), el("h2", constructTitle(c)),
    c.cause && el("p", `It is ${c.state} because of ${c.cause}.`),
    findings.length > 0 && section(count(findings.length, "finding"), findings.slice(0, 50).map(findingLink)),
    c.tables ? c.tables.map(sharingTable) : el("p.muted", "How its variables are shared is not known."),
    section("In the source", excerpt(c.file, [[c.line - 2, Math.min(c.end, c.line + 24)]], [{...c, kind: "note"}])),
  ];
}

// constructMap has a tile for each construct, file by file. The list offers the same links to the keyboard.
function constructMap(constructs) {
  const tile = c => el(`a.tile.${tone(c.state)}`, {href: linkTo("map", c), tabindex: -1, "aria-label": `${constructTitle(c)}, line ${c.line}: ${c.state}`,
    title: `${constructTitle(c)}, line ${c.line}: ${c.state}${c.cause ? ` (${c.cause})` : ""}`}, findingsIn(c).length > 0 && "!");
  return section("Map", el(".legend", ["checked", "checked in part", "not checked", "switched off"].map(state => el("span", el(`i.tile.${tone(state)}`), state)), "! has a finding"),
    inBatches([...groupBy(constructs, fileName)], 100, ([name, here]) => el(".tiles", el("span", name), el("div", here.map(tile)))));
}

// inBatches makes the nodes of a long list only as they are asked for. It begins with the batch that holds an index.
function inBatches(items, size, nodeOf, index = 0) {
  let first = Math.floor(Math.max(index, 0) / size) * size;
  let shown = first;
  const earlier = el("button.earlier", "Show earlier ones");
  const more = el("button.more");
  const box = el("div", earlier, more);
  const extend = upTo => {
    const nodes = items.slice(shown, upTo).map(nodeOf);
    shown += nodes.length;
    for (const node of nodes) more.before(node);
    more.textContent = `Show more (${(items.length - shown).toLocaleString("en")} left)`;
    more.hidden = shown === items.length;
    return nodes;
  };
  const focus = node => (node.querySelector("a") ?? node).focus();
  more.onclick = () => focus(extend(shown + size)[0]);
  earlier.onclick = () => {
    first -= size;
    const nodes = items.slice(first, first + size).map(nodeOf);
    earlier.after(...nodes);
    earlier.hidden = first === 0;
    focus(nodes.at(-1));
  };
  earlier.hidden = first === 0;
  extend(first + size);
  return box;
}

// markedSteps leads from the findings to what only the pictures show.
function markedSteps() {
  return ["readsOld", "unread", "idle", "resent"].map(mark => {
    const arrays = report.timelines.filter(timeline => timelineMarks(timeline).includes(mark)).length;
    return arrays > 0 && el(`a.remark.${mark}`, {href: `#data?${new URLSearchParams({mark: markWords[mark]})}`},
      `Data movement: ${count(arrays, "array")} with a step that ${markWords[mark]}`);
  });
}

const views = {
  findings: {
    title: "Findings", thing: "finding", items: report.findings, detail: findingDetail,
    lead: markedSteps,
    none: "No findings. The map shows how much was checked.",
    facets: {level: f => [f.level], check: f => [f.check], file: f => [fileName(f)]},
    text: f => `${where(f)} ${f.check} ${f.level} ${f.message}`,
    row: f => [el("span.top", badge(f.level), el("span.muted", f.check), el("span.muted.place", where(f))), el("span", f.message)],
  },
  data: {
    title: "Data movement", thing: "array", items: report.timelines, detail: timelineDetail,
    none: "No array was seen to move between the host and a device.",
    facets: {mark: t => timelineMarks(t).length ? timelineMarks(t).map(mark => markWords[mark]) : ["nothing marked"], file: t => [fileName(t)]},
    text: t => `${where(t)} ${t.array} ${t.func}`,
    row: t => [el("span.top", el("code", t.array), el("span.muted", `in ${t.func}`), el("span.muted.place", where(t))),
      el("span.top", strip(t), timelineMarks(t).map(mark => badge(markWords[mark], mark)))],
    overview: () => section("How to read it", el("p", "Each array has a lane for the host's copy and one for the device's. In the list the host's is on top, and time runs to the right."), legend()),
  },
  map: {
    title: "Map", thing: "construct", items: report.constructs, detail: constructDetail,
    none: "No region, kernel or launch was found.",
    facets: {state: c => [c.state], kind: c => [c.kind], cause: c => c.cause ? [c.cause] : [], file: c => [fileName(c)]},
    text: c => `${where(c)} ${constructTitle(c)} ${c.state} ${c.cause ?? ""} ${c.tables?.[0].func ?? ""}`,
    row: c => [el("span.top", badge(c.state), el("span.muted.place", where(c))), el("span", constructTitle(c), c.cause && el("span.muted", ` · ${c.cause}`))],
    overview: constructMap, draws: "file",
  },
};
