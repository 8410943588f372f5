// "Replay": the games in a pasted text, each shown on the library's own replay page.
import { control, labelled } from "./controls.js";
import { button, el, fileButton, fill, onText, showDialog } from "./dom.js";
import { call, turns } from "./python.js";
import { notify, rules, save, saved, say, start, state, titleOf } from "./state.js";

const nextTurn = turns();
let text = saved("replay");
let under = "record";

export function replay() {
  const games = el("section", { id: "games", "aria-live": "polite" });
  const input = el("textarea", { id: "record", rows: 9, spellcheck: "false" }, text);
  /** @param {string} now */
  function changed(now) {
    text = now;
    nextTurn();
    fill(games);
  }

  async function read() {
    const request = { text, rules: under === "ours" ? rules() : null };
    fill(games, el("p", { class: "faint" }, say("wait")));
    const reply = await call("games", request, nextTurn());
    if (reply.error !== undefined) fill(games, el("p", { class: "notice bad" }, reply.error));
    else {
      // A very long text is not kept, so as to leave room for the score pad.
      if (text.length < 200_000 && reply.games.some((game) => game.is_sound)) save("replay", text);
      fill(games, ...reply.games.map((game, number) => entry(game, { ...request, number })));
    }
    games.scrollIntoView({ block: "nearest" });
  }

  /** @param {Game} game @param {object} request */
  function entry(game, request) {
    async function step() {
      opener.disabled = true;
      const reply = await call("replay", { ...request, base: new URL("..", location.href) });
      opener.disabled = false;
      if (reply.error !== undefined) return notify(reply.error);
      const sandbox = "allow-scripts allow-popups allow-popups-to-escape-sandbox";
      const frame = el("iframe", { title: game.title, sandbox, srcdoc: reply.page });
      showDialog(say("tab.replay"), say("close"), "replay", frame);
      frame.focus();
    }
    const opener = button(say("step_through"), step, { class: "primary" });
    const notes = game.notes.map((note) =>
      el("p", { class: game.is_sound ? "" : "notice bad" }, note),
    );
    return el(
      "div",
      { class: "panel" },
      el("h2", {}, game.title),
      ...notes,
      game.is_sound && opener,
    );
  }

  /** @param {string} now */
  function put(now) {
    input.value = now;
    changed(now);
    read();
  }
  const opener = fileButton(say("open_record"), async (file) => {
    const reply = await call("decode", { file });
    if (reply.error === undefined) put(reply.text);
    else notify(reply.error);
  });
  const sample = () => (!text || confirm(say("replace_text"))) && put(start().samples[state.game]);
  const choices = [
    ["record", say("records_rules")],
    ["ours", titleOf(rules())],
  ];
  const field = /** @type {Field} */ ({
    name: "under",
    label: say("under"),
    kind: "choice",
    choices,
  });
  const choice = control(field, under, (value) => {
    under = value;
    changed(text);
  });
  const entering = el(
    "section",
    {},
    el("label", { for: "record" }, say("paste")),
    onText(input, changed),
    el("div", { class: "buttons quiet" }, opener, button(say("sample"), sample)),
    labelled(field, choice),
    button(say("read"), read, { class: "primary" }),
  );
  return [el("div", { class: "columns" }, entering, games)];
}
