// What the player has chosen, and where that is kept: in the address, and on the phone.
import { button, el } from "./dom.js";

/** @type {Record<string, Start>} */
export const STARTS = JSON.parse(document.getElementById("starts")?.textContent ?? "");
export const TABS = ["ask", "rules", "pad", "replay"];
export const notices = el("div", { class: "notices", role: "alert" });

/** What the browser refused to keep lasts until a reload. @type {Map<string, string>} */
const refused = new Map();

/** @param {string} key */
export function saved(key) {
  try {
    return refused.get(key) ?? localStorage.getItem(`trickrules.${key}`) ?? "";
  } catch {
    return ""; // storage is switched off, which `save` will say
  }
}

/** @param {string} key @param {string} text */
export function save(key, text) {
  try {
    localStorage.setItem(`trickrules.${key}`, text);
    refused.delete(key);
  } catch {
    refused.set(key, text);
    notify(say("not_saved"));
  }
}

function language() {
  const asked = new URLSearchParams(location.search).get("lang") ?? "";
  const base = (/** @type {string} */ tag) => tag.toLowerCase().split(/[-_]/)[0];
  const known = [asked, saved("lang"), ...navigator.languages].map((tag) =>
    Object.keys(STARTS).find((lang) => base(lang) === base(tag)),
  );
  return known.find(Boolean) ?? "en";
}

export const state = {
  lang: language(),
  tab: "ask",
  game: "",
  /** The rules in force for each game. @type {Record<string, Rules>} */
  rules: {},
  question: "",
  /** What has been entered for each question. @type {Record<string, Texts>} */
  facts: {},
  /** Whether questions are typed rather than tapped. */
  types: saved("types") === "yes",
};

export const start = () => STARTS[state.lang];
export const rules = () => state.rules[state.game];

/** @param {string} key @param {Record<string, string | number>} facts */
export function say(key, facts = {}) {
  return start().words[key].replace(/\{(\w+)\}/g, (_, name) => String(facts[name]));
}

/** @param {string} text */
export function notify(text) {
  if ([...notices.children].some((shown) => shown.firstChild?.textContent === text)) return;
  const closer = button("×", () => notice.remove(), { "aria-label": say("close") });
  const notice = el("div", { class: "notice bad" }, el("p", {}, text), closer);
  notices.append(notice);
  scrollTo(0, 0);
}

/** @param {Rules} rules */
export function writeRules({ preset, ...changes }) {
  const pairs = Object.entries(changes).map(([name, value]) => [`rules.${name}`, value]);
  return String(new URLSearchParams([["rules", preset], ...pairs.sort()]));
}

/** @param {URLSearchParams} parts @returns {Rules} */
function readRules(parts) {
  const changes = [...parts].filter(([name]) => name.startsWith("rules."));
  const named = changes.map(([name, value]) => [name.slice("rules.".length), value]);
  return { ...Object.fromEntries(named), preset: parts.get("rules") ?? "" };
}

/** @param {Rules} rules */
export const gameOf = (rules) =>
  Object.hasOwn(start().presets, rules.preset) ? start().presets[rules.preset].game : "";

/** The rules that this phone keeps for a game. @param {string} game */
export function ownRules(game) {
  const kept = readRules(new URLSearchParams(saved(`rules.${game}`)));
  return gameOf(kept) === game ? kept : start().defaults[game];
}

/** @param {Rules} one @param {Rules} other */
export const areSame = (one, other) => writeRules(one) === writeRules(other);

/** Whether the rules in force came with a link. */
export const isBorrowed = () => !areSame(rules(), ownRules(state.game));

/** @param {Rules} its */
export function titleOf(its) {
  const { title } = start().presets[its.preset];
  return Object.keys(its).length > 1 ? say("changed", { title }) : title;
}

/** @param {Rules} chosen */
export function useRules(chosen) {
  state.game = gameOf(chosen);
  state.rules[state.game] = chosen;
  const { questions } = start();
  if (questions[state.question] !== state.game) {
    state.question = Object.keys(questions).find((name) => questions[name] === state.game) ?? "";
  }
}

/** Make these "our rules". A link alone never does that. @param {Rules} chosen */
export function keepRules(chosen) {
  useRules(chosen);
  save(`rules.${state.game}`, writeRules(chosen));
  save("game", state.game);
  writeAddress();
}

/** @param {string} tab */
export function address(tab) {
  const facts = Object.entries(state.facts[state.question] ?? {}).filter(([, text]) => text);
  const place = tab === "ask" ? [["ask", state.question], ...facts] : [["tab", tab]];
  const here = `${location.origin}${location.pathname}?lang=${state.lang}`;
  return `${here}#${writeRules(rules())}&${new URLSearchParams(place)}`;
}

let writing = 0;

export function writeAddress() {
  // Safari refuses more than a few of these a second.
  clearTimeout(writing);
  const { hash } = location;
  writing = setTimeout(() => {
    // A link followed meanwhile has yet to be read.
    if (location.hash === hash) history.replaceState(null, "", address(state.tab));
  }, 200);
}

/** Go back to what the phone keeps, with no question asked. */
export function reset() {
  const games = Object.keys(start().defaults);
  state.rules = Object.fromEntries(games.map((game) => [game, ownRules(game)]));
  state.facts = {};
  useRules(state.rules[games.find((game) => game === saved("game")) ?? games[0]]);
}

/** Take what the address says, all or nothing: half of a question is another question. */
export function readAddress() {
  clearTimeout(writing);
  reset();
  state.tab = "ask";
  const parts = new URLSearchParams(location.hash.slice(1));
  const { tab = "ask", ask = "", ...rest } = Object.fromEntries(parts);
  const facts = Object.entries(rest).filter(([name]) => !/^rules($|\.)/.test(name));
  const hasRules = facts.length < Object.keys(rest).length;
  const game = Object.hasOwn(start().questions, ask) ? start().questions[ask] : "";
  const linked = hasRules ? readRules(parts) : state.rules[game || state.game];
  const fields = game ? start().presets[ownRules(game).preset].forms.questions[ask] : [];
  const fault = [
    !TABS.includes(tab) && `tab=${tab}`,
    !gameOf(linked) && `rules=${linked.preset}`,
    ask && game !== gameOf(linked) && `ask=${ask}`,
    facts.find(([name]) => !fields.some((field) => field.name === name))?.join("="),
    [...parts.keys()].find((name) => parts.getAll(name).length > 1),
  ].find(Boolean);
  if (fault) return notify(say("bad_address", { cause: fault.slice(0, 80) }));
  Object.assign(state, { tab, question: ask || state.question });
  state.facts[ask] = Object.fromEntries(facts);
  useRules(linked);
}
