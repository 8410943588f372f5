// A form, drawn from the fields that Python lists.
import { control, labelled } from "./controls.js";
import { el } from "./dom.js";
import { picker, trays } from "./keypad.js";
import { state } from "./state.js";

/**
 * @param {Field[]} fields @param {Record<string, Keypad>} keypads
 * @param {Texts} facts Is changed in place.
 * @param {(isFinished: boolean) => void} changed A value that is still being typed is not finished.
 */
export function form(fields, keypads, facts, changed) {
  /** @type {(() => void)[]} */
  const pickers = [];

  /** The fields of one part of the form all use the same keypad. @param {Field[]} part */
  function rows(part) {
    const tapped = state.isTyping ? [] : part.filter((it) => it.kind === "keys" && !it.source);
    const tap = (/** @type {boolean} */ isFinished) => {
      for (const draw of pickers) draw();
      changed(isFinished);
    };
    const made = tapped.length ? trays(tapped, keypads[tapped[0].keypad], facts, tap) : null;
    const aboveKeys = tapped.filter((field) => field.maximum !== 1).at(-1) ?? tapped.at(-1);
    return part.flatMap((field) => {
      if (made && tapped.includes(field)) {
        const tray = labelled(field, made.elements[tapped.indexOf(field)]);
        return field === aboveKeys ? [tray, made.keys] : tray;
      }
      if (field.source && !state.isTyping) {
        const { element, draw } = picker(field, keypads[field.keypad], facts, () => changed(true));
        pickers.push(draw);
        return labelled(field, element);
      }
      const own = control(field, facts[field.name] ?? "", (text, isFinished = true) => {
        facts[field.name] = text;
        changed(isFinished);
      });
      return labelled(field, own);
    });
  }

  const inUse = fields.filter((field) => !field.is_idle || facts[field.name]);
  const details = inUse.filter((field) => field.is_detail);
  const fold = el(
    "details",
    { class: "details", open: details.some((field) => facts[field.name]) },
    el("summary", {}, details.map((field) => field.label).join(" · ")),
    ...rows(details),
  );
  const main = rows(inUse.filter((field) => !field.is_detail));
  return el("div", { class: "form" }, ...main, details.length > 0 && fold);
}
