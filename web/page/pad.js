// "Score pad". What the phone keeps is the match's record, which Python reads at every change.
import { button, download, el, fileButton, fill } from "./dom.js";
import { form } from "./form.js";
import { call, turns } from "./python.js";
import { notify, rules, save, saved, say } from "./state.js";

const nextTurn = turns();
/** What has been entered for the next deal, and for the next evening. @type {Texts[]} */
let [entry, setup] = [{}, {}];

const record = () => saved("pad");

/** @param {string} text */
function keep(text) {
  save("pad", text);
  entry = {};
}

/** @param {Pad} pad */
function table(pad) {
  const cells = (/** @type {string[]} */ scores) => scores.map((it) => el("td", {}, it));
  const deals = pad.rows.map((row) =>
    el(
      "tbody",
      {},
      el("tr", {}, el("th", { scope: "row", rowspan: 2 }, row.number), ...cells(row.scores)),
      el("tr", {}, el("td", { colspan: pad.names.length, class: "account" }, row.account)),
    ),
  );
  const names = pad.names.map((name) => el("th", { scope: "col" }, el("bdi", {}, name)));
  const totals = cells(pad.totals);
  for (const seat of pad.leaders) totals[seat].className = "leader";
  return el(
    "table",
    {},
    el("thead", {}, el("tr", {}, el("td"), ...names)),
    ...deals,
    el("tfoot", {}, el("tr", {}, el("th", { scope: "row" }, say("total")), ...totals)),
  );
}

export function scorePad() {
  const whole = el("div", { id: "pad" }, el("p", { class: "faint" }, say("wait")));
  const fault = el("p", { class: "notice bad", role: "alert" });

  /** @param {"pad" | "new_pad"} job @param {object} request */
  async function change(job, request) {
    whole.inert = true; // a second tap must not enter the deal twice
    const reply = await call(job, request);
    whole.inert = false;
    if (reply.error !== undefined)
      return fill(fault, reply.error).scrollIntoView({ block: "center" });
    keep(reply.record);
    show(reply);
    scrollTo(0, 0);
  }
  const opener = () =>
    fileButton(say("open_pad"), async (file) => {
      const reply = await call("decode", { file });
      if (reply.error !== undefined) notify(reply.error);
      else if (!record() || confirm(say("replace_pad"))) change("pad", { record: reply.text });
    });
  const saver = () => button(say("save_pad"), () => download("score-pad.toml", record()));
  const closer = () =>
    button(say("new_pad"), () => {
      if (!confirm(say("replace_pad"))) return;
      keep("");
      fill(fault);
      begin();
      scrollTo(0, 0);
    });

  /** @param {Pad} pad */
  function show(pad) {
    const add = () => change("pad", { record: record(), entry });
    const undo = () => change("pad", { record: record(), undo: true });
    const rows = el("div", { class: "scores", tabindex: 0 }, table(pad));
    const scores = el(
      "section",
      { class: "panel" },
      el("h2", {}, pad.title),
      rows,
      el("p", { role: "status" }, pad.status),
      pad.rows.length > 0 && button(say("undo_deal"), undo),
    );
    const next = pad.fields.length > 0 && [
      el("h2", {}, say("next_deal")),
      form(pad.fields, pad.keypads, entry, () => fill(fault)),
      button(say("add_deal"), add, { class: "primary" }),
    ];
    const sheet = button(say("save_sheet"), () => download("score-sheet.txt", pad.sheet));
    const tools = el("div", { class: "buttons" }, saver(), sheet, opener(), closer());
    const entering = el("section", {}, ...(next || []), fill(fault), tools);
    fill(whole, el("div", { class: "columns" }, scores, entering));
    rows.scrollTop = rows.scrollHeight;
  }

  async function begin() {
    const reply = await call("pad_form", { rules: rules(), setup }, nextTurn());
    if (reply.error !== undefined) return fill(whole, fill(fault, reply.error));
    const { players } = setup;
    const create = () => change("new_pad", { rules: rules(), setup });
    const section = el(
      "section",
      { class: "narrow" },
      el("h2", {}, say("new_pad")),
      el("p", { class: "faint" }, say("about_pad")),
      form(reply.fields, {}, setup, () => setup.players !== players && begin()),
      button(say("begin"), create, { class: "primary" }),
      fill(fault),
      el("div", { class: "buttons" }, opener()),
    );
    fill(whole, section);
  }

  async function open() {
    if (!record()) return begin();
    const reply = await call("pad", { record: record() }, nextTurn());
    if (reply.error === undefined) return show(reply);
    fill(fault, say("bad_pad", { cause: reply.error }));
    fill(whole, fault, el("div", { class: "buttons" }, saver(), closer()));
  }

  window.onstorage = (event) => event.key?.endsWith(".pad") && open(); // it was changed in another tab
  delete setup.players; // the rules may have changed since
  delete setup.opener;
  open();
  return [whole];
}
