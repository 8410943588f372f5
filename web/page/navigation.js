// The address and the browser's history. Back closes the last thing that was opened.
import { button, el, fill } from "./dom.js";
import {
  borrowRules,
  gameOf,
  newVisit,
  notices,
  notify,
  ownRules,
  question,
  readRules,
  redraw,
  rules,
  say,
  start,
  state,
  visit,
  writeRules,
} from "./state.js";

export const TABS = ["ask", "rules", "pad", "replay", "play"];

/** What closes each thing that is open on this tab. Each has an entry in the history.
 * @type {(() => void)[]} */
const layers = [];
let timer = 0;

/** The address of this screen. A shared link always names the rules. */
export function address(isShared = false) {
  const facts = Object.entries(visit.facts[question()] ?? {}).filter(([, text]) => text);
  const isAsk = state.tab === "ask";
  const place = new URLSearchParams(isAsk ? [["ask", question()], ...facts] : { tab: state.tab });
  const hasRules = isAsk ? facts.length > 0 : state.tab === "rules";
  const parts = isShared || hasRules ? `${writeRules(rules())}&${place}` : place;
  // LINE opens a link in its own browser, which has none of the player's saved data, unless told.
  const query = `lang=${state.lang}${isShared ? "&openExternalBrowser=1" : ""}`;
  return `${location.origin}${location.pathname}?${query}#${parts}`;
}

/** Each entry holds the whole visit, which is how a reload keeps every question.
 * @param {"pushState" | "replaceState"} method */
function writeEntry(method) {
  clearTimeout(timer);
  history[method]({ visit, tab: state.tab, depth: layers.length }, "", address());
}

/** Record a change to the visit. Safari refuses more than a few of these a second. */
export function remember() {
  clearTimeout(timer);
  timer = setTimeout(() => writeEntry("replaceState"), 200);
}

/** @param {string} tab */
export function go(tab) {
  fill(notices);
  if (tab !== state.tab) {
    const hadLayers = layers.length > 0;
    while (layers.length) layers.pop()?.();
    if (!hadLayers) writeEntry("replaceState");
    state.tab = tab;
    writeEntry(hadLayers ? "replaceState" : "pushState");
  }
  redraw();
  scrollTo(0, 0);
}

/** Open something that Back closes. The result closes it, and may be called twice.
 * @param {() => void} closed Is called once, however it was closed. */
export function openLayer(closed) {
  writeEntry("replaceState");
  layers.push(closed);
  writeEntry("pushState");
  return () => {
    const place = layers.indexOf(closed);
    if (place < 0) return;
    clearTimeout(timer);
    history.go(place - layers.length);
    for (const close of layers.splice(place).reverse()) close();
  };
}

/** Show a dialog that Back closes. The result closes it too.
 * @param {string} title @param {string} kind @param {import("./dom.js").Child[]} children */
export function showDialog(title, kind, ...children) {
  const close = openLayer(() => {
    dialog.close();
    dialog.remove();
  });
  const top = el("div", { class: "top" }, el("h2", {}, title), button(say("close"), close));
  const dialog = el("dialog", { class: kind, "aria-label": title }, top, ...children);
  dialog.onclose = close;
  document.body.append(dialog);
  dialog.showModal();
  return close;
}

/** Follow the link in the address, wholly or not at all: half a question is another question. */
function readLink() {
  Object.assign(visit, newVisit());
  state.tab = "ask";
  const parts = new URLSearchParams(location.hash.slice(1));
  const { tab = "ask", ask = "", ...rest } = Object.fromEntries(parts);
  const facts = Object.entries(rest).filter(([name]) => !/^rules($|\.)/.test(name));
  const hasRules = facts.length < Object.keys(rest).length;
  const game = Object.hasOwn(start().questions, ask) ? start().questions[ask] : "";
  const linked = hasRules ? readRules(String(parts)) : ownRules(game || visit.game);
  const fields = game ? start().forms[start().defaults[game].preset].questions[ask] : [];
  const fault = [
    !TABS.includes(tab) && `tab=${tab}`,
    !gameOf(linked) && `rules=${linked.preset}`,
    ask && game !== gameOf(linked) && `ask=${ask}`,
    facts.find(([name]) => !fields.some((field) => field.name === name))?.join("="),
    [...parts.keys()].find((name) => parts.getAll(name).length > 1),
  ].find(Boolean);
  if (fault) return notify(say("bad_address", { cause: fault.slice(0, 80) }));
  state.tab = tab;
  borrowRules(linked);
  visit.hasLinkedRules = hasRules;
  if (!ask) return;
  visit.questions[game] = ask;
  visit.facts[ask] = Object.fromEntries(facts);
}

/** Show the history's current entry: after loading, Back or Forward, or when a link is followed. */
export function arrive() {
  const entry = history.state;
  const isSameScreen = entry?.visit.id === visit.id && entry.tab === state.tab;
  while (layers.length > (isSameScreen ? entry.depth : 0)) layers.pop()?.();
  if (!isSameScreen) {
    fill(notices);
    if (!entry) readLink();
    else if (entry.visit.id !== visit.id) Object.assign(visit, entry.visit);
    state.tab = entry?.tab ?? state.tab;
    redraw();
  }
  // A dialog is not opened again after a reload or Forward, so its entry is skipped.
  if (entry?.depth > layers.length) history.go(layers.length - entry.depth);
  else writeEntry("replaceState");
}
