// The picture of an array: time runs down, with a lane for each copy.

const stateWords = {current: "up to date", stale: "stale", empty: "allocated, no values", unknown: "not known", absent: "no copy"};
const markWords = {fault: "finding", readsOld: "reads a stale copy", unread: "writes what nothing reads", idle: "moves nothing new", resent: "sends the same values again"};
const markReasons = {
  readsOld: "The other side has written since the last transfer. Unless the old values are the ones wanted, a copy is missing before this step.",
  unread: "No kernel reads the buffer and nothing copies it back before it is freed. If the host needs the result, a copy is missing after this step.",
  idle: "Neither copy has been written since they were last made equal.",
  resent: "The device had these values until its copy was deleted. A data region around both uses would keep them there.",
};

const isLoopEdge = step => ["loop", "again", "endLoop"].includes(step.action);
const isTransfer = step => step.action === "toDevice" || step.action === "toHost";

function sideOf(step) {
  if (step.action.startsWith("host")) return "host";
  return isTransfer(step) || isLoopEdge(step) || step.action === "unseen" ? "" : "device";
}

function stepWords(step) {
  const kernel = step.subject ?? "a kernel";
  const about = step.subject ? ` (${step.subject})` : "";
  return {
    hostReads: "the host reads", hostWrites: "the host writes", hostUpdates: "the host reads and writes",
    kernelReads: `${kernel} reads`, kernelWrites: `${kernel} writes`, kernelUpdates: `${kernel} reads and writes`,
    allocates: `allocated on the device${about}`, finds: `expected on the device${about}`, frees: `the device's copy ends${about}`,
    keeps: `nothing is copied, since an outer mapping holds it${about}`, fills: `filled on the device${about}`,
    toDevice: `copied to the device${about}`, toHost: `copied to the host${about}`, unseen: `code that is not followed may change it${about}`,
  }[step.action];
}

function stepTags(step, before) {
  return [
    step.queued && badge("queued", "plain"), step.sometimes && badge("under a condition", "plain"),
    step.perhaps && badge("unless it is mapped elsewhere", "plain"),
    ["host", "device"].map(side => step[side] === "stale" && before[side] !== "stale" && badge(`the ${side}'s copy goes stale`, "stale")),
    step.mark && badge(markWords[step.mark], step.mark),
  ];
}

function lanes(step, before) {
  const lane = side => el(".lane", el(`.half.${before[side]}`), el(`.half.${step[side]}`), sideOf(step) === side && el(`.dot.${step.action}`));
  const label = `host: ${stateWords[step.host]}; device: ${stateWords[step.device]}`;
  return el(".lanes", {role: "img", "aria-label": label, title: label}, lane("host"), el(".between", isTransfer(step) && el(`.arrow.${step.action}`)), lane("device"));
}

function loopWords(steps, i) {
  if (steps[i].action !== "loop") return steps[i].action === "again" ? "↻ later iterations" : "end of the loop";
  let depth = 0;
  const next = steps.slice(i + 1).find(step => (depth += (step.action === "loop") - (step.action === "endLoop")) < 0 || depth === 0 && step.action === "again");
  return next?.action === "again" ? "↻ first iteration" : "↻ each iteration";
}

// timelinePicture draws the steps. remarkOn returns what else to show under one.
function timelinePicture(timeline, remarkOn) {
  const steps = timeline.steps;
  const entered = steps.find(step => !isLoopEdge(step) && sideOf(step) !== "host" && step.action !== "unseen");
  let before = {host: steps[0].host === "absent" ? "absent" : "current", device: entered?.action === "allocates" ? "absent" : "unknown"};
  const placeOf = step => step.file === timeline.file ? `line ${step.line}` : shortWhere(step);
  const rows = steps.map((step, i) => {
    const story = isLoopEdge(step) ? [el("span.muted", loopWords(steps, i), step.action === "loop" && `, ${placeOf(step)}`)] : [
      el("span.what", stepWords(step)), stepTags(step, before),
      el(".at", el("span.muted", placeOf(step), step.call && `, called from ${placeOf(step.call)}`), el("code", sourceLine(step)?.trim())),
      markReasons[step.mark] && el(".muted", markReasons[step.mark]), remarkOn(step),
    ];
    const row = el(`li.step.${isLoopEdge(step) ? "edge" : step.mark ?? "plain"}`, lanes(step, before), el(".story", story));
    before = step;
    return row;
  });
  return el("figure.timeline",
    el("figcaption", el(".lanes", el("b", "host"), el("span"), el("b", "device")), el("span", el("code", timeline.array), ` in ${timeline.func}`)),
    el("ol", rows), timeline.omitted && el("p.muted", `${count(timeline.omitted, "later step")} left out.`), legend());
}

function legend() {
  return el(".legend", Object.entries(stateWords).map(([state, words]) => el("span", el(`i.${state}`), words)));
}

// strip is the picture in small, with time running to the right.
function strip(timeline) {
  const steps = timeline.steps.filter(step => !isLoopEdge(step)).slice(0, 40);
  return el("span.strip", {"aria-hidden": "true"}, steps.map(step => el(`span.${step.mark ?? "plain"}`, el(`i.${step.host}`), el(`i.${step.device}`))));
}
