// Elements are made here, and text only ever goes into them as text.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined>} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("aria-") ? value != null : value || value === 0) {
      element.setAttribute(name, String(value));
    }
  }
  return fill(element, ...children);
}

/** @template {Element} T @param {T} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return element;
}

/** Fill an element again, leaving the focus on the button that has the same `data-key`.
 * @param {Element} element @param {Child[]} children */
export function refill(element, ...children) {
  const key = element.querySelector(":focus")?.getAttribute("data-key") ?? null;
  fill(element, ...children);
  const same = [...element.querySelectorAll("button")].find((it) => it.dataset.key === key);
  same?.focus({ preventScroll: true });
}

/** @param {Child} label @param {() => unknown} action @param {Parameters<typeof el>[1]} more */
export function button(label, action, more = {}) {
  const made = el("button", { type: "button", ...more }, label);
  made.onclick = action;
  return made;
}

/** @param {Child[]} children */
export const buttonRow = (...children) => el("div", { class: "buttons" }, ...children);
/** @param {Child[]} children */
export const faint = (...children) => el("p", { class: "faint" }, ...children);
/** @param {Child} text */
export const errorLine = (text) => el("p", { class: "notice bad" }, text);
/** @param {string[]} lines */
export const listItems = (lines) => lines.map((line) => el("li", {}, line));
/** @param {string} summary @param {Child[]} children */
export const folded = (summary, ...children) =>
  el("details", {}, el("summary", {}, summary), ...children);

/** Report composed text only: half-composed kana or bopomofo is not yet what the player means.
 * @template {HTMLInputElement | HTMLTextAreaElement} T
 * @param {T} input @param {(text: string) => void} changed */
export function onText(input, changed) {
  input.addEventListener("input", (event) => {
    if (!(/** @type {InputEvent} */ (event).isComposing)) changed(input.value);
  });
  input.addEventListener("compositionend", () => changed(input.value));
  return input;
}

/** Ignore the second half of a double tap, if the first put something else under the finger. */
export function guardDoubleTaps() {
  let last = { label: "", x: 0, y: 0, time: -Infinity };
  /** @param {MouseEvent} event */
  function check(event) {
    if (!event.detail) return; // it came from a keyboard or a script
    const target = /** @type {Element} */ (event.target).closest("button, summary, a, input");
    const label = target?.getAttribute("aria-label") ?? target?.textContent ?? "";
    const { screenX: x, screenY: y, timeStamp: time } = event;
    const isDouble = time - last.time < 350 && Math.hypot(x - last.x, y - last.y) < 16;
    if (isDouble && label !== last.label) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { label, x, y, time };
  }
  addEventListener("click", check, { capture: true });
}

/** A picture that the library drew, or one of our icons. @param {string} markup */
export function picture(markup) {
  return new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
}

/** @param {string} path An outline on a grid of 24 by 24. */
export function icon(path) {
  const frame = 'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"';
  return picture(`<svg ${frame} class="icon" aria-hidden="true"><path d="${path}"/></svg>`);
}
