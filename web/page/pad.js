// The score pad. The browser keeps the match's record, and Python reads it again at every change.
import { button, buttonRow, el, faint, fill, folded, listItems, refill } from "./dom.js";
import { form } from "./form.js";
import { showDialog } from "./navigation.js";
import { earlierPads, saveEarlierPads, savePad } from "./pad-storage.js";
import { table } from "./pad-table.js";
import { call, turns } from "./python.js";
import { openButton, saveButtons } from "./share.js";
import {
  notices,
  notify,
  ownRules,
  readRules,
  save,
  saved,
  say,
  start,
  state,
  titleOf,
  visit,
  writeRules,
} from "./state.js";

const PEOPLE_FIELDS = ["napoleon", "adjutant", "resigned", "places"];
const whole = el("div", { id: "pad" });
const nextTurn = turns();
/** The saved text that the screen shows, and a line about it for the list of earlier versions. */
let shown = { record: "", about: "" };
/** The next result as far as it is entered. A phone may reload the page in the middle of a deal.
 * @type {Texts} */
let entry = Object.fromEntries(new URLSearchParams(saved("pad.entry", "sessionStorage")));
const keepEntry = () => save("pad.entry", String(new URLSearchParams(entry)), "sessionStorage");
/** The form for a new pad, while that is open. @type {Texts | undefined} */
let setup;
let isBusy = false;

const faultLine = () => el("p", { class: "notice bad", role: "alert" });
/** @param {string} game */
const ours = (game) => visit.borrowed[game] ?? ownRules(game);

/** @param {string} record @param {object} change */
function askPython(record, change = {}, isWanted = () => true) {
  const games = Object.keys(start().defaults).map((game) => [game, ours(game)]);
  const seen = saved("pad.seen") ? readRules(saved("pad.seen")) : null;
  return call("pad", { record, ours: Object.fromEntries(games), seen, ...change }, isWanted);
}

/** Note that the player has chosen the pad's rules, knowing the page's. @param {string} game */
const markSeen = (game) => save("pad.seen", writeRules(ours(game)));

/** Save a record in place of `old`. If that loses anything, keep `old` as an earlier version.
 * @param {string} record @param {boolean} isLoss */
async function replace(record, isLoss, old = shown) {
  fill(notices);
  if (!(await savePad(old.record, record))) return false;
  if (isLoss && old.record && old.record !== record) {
    saveEarlierPads([{ ...old, next: record, time: Date.now() }, ...earlierPads()]);
  }
  return true;
}

/** Make an action that ignores a second tap until it is done. @param {() => Promise<unknown>} act */
const once = (act) => async () => {
  if (isBusy) return;
  isBusy = true;
  await act().finally(() => (isBusy = false));
};

/**
 * Make a button that changes the pad as it is now shown.
 * @param {string} key Its words. @param {() => object} change @param {HTMLElement} fault
 * @param {{isMain?: boolean, line?: number, after?: (isSaved: boolean) => unknown}} how
 */
function changer(key, change, fault, { isMain, line, after } = {}) {
  const old = shown;
  async function act() {
    const request = change();
    const reply = await askPython(old.record, { ...request, line });
    if (reply.error !== undefined)
      return fill(fault, reply.error).scrollIntoView({ block: "center" });
    const isSaved = await replace(reply.record, line !== undefined || "delete" in request, old);
    after?.(isSaved);
    if (isSaved) show(reply, reply.record, line !== undefined);
  }
  return button(say(`pad.${key}`), once(act), {
    class: isMain ? "primary" : null,
    "data-key": key,
  });
}

/** A form in which those who sit out cannot be chosen as players.
 * @param {Field[]} fields @param {Texts} values @param {HTMLElement} fault */
function padForm(fields, values, fault) {
  const holder = el("div");
  function draw() {
    const sittingOut = values.sitting_out;
    const plays = (/** @type {string} */ it) => !it || !sittingOut?.split(",").includes(it);
    const offered = fields.map((field) => {
      if (!PEOPLE_FIELDS.includes(field.name)) return field;
      const choices = field.choices.filter(([it]) => plays(it));
      const chosen = (values[field.name] ?? "").split(",");
      values[field.name] = chosen.filter((it) => choices.some(([other]) => other === it)).join();
      return { ...field, choices };
    });
    function changed() {
      keepEntry();
      if (values.sitting_out === sittingOut) fill(fault);
      else draw();
    }
    refill(holder, form(offered, {}, values, changed));
  }
  draw();
  return holder;
}

/** @param {string} title @param {string} kind @param {PadForm} filled @param {number} [line] */
function edit(title, kind, filled, line) {
  const [fault, values] = [faultLine(), { ...filled.values }];
  const how = { line, after: () => close() };
  const close = showDialog(
    title,
    "pad",
    padForm(filled.fields, values, fault),
    fault,
    changer("save", () => ({ [kind]: values }), fault, { ...how, isMain: true }),
    line !== undefined && buttonRow(changer("delete", () => ({ delete: {} }), fault, how)),
  );
}

/** @param {number} line @param {string} title */
async function editRow(line, title) {
  const old = shown;
  const reply = await call("pad_row", { record: old.record, line });
  if (reply.error !== undefined) notify(reply.error);
  else if (old === shown && whole.isConnected) edit(title, reply.kind, reply, line);
}

/** How the page's rules differ from the pad's, with the choice between them. @param {Pad} pad */
function offer(pad) {
  const fault = faultLine();
  const after = (/** @type {boolean} */ isSaved) => isSaved && markSeen(pad.game);
  const use = changer("use_ours", () => ({ use_ours: {} }), fault, { after });
  const list = el("ul", {}, ...listItems(pad.offer));
  if (!pad.must_choose) return folded(say("pad.differs"), list, buttonRow(use), fault);
  const keep = button(say("pad.keep_rules"), () => {
    markSeen(pad.game);
    open();
  });
  const question = el("p", {}, say("pad.which_rules"));
  return el(
    "section",
    { class: "notice", id: "offer" },
    question,
    list,
    buttonRow(use, keep),
    fault,
  );
}

/** @param {Pad} pad */
function nextResult(pad) {
  const fault = faultLine();
  if (pad.is_over)
    return [changer("one_more", () => ({ one_more: {} }), fault, { isMain: true }), fault];
  if (!pad.entry || pad.must_choose) return [];
  const { fields, values } = pad.entry;
  const inTurn = values.sitting_out ?? "";
  if (entry.in_turn !== inTurn) Object.assign(entry, { sitting_out: inTurn, in_turn: inTurn });
  const after = (/** @type {boolean} */ isSaved) => {
    if (isSaved) entry = {};
    scrollTo(0, 0);
  };
  const redeal = () => ({ entry: { ...entry, void: "yes" } });
  return [
    el("h2", {}, say("pad.next_deal")),
    padForm(fields, entry, fault),
    fault,
    changer("add", () => ({ entry }), fault, { isMain: true, after }),
    pad.game === "napoleon" && buttonRow(changer("redeal", redeal, fault, { after })),
  ];
}

/** @param {Pad} pad @param {string} record As it is saved. */
function show(pad, record, keepsPlace = false) {
  const totals = pad.names.map((name, person) => `${name} ${pad.totals[person]}`);
  const last = pad.rows.at(-1);
  shown = {
    record,
    about: [totals.join(" · "), last && `${last.number} ${last.words}`].filter(Boolean).join("\n"),
  };

  keepEntry();
  const fault = faultLine();
  const deleter = changer("delete_last", () => ({ delete: {} }), fault);
  const [latest, ...older] = earlierPads();
  const restore = once(async () => {
    if (!(await replace(latest.record, false))) return;
    saveEarlierPads(older);
    open();
  });
  deleter.disabled = !pad.can_delete;
  const place = whole.querySelector(".scores")?.scrollTop ?? 0;
  const rows = el(
    "div",
    { class: "scores", tabindex: 0 },
    table(pad, (line, title) => once(() => editRow(line, title))()),
  );
  const scores = el(
    "section",
    { class: "panel" },
    el("h2", {}, pad.title),
    pad.house_rules.length > 0 && faint(pad.house_rules.join(" · ")),
    pad.offer.length > 0 && offer(pad),
    // These stand above the table, so that they do not move between two taps.
    buttonRow(
      deleter,
      button(say("pad.restore"), restore, {
        disabled: latest?.next !== record,
        "data-key": "restore",
      }),
    ),
    fault,
    rows,
    pad.rows.some((row) => row.is_editable) && el("small", {}, say("pad.tap_a_row")),
    el("p", { role: "status" }, pad.status),
  );
  const forms = /** @type {const} */ (["people", "limits", "penalty"]).map((kind) =>
    button(say(`pad.${kind}`), () => edit(say(`pad.${kind}`), kind, pad[kind])),
  );
  scores.append(buttonRow(...forms));
  const present = pad.present.map((person) => pad.names[person]);
  const sheet = saveButtons(say("pad.save_sheet"), "score-sheet.txt", () => pad.sheet);
  const entering = el("section", {}, ...nextResult(pad), ...files(present, sheet));
  refill(whole, el("div", { class: "columns" }, scores, entering));
  rows.scrollTop = keepsPlace ? place : rows.scrollHeight;
}

/** Saving the pad, and putting another in its place.
 * @param {string[]} [names] Those for a new pad. Without them, there is no pad yet.
 * @param {Element} [sheet] */
function files(names, sheet) {
  /** @param {string} record */
  async function use(record) {
    const reply = await askPython(record);
    if (reply.error !== undefined) return notify(say("pad.not_opened", { cause: reply.error }));
    if (shown.record && !confirm(say("pad.replace"))) return;
    if (!(await replace(reply.record, true))) return;
    save("pad.seen", "");
    reopen();
  }
  const pasted = el("textarea", { rows: 3, "aria-label": say("pad.paste") });
  const usePasted = () => use(pasted.value);
  const versions = earlierPads().map(({ record, time, about }) => {
    const restore = once(async () => (await replace(record, true)) && reopen());
    const when = new Date(time).toLocaleString(state.lang, {
      dateStyle: "short",
      timeStyle: "medium",
    });
    return fill(button("", restore, { class: "version" }), el("small", {}, when), about);
  });
  const begin = () => {
    const typed = (names ?? []).map((name, person) => [`name${person}`, name]);
    setup = { ...Object.fromEntries(typed), people: String(typed.length) };
    open();
    scrollTo(0, 0);
  };
  const { record } = shown;
  return [
    names &&
      buttonRow(
        saveButtons(say("pad.save_pad"), "score-pad.toml", () => record),
        sheet,
      ),
    buttonRow(openButton(say("pad.open"), use), names && button(say("pad.new"), begin)),
    folded(say("pad.paste"), pasted, buttonRow(button(say("pad.open_pasted"), usePasted))),
    versions.length > 0 && folded(say("pad.earlier"), ...versions),
  ];
}

/** The form for a new pad. The old one stays until this one begins.
 * @param {Texts} values @param {() => boolean} isWanted */
async function showSetup(values, isWanted) {
  const own = Object.keys(start().defaults).map(ours);
  const others = ["napoleon-jp", "napoleon-tw"].filter((it) =>
    own.every(({ preset }) => !preset.startsWith(it)),
  );
  const offered = [...own, ...others.map((preset) => ({ preset }))];
  const chosen = offered.find((it) => writeRules(it) === values.rules) ?? ours(visit.game);
  if (values.rules !== writeRules(chosen))
    Object.assign(values, { rules: writeRules(chosen), players: "", opener: "" });

  const fault = faultLine();
  const reply = await call("pad_form", { rules: chosen, setup: values }, isWanted);
  if (reply.error !== undefined) return fill(whole, fill(fault, reply.error));
  const { players } = values;
  const games = offered.map((rules) => {
    const choose = () => {
      Object.assign(values, { rules: writeRules(rules), players: "", opener: "" });
      open();
    };
    const more = { "aria-pressed": writeRules(rules) === values.rules, "data-key": rules.preset };
    return button(titleOf(rules), choose, more);
  });
  const another = () => {
    values.people = String(reply.people.length); // which has one field besides the names
    open();
  };
  const begin = once(async () => {
    const made = await call("new_pad", { rules: chosen, setup: values });
    if (made.error !== undefined)
      return fill(fault, made.error).scrollIntoView({ block: "center" });
    if (!(await replace(made.record, true))) return;
    markSeen(made.game);
    reopen();
  });
  const cancel = () => {
    setup = undefined;
    open();
  };
  const section = el(
    "section",
    { class: "narrow" },
    el("h2", {}, say("pad.new")),
    faint(say("pad.about")),
    el(
      "fieldset",
      { "data-name": "game" },
      el("legend", {}, say("pad.game")),
      el("div", { class: "choices" }, ...games),
    ),
    form(reply.people, {}, values, () => values.players !== players && open()),
    buttonRow(button(say("pad.another"), another)),
    form(reply.limits, {}, values, () => fill(fault)),
    fault,
    button(say("pad.begin"), begin, { class: "primary" }),
    shown.record && buttonRow(button(say("pad.cancel"), cancel)),
    ...files(),
  );
  refill(whole, section);
}

/** Show the saved pad, or the form for a new one. @returns {Promise<unknown>} */
async function open() {
  const [record, isWanted] = [saved("pad"), nextTurn()];
  if (record !== shown.record) {
    if (!shown.record) setup = undefined; // another tab has begun a pad
    shown = { record, about: "" };
  }
  if (setup || !record) {
    setup ??= {};
    return showSetup(setup, isWanted);
  }
  const reply = await askPython(record, {}, isWanted);
  if (saved("pad") !== record) return open(); // it was changed while Python read it
  if (reply.error === undefined) return show(reply, record);
  fill(whole, fill(faultLine(), say("pad.unreadable", { cause: reply.error })), ...files([]));
}

/** Show another pad than the one that the forms were filled for. */
function reopen() {
  [setup, entry] = [undefined, {}];
  scrollTo(0, 0);
  open();
}

export function scorePad() {
  fill(whole, faint(say("wait")));
  open();
  return [whole];
}
