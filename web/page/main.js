// The frame around the tabs: the rules in force, the language, and how far Python has loaded.
import { ask } from "./ask.js";
import { button, el, fill, guardDoubleTaps, icon, refill } from "./dom.js";
import { arrive, go, remember, TABS } from "./navigation.js";
import { scorePad } from "./pad.js";
import { play } from "./play.js";
import { call, python, turns } from "./python.js";
import { replay } from "./replay.js";
import { ourRules } from "./rules.js";
import {
  borrowRules,
  notices,
  notify,
  ownRules,
  replaceRules,
  rules,
  STARTS,
  save,
  say,
  start,
  state,
  titleOf,
  visit,
  writeRules,
} from "./state.js";

/** @type {Texts} */
const ICONS = {
  ask: "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM9.5 9.5a2.5 2.5 0 1 1 3.5 2.3q-1 .5-1 1.7M12 17v.1",
  rules: "M4 6h9m4 0h3M4 12h3m4 0h9M4 18h11m4 0h1M13 4v4M7 10v4m8 2v4",
  pad: "M4 4h16v16H4zM4 9h16M4 14.5h16M10 4v16",
  replay: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm-2 5.5v7l6-3.5z",
  play: "M12 3c3 4 8 6.5 8 10.5a4 4 0 0 1-8 1 4 4 0 0 1-8-1C4 9.5 9 7 12 3zm0 12v6m-3 0h6",
};
const [header, nav, main, footer] = [el("header"), el("nav"), el("main"), el("footer")];
const status = el("div", { class: "status" });
const borrowed = el("div", { class: "notice borrowed" });
const nextTurn = turns();
/** What Python last said about some rules. @type {{key: string, it: Described} | undefined} */
let known;
let isOffline = false;

const key = () => `${state.lang} ${writeRules(rules())}`;
const described = () => (known?.key === key() ? known.it : undefined);
/** Until Python is ready, a preset's forms stand in, so that taps are not lost. */
const forms = () => described()?.forms ?? start().forms[start().presets[rules().preset].like];

/** @param {Described} it What Python says about the rules in force. */
function learn(it) {
  if (visit.borrowed[visit.game]) borrowRules(it.rules);
  known = { key: key(), it };
  drawHeader();
  remember();
}

async function describe() {
  const [isLatest, asked] = [nextTurn(), key()];
  if (described()) return;
  const standIn = JSON.stringify(forms());
  const reply = await call("rules", { rules: rules() }, () => isLatest() && key() === asked);
  if (reply.error === undefined) {
    learn(reply);
    const differs = standIn !== JSON.stringify(reply.forms);
    if (state.tab === "rules" || (state.tab === "ask" && differs)) draw();
    return;
  }
  if (visit.borrowed[visit.game]) {
    notify(say("bad_address", { cause: reply.error }));
    Object.assign(visit, { borrowed: {}, facts: {} });
  } else {
    notify(say("bad_rules", { cause: reply.error }));
    borrowRules(start().defaults[visit.game]);
  }
  if (key() !== asked) draw();
}

/** @param {string} lang */
function useLanguage(lang) {
  // A player who has chosen no rules gets the game of the new language. But the answer to a link,
  // or to cards that are already entered, must not change.
  const hasFacts = (/** @type {Texts} */ { trump, ...rest }) => Object.values(rest).some(Boolean);
  const [before, isBegun] = [rules(), Object.values(visit.facts).some(hasFacts)];
  state.lang = lang;
  save("lang", lang);
  if (isBegun || visit.hasLinkedRules) borrowRules(before);
  draw();
}

function drawHeader() {
  const options = Object.entries(STARTS).map(
    ([lang, { words }]) => new Option(words.language, lang, false, lang === state.lang),
  );
  const languages = el("select", { "aria-label": "Language · 言語 · 語言" }, ...options);
  languages.onchange = () => useLanguage(languages.value);
  const inForce = button(titleOf(rules()), () => go("rules"), { id: "in-force" });
  fill(header, el("div", {}, el("h1", {}, say("title")), inForce), languages);

  const useOwn = () => {
    borrowRules(ownRules(visit.game));
    draw();
  };
  const offer = [
    el("p", {}, say("borrowed")),
    button(say("keep"), () => replaceRules(rules())),
    button(say("use_own"), useOwn),
  ];
  fill(borrowed, ...(visit.borrowed[visit.game] ? offer : []));
}

function drawStatus() {
  const { stage, progress, cause } = python;
  if (stage === "failed") {
    const reload = button(say("reload"), () => location.reload());
    const text = el("p", {}, say("failed", { cause }));
    fill(status, el("div", { class: "notice bad", role: "alert" }, text, reload));
  } else if (stage === "loading") {
    const text =
      progress < 1 ? say("loading", { percent: Math.floor(progress * 100) }) : say("starting");
    const bar = el("progress", { value: progress < 1 ? progress : null, "aria-label": text });
    fill(status, el("div", { class: "loading" }, bar, el("small", {}, text)));
  } else fill(status);
  fill(
    footer,
    isOffline && el("span", { id: "offline" }, say("offline")),
    el("a", { href: state.lang === "en" ? "../" : `../${state.lang}/` }, say("manual")),
    el("a", { href: new URL("licenses.txt", import.meta.url).href }, say("licenses")),
  );
}

function draw() {
  document.documentElement.lang = state.lang;
  document.title = `${say("title")} · ${say("games")}`;
  drawHeader();
  drawStatus();
  const tabs = TABS.map((tab) => {
    const more = { "aria-current": tab === state.tab ? "page" : null, "data-key": tab };
    const made = button("", () => go(tab), more);
    return fill(made, icon(ICONS[tab]), say(`tab.${tab}`));
  });
  refill(nav, ...tabs);
  describe();
  /** @type {Record<string, () => Element[]>} */
  const screens = {
    ask: () => ask(forms()),
    rules: () => ourRules(described(), learn),
    pad: scorePad,
    replay,
    play,
  };
  refill(main, ...screens[state.tab]());
  remember();
}

/** This waits until Python is ready, so that nothing is downloaded twice. */
async function keepForOffline() {
  if (python.stage !== "ready" || !navigator.serviceWorker) return;
  removeEventListener("python", keepForOffline);
  await navigator.serviceWorker.register("offline.js");
  await navigator.serviceWorker.ready;
  isOffline = true;
  drawStatus();
}

addEventListener("python", drawStatus);
addEventListener("python", keepForOffline);
addEventListener("redraw", draw);
addEventListener("popstate", arrive);
// Another tab may save the rules, or what this tab shows. A page in the history's cache is not told.
addEventListener("storage", ({ key }) => {
  if (!key || key.startsWith("trickrules.rules.") || key === `trickrules.${state.tab}`) draw();
});
addEventListener("pageshow", (event) => event.persisted && draw());
fill(document.body, header, nav, status, notices, borrowed, main, footer);
guardDoubleTaps();
arrive();
keepForOffline();
