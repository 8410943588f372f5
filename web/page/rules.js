// "Our rules": a preset or a table, the changes to it, and the sheet.
import { control } from "./controls.js";
import { button, el, fill, onText } from "./dom.js";
import { call, turns } from "./python.js";
import { openButton, saveButtons, shareButton } from "./share.js";
import {
  areSame,
  borrowRules,
  keepRules,
  notify,
  ownRules,
  redraw,
  replaceRules,
  rules,
  say,
  start,
  titleOf,
  visit,
  writeRules,
} from "./state.js";

const nextTurn = turns();
let side = "sheet";

function offers() {
  const presets = Object.entries(start().presets).map(([preset, { title, about }]) => {
    return { title, about, rules: { preset } };
  });
  const { tables, defaults } = start();
  const isListed = (/** @type {Rules} */ its) =>
    [...presets, ...tables].some((offer) => areSame(offer.rules, its));
  const own = Object.keys(defaults)
    .map(ownRules)
    .filter((its) => !isListed(its))
    .map((its) => ({ title: titleOf(its), about: "", rules: its }));
  return { "tab.rules": own, presets, tables };
}

function picker() {
  const [select, about] = [el("select", { id: "preset" }), el("p", { class: "faint" })];
  const offerOf = (/** @type {string} */ value) =>
    Object.values(offers())
      .flat()
      .find((offer) => writeRules(offer.rules) === value);
  function update() {
    const groups = Object.entries(offers()).map(([name, group]) => {
      const options = group.map((offer) => new Option(offer.title, writeRules(offer.rules)));
      return group.length > 0 && el("optgroup", { label: say(name) }, ...options);
    });
    const chosen = offerOf(writeRules(rules()));
    fill(select, !chosen && new Option(titleOf(rules()), writeRules(rules())), ...groups);
    select.value = writeRules(rules());
    about.textContent = chosen?.about ?? "";
  }
  select.onchange = () => {
    const chosen = offerOf(select.value)?.rules;
    if (chosen) replaceRules(chosen);
  };
  update();
  const label = el("label", { for: "preset" }, say("start_from"));
  return { element: el("div", { class: "picker" }, label, select, about), update };
}

/** @param {Option} option @param {(value: string) => void} changed */
function optionRow(option, changed) {
  const [summary, fault] = [el("summary"), el("p", { class: "notice bad" })];
  const help = el("p", { class: "faint" }, option.hint);
  const made = control({ ...option, hint: "" }, option.value, changed);
  const element = el("details", { "data-name": option.name }, summary, help, made, fault);
  /** @param {Option} now */
  function update(now) {
    const mark = now.is_changed ? " *" : now.is_reading ? " †" : "";
    const value = now.is_idle ? say("idle") : now.text + mark;
    fill(summary, el("span", {}, now.label), el("b", {}, value));
    element.className = now.is_idle ? "idle" : now.is_changed ? "changed" : "";
    fill(fault);
  }
  update(option);
  return { element, fault, update };
}

/** @param {Described} described @param {(now: Described) => void} changed */
function editor(described, changed) {
  // Some changes are sound only together, so a refused one stays in the form, though not in force.
  const draft = { ...described.rules };
  const refusal = el("div", { class: "notice bad floating", role: "alert" });
  const rows = described.options.map((option) =>
    optionRow(option, async (value) => {
      draft[option.name] = value;
      const reply = await call("rules", { rules: draft }, nextTurn());
      if (reply.error === undefined) {
        for (const [place, now] of reply.options.entries()) rows[place].update(now);
        fill(refusal);
        return changed(reply);
      }
      fill(refusal, el("p", {}, say("not_applied")), button(say("undo"), redraw));
      for (const [place, { name }] of described.options.entries()) {
        const isAtFault = name === option.name || reply.options.includes(name);
        fill(rows[place].fault, isAtFault && reply.error);
        rows[place].element.open ||= isAtFault;
      }
    }),
  );
  const search = el("input", {
    type: "search",
    placeholder: say("find"),
    "aria-label": say("find"),
  });
  const plain = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase().trim();
  onText(search, (text) => {
    for (const { element } of rows) {
      element.hidden = !plain(`${element.dataset.name} ${element.textContent}`).includes(
        plain(text),
      );
    }
  });
  return [search, el("div", { class: "options" }, ...rows.map((row) => row.element)), refusal];
}

/** @param {Described | undefined} described @param {(now: Described) => void} changed */
export function ourRules(described, changed) {
  const choosing = picker();
  if (!described) return [choosing.element, el("p", { class: "faint" }, say("wait"))];
  let shown = described;
  const sheet = el("pre", { id: "sheet", class: "panel" }, described.sheet);
  /** @param {Described} now */
  function keep(now) {
    if (!areSame(shown.rules, rules())) return; // others were chosen while Python was checking
    (visit.borrowed[visit.game] ? borrowRules : keepRules)(now.rules);
    changed(now);
    choosing.update();
    [shown, sheet.textContent] = [now, now.sheet];
    if (!sheet.isConnected) redraw(); // what is on the screen by now has the old rules
  }
  const opener = openButton(say("open_rules"), async (text) => {
    const reply = await call("open_rules", { text });
    if (reply.error !== undefined) return notify(reply.error);
    replaceRules(reply.rules);
  });
  const sides = ["sheet", "change"].map((name) => {
    const show = () => {
      side = name;
      redraw();
    };
    return button(say(name), show, { "aria-pressed": side === name, "data-key": name });
  });
  const saver = saveButtons(say("save_rules"), "house-rules.toml", () => shown.toml);
  return [
    choosing.element,
    el("div", { class: "buttons" }, shareButton(), saver, opener, button(say("print"), print)),
    el("div", { class: "choices sides" }, ...sides),
    el(
      "div",
      { class: `columns showing-${side}` },
      el("section", { class: "editor" }, ...editor(described, keep)),
      sheet,
    ),
  ];
}
