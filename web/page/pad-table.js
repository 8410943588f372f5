// The score pad's table.
import { el } from "./dom.js";
import { say } from "./state.js";

/** @param {Pad} pad @param {(line: number, title: string) => unknown} tapped */
export function table(pad, tapped) {
  const cells = (/** @type {string[]} */ texts) => texts.map((text) => el("td", {}, text));
  const bodies = pad.rows.map((row, line) => {
    const words = el("td", { colspan: pad.names.length, class: "words" }, row.words);
    if (!row.is_editable) return el("tbody", {}, el("tr", {}, el("td"), words));
    const title = `${say("pad.correct")} ${row.number}`.trim();
    const opener = el("button", { type: "button", "aria-label": title }, row.number || "±");
    const body = el(
      "tbody",
      { class: "editable" },
      el("tr", {}, el("th", { scope: "row", rowspan: 2 }, opener), ...cells(row.cells)),
      el("tr", {}, words),
    );
    body.onclick = () => tapped(line, title);
    return body;
  });
  const names = pad.names.map((name, person) =>
    el(
      "th",
      { scope: "col", class: pad.present.includes(person) ? null : "left" },
      el("bdi", {}, name),
    ),
  );
  const totals = cells(pad.totals);
  for (const person of pad.leaders) totals[person].className = "leader";
  return el(
    "table",
    { class: pad.names.length > 4 ? "crowded" : null },
    el("thead", {}, el("tr", {}, el("td"), ...names)),
    ...bodies,
    el("tfoot", {}, el("tr", {}, el("th", { scope: "row" }, say("pad.total")), ...totals)),
  );
}
