// The frame around the four jobs: the rules in force, the language, the tabs, and how Python is.
import { ask } from "./ask.js";
import { button, el, fill, icon, refill } from "./dom.js";
import { scorePad } from "./pad.js";
import { call, python, turns } from "./python.js";
import { replay } from "./replay.js";
import { ourRules } from "./rules.js";
import {
  isBorrowed,
  keepRules,
  notices,
  notify,
  ownRules,
  readAddress,
  reset,
  rules,
  STARTS,
  save,
  say,
  start,
  state,
  TABS,
  titleOf,
  useRules,
  writeAddress,
  writeRules,
} from "./state.js";

/** @type {Texts} */
const ICONS = {
  ask: "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM9.5 9.5a2.5 2.5 0 1 1 3.5 2.3q-1 .5-1 1.7M12 17v.1",
  rules: "M4 6h9m4 0h3M4 12h3m4 0h9M4 18h11m4 0h1M13 4v4M7 10v4m8 2v4",
  pad: "M4 4h16v16H4zM4 9h16M4 14.5h16M10 4v16",
  replay: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm-2 5.5v7l6-3.5z",
};
const [header, nav, main, footer] = [el("header"), el("nav"), el("main"), el("footer")];
const status = el("div", { class: "status" });
const borrowed = el("div", { class: "notice borrowed" });
const nextTurn = turns();
/** What Python last said of some rules. @type {{key: string, it: Described} | undefined} */
let known;
let isOffline = false;

const key = () => `${state.lang} ${writeRules(rules())}`;
const described = () => (known?.key === key() ? known.it : undefined);
/** Until Python is ready, the preset's forms stand in, so that taps are not lost. */
const forms = () => described()?.forms ?? start().presets[rules().preset].forms;

/** @param {Described} it */
function learn(it) {
  useRules(it.rules);
  known = { key: key(), it };
  drawHeader();
}

async function describe() {
  const isLatest = nextTurn();
  if (described()) return;
  const standIn = JSON.stringify(forms());
  const reply = await call("rules", { rules: rules() }, isLatest);
  if (reply.error === undefined) {
    learn(reply);
    const differs = standIn !== JSON.stringify(reply.forms);
    if (state.tab === "rules" || (state.tab === "ask" && differs)) draw();
    return;
  }
  const areOwn = !isBorrowed();
  notify(say(areOwn ? "bad_rules" : "bad_address", { cause: reply.error }));
  const { game } = state;
  reset();
  if (areOwn) useRules(start().defaults[game]);
  draw();
}

/** @param {string} tab */
function go(tab) {
  state.tab = tab;
  fill(notices);
  writeAddress();
  draw();
  scrollTo(0, 0);
}

function drawHeader() {
  const options = Object.entries(STARTS).map(
    ([lang, { words }]) => new Option(words.language, lang, false, lang === state.lang),
  );
  const languages = el("select", { "aria-label": "Language · 言語 · 語言" }, ...options);
  languages.onchange = () => {
    if (location.hash && !isBorrowed()) keepRules(rules());
    state.lang = languages.value;
    save("lang", state.lang);
    // A reader who has chosen nothing yet gets the game of his language.
    if (location.hash) writeAddress();
    else {
      history.replaceState(null, "", `?lang=${state.lang}`);
      reset();
    }
    draw();
  };
  const inForce = button(titleOf(rules()), () => go("rules"), {
    id: "in-force",
    title: say("tab.rules"),
  });
  fill(header, el("div", {}, el("h1", {}, say("title")), inForce), languages);

  /** @param {Rules} chosen */
  const keep = (chosen) => () => {
    keepRules(chosen);
    draw();
  };
  const own = ownRules(state.game);
  const offer = [
    el("p", {}, say("borrowed")),
    button(say("keep"), keep(rules())),
    button(say("use_own"), keep(own)),
  ];
  fill(borrowed, ...(isBorrowed() ? offer : []));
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
  const manual = el(
    "a",
    { href: state.lang === "en" ? "../" : `../${state.lang}/` },
    say("manual"),
  );
  const licenses = el(
    "a",
    { href: new URL("licenses.txt", import.meta.url).href },
    say("licenses"),
  );
  fill(footer, isOffline && el("span", { id: "offline" }, say("offline")), manual, licenses);
}

function draw() {
  document.documentElement.lang = state.lang;
  document.title = `${say("title")} · ${say("games")}`;
  drawHeader();
  drawStatus();
  const tabs = TABS.map((tab) => {
    const more = { "aria-current": tab === state.tab ? "page" : null, "data-key": tab };
    return fill(
      button("", () => go(tab), more),
      icon(ICONS[tab]),
      say(`tab.${tab}`),
    );
  });
  refill(nav, ...tabs);
  describe();
  /** @type {Record<string, () => Element[]>} */
  const screens = {
    ask: () => ask(forms(), draw),
    rules: () => ourRules(described(), learn, draw),
    pad: scorePad,
    replay,
  };
  refill(main, ...screens[state.tab]());
}

/** Only once Python is ready, so that nothing is downloaded twice. */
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
addEventListener("hashchange", () => {
  fill(notices);
  readAddress();
  draw();
});
fill(document.body, header, nav, status, notices, borrowed, main, footer);
readAddress();
draw();
keepForOffline();
