// What the player has chosen, and what the browser keeps of it.
import { button, el } from "./dom.js";

/** @type {Record<string, Start>} */
export const STARTS = JSON.parse(document.getElementById("starts")?.textContent ?? "");
export const notices = el("div", { class: "notices", role: "alert" });

/** Text that the browser refused to store lasts until a reload. @type {Map<string, string>} */
const unsaved = new Map();

/** Read it each time that it is needed, since another tab may have changed it.
 * @param {string} key @param {"localStorage" | "sessionStorage"} store */
export function saved(key, store = "localStorage") {
  try {
    return unsaved.get(store + key) ?? window[store].getItem(`trickrules.${key}`) ?? "";
  } catch {
    return ""; // storage is switched off, which `save` will say
  }
}

/** @param {string} key @param {string} text @param {"localStorage" | "sessionStorage"} store */
export function save(key, text, store = "localStorage") {
  try {
    window[store].setItem(`trickrules.${key}`, text);
    unsaved.delete(store + key);
  } catch {
    unsaved.set(store + key, text);
    notify(say("not_saved"));
  }
}

/** Save a change that was worked out from `before`, unless another tab has saved since.
 * @param {string} key @param {string} before @param {string} after */
export function saveChange(key, before, after) {
  const isCurrent = saved(key) === before;
  if (isCurrent) save(key, after);
  else {
    redraw();
    notify(say("changed_elsewhere"));
  }
  return isCurrent;
}

function language() {
  const asked = new URLSearchParams(location.search).get("lang") ?? "";
  const base = (/** @type {string} */ tag) => tag.toLowerCase().split(/[-_]/)[0];
  const known = [asked, saved("lang"), ...navigator.languages].map((tag) =>
    Object.keys(STARTS).find((lang) => base(lang) === base(tag)),
  );
  return known.find(Boolean) ?? "en";
}

/** A visit begins when the page or a link is opened. It lasts through reloads. */
export function newVisit() {
  const games = Object.keys(start().defaults);
  return {
    id: Math.random(),
    game: games.find((game) => game === saved("game")) ?? games[0],
    /** Rules that are in force without being saved, by game. @type {Record<string, Rules>} */
    borrowed: {},
    hasLinkedRules: false,
    /** The open question of each game. @type {Texts} */
    questions: {},
    /** What has been entered for each question. @type {Record<string, Texts>} */
    facts: {},
  };
}

export const state = { lang: language(), tab: "ask", isTyping: saved("types") === "yes" };
export const start = () => STARTS[state.lang];
export const visit = newVisit();

/** Draw the whole page again. */
export const redraw = () => dispatchEvent(new Event("redraw"));

/** @param {string} key @param {Record<string, string | number>} facts */
export function say(key, facts = {}) {
  return start().words[key].replace(/\{(\w+)\}/g, (_, name) => String(facts[name]));
}

/** Show a message at the top, until it is closed or the player changes tab. @param {string} text */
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

/** @param {string} text @returns {Rules} */
export function readRules(text) {
  const parts = new URLSearchParams(text);
  const changes = [...parts].filter(([name]) => name.startsWith("rules."));
  const named = changes.map(([name, value]) => [name.slice("rules.".length), value]);
  return { ...Object.fromEntries(named), preset: parts.get("rules") ?? "" };
}

/** @param {Rules} rules */
export const gameOf = (rules) =>
  Object.hasOwn(start().presets, rules.preset) ? start().presets[rules.preset].game : "";

/** @param {Rules} one @param {Rules} other */
export const areSame = (one, other) => writeRules(one) === writeRules(other);

/** @param {Rules} rules */
export const hasChanges = (rules) => Object.keys(rules).length > 1;

/** The player's saved rules for a game, or else the language's default. @param {string} game */
export function ownRules(game) {
  const kept = readRules(saved(`rules.${game}`));
  return gameOf(kept) === game ? kept : start().defaults[game];
}

/** The rules in force. */
export const rules = () => visit.borrowed[visit.game] ?? ownRules(visit.game);

export function question() {
  const { questions } = start();
  const first = Object.keys(questions).find((name) => questions[name] === visit.game);
  return visit.questions[visit.game] ?? first;
}

/** @param {Rules} rules */
export function titleOf(rules) {
  const { title } = start().presets[rules.preset];
  return hasChanges(rules) ? say("changed", { title }) : title;
}

/** Put rules in force for this visit only. @param {Rules} rules */
export function borrowRules(rules) {
  visit.game = gameOf(rules);
  if (areSame(rules, ownRules(visit.game))) delete visit.borrowed[visit.game];
  else visit.borrowed[visit.game] = rules;
}

/** Save rules as the player's own. Only a choice of the player does this. @param {Rules} rules */
export function keepRules(rules) {
  visit.game = gameOf(rules);
  delete visit.borrowed[visit.game];
  save(`rules.${visit.game}`, writeRules(rules));
  save("game", visit.game);
}

/** Keep other rules. Ask before house rules go, or before a link's rules replace any that were
 * chosen. House rules took work to enter, so they are also put aside. @param {Rules} rules */
export function replaceRules(rules) {
  const game = gameOf(rules);
  const own = ownRules(game);
  const isAtStake = hasChanges(own) || (saved(`rules.${game}`) && visit.borrowed[game]);
  const isLoss = isAtStake && !areSame(own, rules);
  if (!isLoss || confirm(say("replace_rules"))) {
    if (isLoss && hasChanges(own)) save(`earlier.${game}`, writeRules(own));
    keepRules(rules);
  }
  redraw();
}
