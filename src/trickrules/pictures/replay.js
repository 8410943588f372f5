"use strict";
const byId = (id) => document.getElementById(id);
const list = document.querySelector("ol");
const steps = [...list.children];
const strips = [...byId("strips").content.children];
const last = steps.length - 1;
let at = 0;

function show(number) {
  steps[at].removeAttribute("aria-current");
  at = Math.max(0, Math.min(last, number));
  const step = steps[at];
  step.setAttribute("aria-current", "step");
  byId("now").replaceChildren(...step.cloneNode(true).children);
  byId("table").replaceChildren(...step.dataset.strips.split(" ").map((n) => strips[n].cloneNode(true)));
  byId("now").scrollTop = 0;
  byId("slider").value = at;
  byId("count").textContent = `${at} / ${last}`;
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", at === 0);
  for (const id of ["forward", "last"]) byId(id).setAttribute("aria-disabled", at === last);
  list.scrollTop = step.offsetTop - list.clientHeight / 3;
}

function go(number) {
  show(number);
  try {
    history.replaceState(null, "", `#${at}`);
  } catch {
    // A sandboxed frame has no address to keep the step in.
  }
}

const moves = { first: () => 0, back: () => at - 1, forward: () => at + 1, last: () => last };
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };
for (const [id, target] of Object.entries(moves)) byId(id).addEventListener("click", () => go(target()));
byId("slider").addEventListener("input", (event) => go(Number(event.target.value)));
document.addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(moves[keys[event.key]]());
});
steps.forEach((step, number) => step.addEventListener("click", (event) => {
  if (String(getSelection()) || event.target.closest("a")) return; // copying, or looking up, a ruling
  go(number);
  byId("table").scrollIntoView({ block: "nearest" });
}));

// Without this script, the page is the list of moves.
for (const part of document.querySelectorAll("[hidden]")) part.hidden = false;
document.body.className = "stepping";
byId("slider").max = last;
byId("moves").open = matchMedia("(min-width: 48rem)").matches;
const showAddress = () => show(parseInt(location.hash.slice(1), 10) || 0);
addEventListener("hashchange", showAddress);
showAddress();
