// "Our rules": a preset or a documented table, the changes to it, and the sheet.
import { control } from "./controls.js";
import { button, buttonRow, el, faint, fill, folded, onText } from "./dom.js";
import { call, turns } from "./python.js";
import { openButton, saveButtons, shareButton } from "./share.js";
import {
  areSame,
  borrowRules,
  gameOf,
  hasChanges,
  keepRules,
  notify,
  ownRules,
  readRules,
  redraw,
  replaceRules,
  rules,
  saved,
  say,
  start,
  titleOf,
  visit,
  writeRules,
} from "./state.js";

/** @typedef {ReturnType<typeof optionRow>} Row */

const nextTurn = turns();
let side = "change";
/** The groups of options that the player has opened or closed. @type {Map<string, boolean>} */
const folds = new Map();
/** Each edit, as the rules before and after it. @type {Rules[][]} */
const edits = [];

/** An edit is saved, unless the rules came with a link. @param {Rules} edited */
const use = (edited) => (visit.borrowed[visit.game] ? borrowRules : keepRules)(edited);

function picker() {
  const games = Object.keys(start().defaults);
  /** @param {Rules[]} list */
  const offer = (list) =>
    list
      .filter((it) => gameOf(it) && hasChanges(it))
      .map((it) => new Option(titleOf(it), writeRules(it)));
  /** @param {boolean} areMain */
  const named = (areMain) =>
    Object.entries(start().presets)
      .filter(([preset, { like }]) => (preset === like) === areMain)
      .map(([preset, { title }]) => new Option(title, writeRules({ preset })));
  const [select, about] = [el("select", { id: "preset" }), start().presets[rules().preset].about];
  function update() {
    const groups = Object.entries({
      in_force: offer([rules()]),
      own_rules: offer(games.map(ownRules).filter((it) => !areSame(it, rules()))),
      earlier_rules: offer(games.map((game) => readRules(saved(`earlier.${game}`)))),
      presets: named(true),
      tables: named(false),
    }).map(([name, options]) => options[0] && el("optgroup", { label: say(name) }, ...options));
    fill(select, ...groups).value = writeRules(rules());
  }
  select.onchange = () => replaceRules(readRules(select.value));
  update();
  const label = el("label", { for: "preset" }, say("start_from"));
  const help = folded(about);
  return { element: el("div", { class: "picker" }, label, select, help), update };
}

/** @param {Option} option @param {(value: string) => void} changed */
function optionRow(option, changed) {
  const [holder, fault] = [el("div"), el("div", { class: "notice bad", role: "alert" })];
  const [legend, hint] = [el("legend", {}, option.label), faint(option.hint)];
  const element = el("fieldset", { "data-name": option.name }, legend, hint, holder, fault);
  /** What the control shows. A half-typed value is left alone. */
  let shown = "";

  /** @param {Option} now */
  function update(now) {
    const showing = (/** @type {string} */ value) => JSON.stringify([value, now.choices]);
    if (shown !== showing(now.value)) {
      shown = showing(now.value);
      const made = control({ ...now, hint: "" }, now.value, (value, isFinished = true) => {
        if (!isFinished) return;
        shown = showing(value);
        changed(value);
      });
      fill(holder, made);
    }
    element.classList.toggle("changed", now.is_changed);
    element.classList.toggle("idle", now.is_idle);
    element.classList.toggle("open", now.is_open);
    const note = now.is_idle ? "idle" : now.is_changed ? "is_changed" : now.is_reading && "reading";
    element.dataset.note = note ? say(note) : "";
    fill(fault);
  }
  update(option);
  return { option, element, fault, update };
}

/** The rows in their groups, below a search box. @param {Row[]} rows */
function searchable(rows) {
  const groups = [...new Set(rows.map((row) => row.option.group))].map((name, place) => {
    const members = rows.filter((row) => row.option.group === name).map((row) => row.element);
    const isOpen = () => folds.get(name) ?? place === 0;
    const summary = el("summary", {}, name);
    const element = el("details", { open: isOpen() }, summary, ...members);
    summary.onclick = () => folds.set(name, !element.open);
    return { element, members, isOpen };
  });
  const nothing = el("p", { class: "notice", role: "status" });
  const box = el("input", { type: "search", placeholder: say("find"), "aria-label": say("find") });
  // Hiragana finds katakana, as it is what a Japanese keyboard gives first.
  const plain = (/** @type {string} */ text) =>
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
  onText(box, (text) => {
    const words = plain(text).match(/\S+/g) ?? [];
    for (const { option, element } of rows) {
      element.hidden = !words.every((word) => plain(option.keywords).includes(word));
    }
    for (const { element, members, isOpen } of groups) {
      element.hidden = members.every((member) => member.hidden);
      element.open = words.length > 0 || isOpen();
    }
    fill(nothing, groups.every(({ element }) => element.hidden) && say("not_found", { text }));
  });
  return [box, nothing, el("div", { class: "options" }, ...groups.map((it) => it.element))];
}

/** @param {Described} described @param {(now: Described) => void} changed */
function editor(described, changed) {
  // Some changes are sound only together, so a refused one waits here, though it is not in force.
  /** @type {Texts} */
  let changes = {};
  let current = described;

  function show() {
    changes = {};
    nextTurn();
    for (const [place, now] of current.options.entries()) rows[place].update(now);
  }
  /** @param {Row} row */
  const link = ({ option, element }) =>
    button(`${option.label} ›`, () => {
      element.hidden = false;
      Object.assign(element.parentElement ?? {}, { hidden: false, open: true });
      element.scrollIntoView({ block: "center" });
    });

  /** @param {Row} row @param {string} value */
  async function change(row, value) {
    const [before, isLatest] = [rules(), nextTurn()];
    changes[row.option.name] = value;
    const isWanted = () => isLatest() && areSame(before, rules());
    const reply = await call("rules", { rules: before, changes }, isWanted);
    if (reply.error === undefined) {
      if (!areSame(before, reply.rules)) edits.push([before, reply.rules]);
      current = reply;
      show();
      return changed(reply);
    }
    const others = rows.filter((it) => it !== row && reply.options.includes(it.option.name));
    for (const { fault } of rows) fill(fault);
    fill(
      row.fault,
      el("p", {}, el("b", {}, say("not_applied")), "\n", reply.error),
      button(say("undo"), show),
      ...others.map(link),
    );
  }
  /** @type {Row[]} */
  const rows = described.options.map((it, place) =>
    optionRow(it, (value) => change(rows[place], value)),
  );
  return searchable(rows);
}

/** @param {Described | undefined} described @param {(now: Described) => void} learn */
export function ourRules(described, learn) {
  const choosing = picker();
  if (!described) return [choosing.element, faint(say("wait"))];
  let { toml } = described;
  const sheet = el("pre", { id: "sheet", class: "panel" }, described.sheet);
  const reset = button(say("reset"), () => {
    (visit.borrowed[visit.game] ? borrowRules : replaceRules)({ preset: rules().preset });
    redraw();
  });
  const undo = button(say("undo_change"), () => {
    use(edits.pop()?.[0] ?? rules());
    redraw();
  });
  function enableButtons() {
    reset.disabled = !hasChanges(rules());
    undo.disabled = !edits.length || !areSame(edits[edits.length - 1][1], rules());
  }
  /** @param {Described} now */
  function changed(now) {
    use(now.rules);
    learn(now);
    choosing.update();
    enableButtons();
    [toml, sheet.textContent] = [now.toml, now.sheet];
    if (!sheet.isConnected) redraw(); // what is on the screen by now has the old rules
  }
  const opener = openButton(say("open_rules"), async (text) => {
    const reply = await call("open_rules", { text });
    if (reply.error === undefined) replaceRules(reply.rules);
    else notify(reply.error);
  });
  const sides = ["change", "sheet"].map((name) => {
    const show = () => {
      side = name;
      redraw();
    };
    return button(say(name), show, { "aria-pressed": side === name, "data-key": name });
  });
  const saver = saveButtons(say("save_rules"), "house-rules.toml", () => toml);
  const tools = el("div", { class: "buttons quiet" }, undo, reset);
  const editing = el("section", { class: "editor" }, tools, ...editor(described, changed));
  enableButtons();
  return [
    choosing.element,
    buttonRow(shareButton(), saver, opener, button(say("print"), print)),
    el("div", { class: "choices sides" }, ...sides),
    el("div", { class: `columns showing-${side}` }, editing, sheet),
  ];
}
