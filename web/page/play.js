// "Play": a game against bots. Python says what may be tapped, so no rule is here.
import {
  button,
  buttonRow,
  el,
  errorLine,
  faint,
  fill,
  folded,
  listItems,
  picture,
  refill,
} from "./dom.js";
import { face } from "./keypad.js";
import { call, turns } from "./python.js";
import { openInReplay } from "./replay.js";
import { rules, saveChange, saved, say } from "./state.js";

const nextTurn = turns();
const PAUSE = 700; // milliseconds in which to read a move before a bot makes the next

export function play() {
  const whole = el("div", { id: "play" }, faint(say("wait")));
  let kept = saved("play");

  /** @param {string} text */
  function keep(text) {
    const isKept = text === kept || saveChange("play", kept, text);
    kept = text;
    return isKept;
  }

  /** @param {string} [error] Why the saved game cannot go on. @returns {Promise<unknown>} */
  async function offer(error) {
    const reply = await call("levels", { rules: rules() }, nextTurn());
    if (reply.error !== undefined) return fill(whole, errorLine(reply.error));
    const deals = reply.levels.map(([level, label]) =>
      button(reply.levels.length > 1 ? label : say("play.start"), () => deal(level), {
        class: "primary",
        "data-key": level,
      }),
    );
    const heading = deals.length > 1 && el("h3", {}, say("play.level"));
    const back = kept && !error && button(say("play.resume"), () => step("", []));
    const about = el("p", {}, say("play.about"));
    return fill(whole, error && errorLine(error), about, heading, ...deals, buttonRow(back));
  }

  /** @param {string} level */
  async function deal(level) {
    const reply = await call("deal", { rules: rules() }, nextTurn());
    if (reply.error !== undefined) offer(reply.error);
    else if (keep(`${level} ${reply.game}`)) step("", []);
  }

  /** @param {string} name @param {string[]} taps @returns {Promise<unknown>} */
  async function step(name, taps) {
    const [level, game] = kept.split(/ (.*)/s);
    const isLatest = nextTurn();
    const request = { game: game ?? "", level, taps, step: name };
    const table = await call("play", request, () => isLatest() && (!name || whole.isConnected));
    if (table.error !== undefined) return offer(table.error);
    if (!keep(`${level} ${table.game}`)) return whole;
    if (table.is_bots_turn) setTimeout(() => isLatest() && step("bot", []), PAUSE);
    return draw(table, table.others);
  }

  /** @param {Table} table @param {Tap[]} others */
  function draw(table, others) {
    /** @param {string} text */
    const tap = (text) => step("", [...table.taps, text]);
    const isChoosingCard = table.hand.some(({ taps }) => taps.length);
    const cards = table.hand.map(({ key, taps, is_laid }) => {
      const tapped = () => {
        if (taps.length > 1) draw(table, taps);
        else if (taps.length) tap(taps[0][0]);
        else step("why", [...table.taps, key.text]);
      };
      const state = { class: isChoosingCard && !taps.length && "closed", disabled: is_laid };
      return button(face(key), tapped, { "aria-label": key.name, "data-key": key.text, ...state });
    });
    const keys = others.map(([text, label]) =>
      button(label, () => tap(text), { "data-key": text, class: /[♥♦]/.test(label) && "red" }),
    );
    const { record, taps } = table;
    const tools = [
      button("⌫", () => step("", taps.slice(0, others === table.others ? -1 : undefined)), {
        "aria-label": say("play.back"),
        disabled: !taps.length && others === table.others,
      }),
      button(say("play.hint"), () => step("hint", taps), { disabled: !table.prompt }),
      button(say("play.undo"), () => step("undo", []), { disabled: !table.can_undo }),
      button(say("play.deal"), () => offer()),
    ];
    const words =
      table.note || table.result || `${table.laid || (table.log.at(-1) ?? "")}\n${table.prompt}`;
    const log = el("ol", {}, ...listItems(table.log));
    const dock = el(
      "div",
      { class: "dock" },
      el("p", { class: "words", role: "status" }, words),
      el("div", { class: "hand" }, ...cards),
      el(
        "div",
        { class: "taps" },
        ...keys,
        record && button(say("play.replay"), () => openInReplay(record), { class: "primary" }),
      ),
      el("div", { class: "tools" }, ...tools),
    );
    const felt = el("div", { class: "felt" }, picture(table.picture));
    const earlier = folded(`${table.title} · ${say("play.log")}`, log);
    earlier.open = whole.querySelector("details")?.open ?? false;
    refill(whole, felt, earlier, dock);
    return whole;
  }

  if (kept) step("", []);
  else offer();
  return [whole];
}
