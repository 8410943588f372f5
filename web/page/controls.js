// A control for each kind of field. Each keeps its own value, and reports it as text.
import { button, el, onText, refill } from "./dom.js";
import { say } from "./state.js";

/** @typedef {(field: Field, value: string, changed: (value: string, isFinished?: boolean) => void) => HTMLElement} Control */

/** @param {string} value */
const members = (value) => value.split(",").filter(Boolean);

/** @param {Field} field @param {string} value */
const labelOf = (field, value) => field.choices.find(([its]) => its === value)?.[1] ?? value;

/** @param {string} label */
const ink = (label) => (/[♥♦]/.test(label) ? "red" : "");

/** @type {Control} */
function choice(field, value, changed) {
  // A link may bring a value that is not on offer. It is shown, since it is part of the question.
  const values = [...new Set([...field.choices.map(([its]) => its), ...(value ? [value] : [])])];
  if (values.length > 12) {
    const options = values.map((its) => new Option(labelOf(field, its), its, false, its === value));
    const select = el("select", { "aria-label": field.label }, ...options);
    select.onchange = () => changed(select.value);
    return select;
  }
  const group = el("div", { class: "choices" });
  const draw = () => refill(group, ...values.map(offer));
  /** @param {string} its */
  function offer(its) {
    const label = labelOf(field, its);
    const pick = () => {
      value = its;
      draw();
      changed(value);
    };
    return button(label, pick, {
      "aria-pressed": its === value,
      "data-key": its,
      class: ink(label),
    });
  }
  draw();
  return group;
}

/** @type {Control} */
function text(field, value, changed) {
  const unset = field.kind === "keys" ? "" : labelOf(field, "");
  const input = el("input", {
    value,
    placeholder: unset || field.hint,
    "aria-label": field.label,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  input.onchange = () => changed(input.value);
  return onText(input, (text) => changed(text, false));
}

/** @type {Control} */
function count(field, value, changed) {
  const input = /** @type {HTMLInputElement} */ (text(field, value, changed));
  input.inputMode = "numeric";
  const [least, most] = [field.minimum ?? 0, field.maximum ?? Infinity];
  const mayBeEmpty = field.choices.length > 0;
  /** @param {number} by */
  function step(by) {
    const now = Number.parseInt(input.value.normalize("NFKC"), 10);
    const next = Number.isNaN(now) ? (field.start ?? least) : now + by;
    const within = Math.max(least, Math.min(most, next));
    input.value = next < least && mayBeEmpty ? "" : String(within);
    changed(input.value);
  }
  return el(
    "div",
    { class: "count" },
    button("−", () => step(-1), { "aria-label": say("less", { name: field.label }) }),
    input,
    button("+", () => step(1), { "aria-label": say("more", { name: field.label }) }),
  );
}

/** @type {Control} */
function flag(field, value, changed) {
  const made = el("input", { type: "checkbox", role: "switch", "aria-label": field.label });
  made.checked = value === "yes";
  made.onchange = () => changed(made.checked ? "yes" : "no");
  return made;
}

/** @type {Control} */
function set(field, value, changed) {
  const chosen = new Set(members(value));
  const toggles = field.choices.map(([its, label]) => {
    const toggle = () => {
      if (!chosen.delete(its)) chosen.add(its);
      made.setAttribute("aria-pressed", String(chosen.has(its)));
      changed([...chosen].join());
    };
    const made = button(label, toggle, { "aria-pressed": chosen.has(its), class: ink(label) });
    return made;
  });
  return el("div", { class: "choices" }, ...toggles);
}

/** @type {Control} */
function list(field, value, changed) {
  const whole = el("div");
  /** @param {string[]} order */
  function change(order) {
    draw(order);
    changed(order.join());
  }
  /** @param {string[]} order */
  function draw(order) {
    const rows = order.map((its, place) => {
      const name = labelOf(field, its);
      const rest = order.filter((other) => other !== its);
      const raised = [...rest.slice(0, place - 1), its, ...rest.slice(place - 1)];
      const up = { "aria-label": say("raise", { name }), "data-key": its, disabled: !place };
      return el(
        "li",
        {},
        el("span", {}, name),
        button("↑", () => change(raised), up),
        button("×", () => change(rest), { "aria-label": say("remove", { name }) }),
      );
    });
    const others = field.choices.filter(([its]) => !order.includes(its));
    /** @type {[string, string][]} */
    const offers = others.map(([its, label]) => [its, `+ ${label}`]);
    if (offers.length > 12) offers.unshift(["", say("add")]);
    const adder = choice({ ...field, choices: offers }, "", (its) => change([...order, its]));
    refill(whole, el("ol", { class: "order" }, ...rows), adder);
  }
  draw(members(value));
  return whole;
}

const CONTROLS = { choice, lead: choice, flag, count, set, list, text, numbers: text, keys: text };

/** @type {Control} */
export const control = (field, value, changed) => CONTROLS[field.kind](field, value, changed);

/** @param {Field} field @param {HTMLElement} made */
export function labelled(field, made) {
  const optional = !field.is_needed && field.kind === "keys" && el("small", {}, say("optional"));
  return el("fieldset", { "data-name": field.name }, el("legend", {}, field.label, optional), made);
}
