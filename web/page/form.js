// A form whose cards are tapped: each field of cards is a tray, and one of them has the keypad.
import { control, labelled } from "./controls.js";
import { button, el, fill, refill } from "./dom.js";
import { say, state } from "./state.js";

/** @param {Key} key */
const face = (key) =>
  el("span", { class: `face ${key.ink}` }, ...key.face.map((line) => el("b", {}, line)));

/** The keys that spell a text. Whatever else was typed stays as it is.
 * @param {string} text @param {Keypad} keypad @returns {Key[]} */
function spelt(text, keypad) {
  const keys = [...keypad.groups.flatMap((group) => group.keys), ...keypad.always];
  const words = text.match(keypad.between ? /\S+/g : /\|X=|./gu) ?? [];
  const laid = words.map((word) => keys.find((key) => key.text === word));
  return laid.every((key) => !!key) ? laid : [{ text, face: [text], name: text, ink: "typed" }];
}

/**
 * @param {Field} field @param {Keypad} keypad @param {string} value
 * @param {(value: string) => void} changed
 * @param {{open: () => void, done: () => void}} turn Asks for the keypad, or passes it on.
 */
function tray(field, keypad, value, changed, turn) {
  let laid = spelt(value, keypad);
  let shown = 0;
  const cards = button("", turn.open, { class: "cards" });
  const keys = el("div", { class: "keypad", hidden: true });

  /** @param {Key[]} next */
  function lay(next) {
    laid = next;
    draw();
    changed(laid.map((key) => key.text).join(keypad.between));
  }
  /** @param {Key} key */
  function offer(key) {
    const isLaid = keypad.once && laid.includes(key);
    const tap = () => {
      if (isLaid) return lay(laid.filter((other) => other !== key));
      lay(field.maximum === 1 ? [key] : [...laid, key]);
      if (laid.length === field.maximum) turn.done();
    };
    const pressed = keypad.once ? isLaid : null;
    const more = { "aria-label": key.name, "aria-pressed": pressed, "data-key": key.text };
    return button(face(key), tap, more);
  }
  /** @param {Key} key @param {number} place */
  function tab(key, place) {
    const show = () => {
      shown = place;
      draw();
    };
    const more = { "aria-label": key.name, "aria-pressed": place === shown, "data-key": key.text };
    return button(face(key), show, { ...more, class: "suit" });
  }
  function draw() {
    fill(cards, ...(laid.length ? laid.map(face) : [el("small", {}, say("tap"))]));
    cards.setAttribute("aria-label", `${field.label}: ${laid.map((key) => key.name).join(" ")}`);
    const tabs = keypad.groups.map((group, place) => group.tab && tab(group.tab, place));
    const groups = keypad.groups.map((group, place) =>
      el(
        "div",
        { class: group.tab && place !== shown ? "keys aside" : "keys" },
        ...group.keys.map(offer),
      ),
    );
    refill(
      keys,
      el("div", { class: "keys beside" }, ...tabs, ...keypad.always.map(offer)),
      ...groups,
    );
  }
  draw();
  const back = button("⌫", () => lay(laid.slice(0, -1)), {
    "aria-label": say("take_back", { name: field.label }),
  });
  return {
    element: el("div", {}, el("div", { class: "tray" }, cards, back), keys),
    /** @param {boolean} isOpen */
    show(isOpen) {
      if (!isOpen && keys.querySelector(":focus")) cards.focus({ preventScroll: true });
      keys.hidden = !isOpen;
      cards.setAttribute("aria-expanded", String(isOpen));
    },
  };
}

/**
 * @param {Field[]} fields @param {Record<string, Keypad>} keypads
 * @param {Texts} facts Is changed in place. @param {() => void} changed
 */
export function form(fields, keypads, facts, changed) {
  const inUse = fields.filter((field) => !field.is_idle || facts[field.name]);
  /** @type {Map<Field, ReturnType<typeof tray>>} */
  const trays = new Map();
  /** @type {Field | undefined} */
  let open;

  /** @param {Field | undefined} field */
  function give(field) {
    open = field;
    for (const [its, { show }] of trays) show(its === field);
  }
  const wanting = () => [...trays.keys()].find((it) => it.is_needed && !facts[it.name]);

  /** @param {Field} field */
  function row(field) {
    const value = facts[field.name] ?? "";
    const set = (/** @type {string} */ text) => {
      facts[field.name] = text;
      changed();
    };
    if (field.kind !== "keys" || state.isTyping) return labelled(field, control(field, value, set));
    const made = tray(field, keypads[field.keypad], value, set, {
      open() {
        give(open === field ? undefined : field);
        made.element.scrollIntoView({ block: "nearest" });
      },
      done: () => give(wanting()),
    });
    trays.set(field, made);
    return labelled(field, made.element);
  }

  const main = inUse.filter((field) => !field.is_detail).map(row);
  const details = inUse.filter((field) => field.is_detail);
  const more = el(
    "details",
    { class: "details", open: details.some((field) => facts[field.name]) },
    el("summary", {}, details.map((field) => field.label).join(" · ")),
    ...details.map(row),
  );
  // A new question is entered from the top, though its first tray may be left empty.
  const isNew = [...trays.keys()].every((field) => !facts[field.name]);
  give(isNew && wanting() ? [...trays.keys()][0] : wanting());
  return el("div", { class: "form" }, ...main, details.length > 0 && more);
}
