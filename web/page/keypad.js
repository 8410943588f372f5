// Cards are tapped into trays. Trays share one keypad, which never moves or closes.
import { button, el, refill } from "./dom.js";
import { say } from "./state.js";

/** @param {Key} key */
export const face = (key) =>
  el("span", { class: `face ${key.ink}` }, ...key.face.map((line) => el("b", {}, line)));

/** @param {Key} key @param {() => void} action @param {boolean | null} isPressed */
function keyButton(key, action, isPressed, place = key.text) {
  const more = { "aria-label": key.name, "aria-pressed": isPressed, "data-key": place };
  return button(face(key), action, more);
}

/** The keys that spell a text. Text that keys cannot spell is shown as it was typed.
 * @param {string} text @param {Keypad} keypad @returns {Key[]} */
function read(text, keypad) {
  const { groups, always, values, joker, between } = keypad;
  const keys = [...groups.flatMap((group) => group.keys), ...always, ...values];
  const [cards, ...declared] = text.split(/(?=\|)/);
  const words = cards.match(between ? /\S+/g : /./gu) ?? [];
  const spelt = words.map((word) => (word === joker && declared.shift()) || word);
  const row = spelt.map((word) => keys.find((key) => key.text === word));
  if (!declared.length && row.every((key) => !!key)) return row;
  return [{ text, face: [text], name: text, ink: "typed" }];
}

/** A joker's value is written after the cards, and so can only follow those of earlier jokers.
 * @param {Key[]} row @param {Keypad} keypad */
function write(row, { values, joker, between }) {
  const cards = row.map((key) => (values.includes(key) ? joker : key.text));
  const open = row.findIndex((key) => key.text === joker);
  const declared = row.filter((key, place) => values.includes(key) && (open < 0 || place < open));
  return cards.join(between) + declared.map((key) => key.text).join("");
}

/** Choose one of the cards that another field holds.
 * @param {Field} field @param {Keypad} keypad @param {Texts} facts @param {() => void} changed */
export function picker(field, keypad, facts, changed) {
  const element = el("div", { class: "cards" });
  const offered = () => read(facts[field.source] ?? "", keypad);
  let before = offered();

  function draw() {
    const isChosen = (/** @type {Key} */ key) => key.text === facts[field.name];
    const keys = offered();
    if (before.some(isChosen) && !keys.some(isChosen)) delete facts[field.name];
    before = [...keys];
    // A link may name a card that is not on offer.
    if (!keys.some(isChosen)) keys.push(...read(facts[field.name] ?? "", keypad));
    const choose = (/** @type {Key} */ key) => () => {
      facts[field.name] = key.text;
      draw();
      changed();
    };
    const cards = keys.map((key) => keyButton(key, choose(key), isChosen(key)));
    refill(element, ...cards, !cards.length && el("small", {}, say("pick")));
  }
  draw();
  return { element, draw };
}

/**
 * A tray for each field, and their keypad. The next key replaces the selected card, if there is one.
 * @param {Field[]} fields @param {Keypad} keypad
 * @param {Texts} facts Is changed in place. @param {(isFinished: boolean) => void} changed
 */
export function trays(fields, keypad, facts, changed) {
  const all = fields.map((field) => ({
    field,
    row: read(facts[field.name] ?? "", keypad),
    cards: el("div", { class: "cards" }),
  }));
  const keys = el("div", { class: "keypad" });
  const isBegun = all.some(({ row }) => row.length);
  let active = (isBegun && all.find(({ field, row }) => field.is_needed && !row.length)) || all[0];
  /** Places in the active tray, or -1: the selected card, and the joker that awaits its value. */
  let [selected, declaring] = [-1, -1];
  let suit = 0;

  /** @param {typeof active} tray @param {number} place */
  function select(tray, place) {
    const isFinished = keypad.has_done && tray !== active;
    [active, selected, declaring] = [tray, place, -1];
    const group = keypad.groups.findIndex((it) => it.keys.includes(tray.row[place]));
    if (group >= 0) suit = group;
    draw();
    if (isFinished) changed(true);
  }

  function report(isFinished = !keypad.has_done) {
    facts[active.field.name] = write(active.row, keypad);
    selected = -1;
    draw();
    changed(isFinished);
  }

  /** @param {Key} key */
  function lay(key) {
    const { field, row, cards } = active;
    const end = field.maximum === 1 ? 0 : row.length;
    const place = keypad.values.includes(key) ? declaring : selected < 0 ? end : selected;
    const twin = keypad.once ? row.indexOf(key) : -1;
    const isRepeat = key.text === keypad.joker ? declaring >= 0 : twin >= 0 && selected < 0;
    if (isRepeat || place >= (field.maximum ?? Infinity)) return;
    if (twin >= 0) row[twin] = row[place];
    row[place] = key;
    declaring = key.text === keypad.joker ? place : -1;
    report();
    if (place === end) cards.scrollLeft = cards.scrollWidth;
  }

  /** @param {typeof active} tray */
  function takeBack(tray) {
    tray.row.splice(tray === active ? selected : -1, 1);
    [active, declaring] = [tray, -1];
    report();
  }

  function finish() {
    declaring = -1;
    report(true);
  }

  function draw() {
    for (const tray of all) {
      const { field, row, cards } = tray;
      const laid = row.map((key, place) => {
        const isSelected = tray === active && [selected, declaring].includes(place);
        return keyButton(key, () => select(tray, place), isSelected, `place${place}`);
      });
      const words = !row.length && el("small", {}, say(tray === active ? "tap_keys" : "tap"));
      const more = { class: "rest", "aria-label": say("add_to", { name: field.label }) };
      const rest = button(words, () => select(tray, -1), { ...more, "data-key": "rest" });
      refill(cards, ...laid, rest);
      cards.classList.toggle("active", tray === active);
    }
    /** @param {Key} key */
    const offer = (key) =>
      keyButton(key, () => lay(key), keypad.once ? active.row.includes(key) : null);
    const tabs = keypad.groups.map(({ tab }, place) => {
      const show = () => {
        suit = place;
        draw();
      };
      const made = tab && keyButton(tab, show, place === suit);
      made?.classList.add("suit");
      return made;
    });
    const done = { text: "done", face: [say("done")], name: say("done"), ink: "word sign" };
    const top = [...tabs, ...keypad.always.map(offer)];
    const groups = declaring < 0 ? keypad.groups : [{ tab: null, keys: keypad.values }];
    refill(
      keys,
      el("div", { class: "keys beside" }, ...top, keypad.has_done && keyButton(done, finish, null)),
      ...groups.map(({ tab, keys }, place) =>
        el("div", { class: tab && place !== suit ? "keys aside" : "keys" }, ...keys.map(offer)),
      ),
    );
  }

  draw();
  const elements = all.map((tray) => {
    const name = say("take_back", { name: tray.field.label });
    const back = button("⌫", () => takeBack(tray), { "aria-label": name });
    return el("div", { class: "tray" }, tray.cards, back);
  });
  return { elements, keys };
}
