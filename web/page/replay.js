// "Replay": the games in a pasted text, each shown on the library's own replay page.
import { control, labelled } from "./controls.js";
import { button, el, errorLine, faint, fill, listItems, onText } from "./dom.js";
import { go, showDialog } from "./navigation.js";
import { call, turns } from "./python.js";
import { openButton } from "./share.js";
import { notify, redraw, rules, save, saved, say, start, state, titleOf, visit } from "./state.js";

const nextTurn = turns();
let text = saved("replay", "sessionStorage") || saved("replay");
let under = "record";
/** What to do as soon as the tab is drawn. @type {"" | "read" | "step"} */
let next = text ? "read" : "";

/** @param {string} now */
function keep(now) {
  text = now;
  save("replay", text, "sessionStorage");
  // A very long text is kept for this tab only, to leave room for the score pad.
  if (text.length < 200_000) save("replay", text);
}

/** Replace the text in a way that Undo takes back. @param {string} now */
function replaceText(now) {
  if (text !== now) save("replay.earlier", text, "sessionStorage");
  keep(now);
  next = "read";
}

/** Go to this tab, and step through a record under its own rules. @param {string} record */
export function openInReplay(record) {
  replaceText(record);
  [under, next] = ["record", "step"];
  go("replay");
}

export function replay() {
  const games = el("section", { id: "games", "aria-live": "polite" });
  const input = el("textarea", { id: "record", rows: 7, spellcheck: "false" }, text);
  // The lines are laid out again behind the box, where they can have numbers and a mark.
  const lines = el("ol", { "aria-hidden": true });
  input.onscroll = () => lines.scrollTo(0, input.scrollTop);

  function drawLines() {
    const all = text.length < 200_000 ? text.split(/\r\n?|\n/, 5000) : [];
    fill(lines, ...listItems(all));
    lines.scrollTo(0, input.scrollTop);
  }
  function forgetGames() {
    next = "";
    nextTurn();
    fill(games);
    drawLines();
  }

  /** Mark a line in the box, and make a button that goes to it. @param {number | null} number */
  function marked(number) {
    const line = number && /** @type {HTMLElement} */ (lines.children[number - 1]);
    if (!line) return null;
    // The box's last rows are the nearest to the error below it.
    const top = line.offsetTop + line.offsetHeight + 24 - input.clientHeight;
    if (!lines.querySelector(".bad")) input.scrollTop = top;
    line.className = "bad";
    const edit = () => {
      const end = input.value.split("\n", number).join("\n").length;
      input.focus();
      input.setSelectionRange(end, end);
      input.scrollTop = top;
    };
    return button(say("go_to_line", { n: number }), edit);
  }

  async function read() {
    const request = { text, rules: under === "ours" ? rules() : null };
    const mayStep = next === "step";
    next = "read";
    drawLines();
    fill(games, faint(say("wait")));
    const reply = await call("games", request, nextTurn());
    if (reply.error !== undefined) {
      return fill(games, errorLine(reply.error), marked(reply.line));
    }
    fill(games, ...reply.games.map((game, number) => entry(game, { ...request, number })));
    if (mayStep && reply.games[0].is_sound) games.querySelector("button")?.click();
  }
  const readAndShow = () => read().then(() => games.scrollIntoView({ block: "nearest" }));

  /** @param {Game} game @param {object} request */
  function entry(game, request) {
    async function step() {
      opener.disabled = true;
      const reply = await call("replay", { ...request, base: new URL("..", location.href) });
      opener.disabled = false;
      if (reply.error !== undefined) return notify(reply.error);
      if (state.tab !== "replay") return;
      const sandbox = "allow-scripts allow-popups allow-popups-to-escape-sandbox";
      const frame = el("iframe", { title: game.title, sandbox, srcdoc: reply.page });
      showDialog(game.title, "replay", frame);
      frame.focus();
    }
    const opener = button(say("step_through"), step, { class: "primary" });
    const kind = game.is_sound ? "" : "notice bad";
    const notes = game.notes.map((note) => el("p", { class: kind }, note));
    const action = game.is_sound ? opener : marked(game.line);
    return el("div", { class: "panel" }, el("h2", {}, game.title), ...notes, action);
  }

  /** @param {string} now */
  function put(now) {
    replaceText(now);
    input.value = now;
    undo.disabled = !earlier();
    readAndShow();
  }
  const earlier = () => saved("replay.earlier", "sessionStorage");
  const undo = button(say("undo"), () => {
    keep(earlier());
    save("replay.earlier", "", "sessionStorage");
    redraw();
  });
  undo.disabled = !earlier();
  const sample = button(say("sample"), () => put(start().samples[visit.game]));
  const choices = [
    ["record", say("records_rules")],
    ["ours", titleOf(rules())],
  ];
  const field = /** @type {Field} */ ({ label: say("under"), kind: "choice", choices });
  const choice = control(field, under, (value) => {
    under = value;
    if (next) read();
  });
  onText(input, (now) => {
    keep(now);
    forgetGames();
  });
  const entering = el(
    "section",
    {},
    el("label", { for: "record" }, say("paste")),
    el("div", { class: "numbered" }, lines, input),
    el("div", { class: "buttons quiet" }, openButton(say("open_record"), put), sample, undo),
    labelled({ ...field, name: "under" }, choice),
    button(say("read"), readAndShow, { class: "primary" }),
  );
  if (next) read();
  else drawLines();
  return [el("div", { class: "columns" }, entering, games)];
}
