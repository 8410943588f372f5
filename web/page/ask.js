// "Ask": one question, answered as it is tapped.
import { control, labelled } from "./controls.js";
import { button, el, faint, fill, folded, listItems, picture, refill } from "./dom.js";
import { form } from "./form.js";
import { remember } from "./navigation.js";
import { call, turns } from "./python.js";
import { shareButton } from "./share.js";
import { question, redraw, rules, save, say, start, state, visit } from "./state.js";

const nextTurn = turns();
/** Each question's facts as JSON, after each change. Undo goes back through them.
 * @type {Record<string, string[]>} */
const versions = {};

/** @param {Answer} answer */
function ruling({ status, headline, explanation, notes, cases, pictures, rule }) {
  const rows = cases.flatMap((it) => [
    el("dt", {}, `${it.when} → `, el("span", { "data-status": it.status }, it.headline)),
    el("dd", {}, it.explanation),
  ]);
  const book = el("a", { href: rule?.link, target: "_blank" }, say("rule_book"));
  return [
    el("h2", { class: "verdict", "data-status": status }, headline),
    el("p", { class: "why" }, explanation),
    el("dl", {}, ...rows),
    ...notes.map((note) => el("p", { class: "notice" }, note)),
    el("div", { class: "pictures" }, ...pictures.map(picture)),
    rule && faint(say("rule", { title: rule.title }), " · ", book),
  ];
}

/** @param {Answer} answer */
function compared({ needs, rule, options, changes, groups }) {
  const labels = options.map((option) => option.label).join(say("between"));
  const isRuled = rule && !needs;
  const items = changes.map((change) => el("li", {}, change.explanation));
  const rows = groups.flatMap(({ status, headline, titles, tables }) => {
    const main = listItems(titles.slice(0, titles.length - tables.length));
    const others = el("small", {}, titles.slice(main.length).join(" / "));
    return [
      el("dt", { "data-status": status }, headline),
      el("dd", {}, el("ul", {}, ...main), others),
    ];
  });
  const presets = folded(say("by_preset"), el("dl", {}, ...rows));
  return [
    labels && faint(say("options", { options: labels })),
    isRuled && el("h3", {}, say("would_change")),
    isRuled &&
      (items.length ? el("ul", { id: "changes" }, ...items) : el("p", {}, say("no_change"))),
    rows.length > 0 && presets,
  ];
}

function questionButtons() {
  const buttons = Object.entries(start().questions).map(([name, game]) => {
    const choose = () => {
      visit.game = game;
      visit.questions[game] = name;
      redraw();
    };
    const more = { "aria-pressed": name === question(), "data-key": name };
    return button(say(`question.${name}`), choose, more);
  });
  return el("div", { class: "questions", role: "group", "aria-label": say("tab.ask") }, ...buttons);
}

/** @param {string} name The question. */
function tools(name) {
  const type = () => {
    state.isTyping = !state.isTyping;
    save("types", state.isTyping ? "yes" : "");
    redraw();
  };
  const undo = () => {
    versions[name].pop();
    visit.facts[name] = JSON.parse(versions[name].at(-1) ?? "{}");
    redraw();
  };
  const clear = () => {
    const { trump } = visit.facts[name];
    visit.facts[name] = trump ? { trump } : {};
    redraw();
  };
  return {
    typing: button(say(state.isTyping ? "by_tapping" : "by_typing"), type, { "data-key": "type" }),
    undo: button(say("undo"), undo, { "data-key": "undo" }),
    clear: button(say("clear"), clear, { "data-key": "clear" }),
    share: shareButton(),
  };
}

/** @param {Forms} forms */
export function ask(forms) {
  const name = question();
  const fields = forms.questions[name];
  visit.facts[name] ??= {};
  const facts = visit.facts[name];
  const answer = el("div", { id: "answer", "aria-live": "polite" });
  const comparison = el("div", { id: "comparison" });
  const panel = el("div", { class: "panel" }, answer, comparison);
  const buttons = tools(name);
  // On a phone the answer is below the keypad, so its headline floats until it comes into view.
  const peek = button("", () => panel.scrollIntoView({ behavior: "smooth" }), { class: "peek" });
  new IntersectionObserver(([seen]) => peek.classList.toggle("needless", seen.isIntersecting), {
    rootMargin: "0px 0px -112px",
  }).observe(panel);

  /** Record the facts, and carry the trump to the other questions. Says if anything is new. */
  function record() {
    for (const [other, its] of Object.entries(forms.questions)) {
      if (!facts.trump || !its.some((field) => field.name === "trump")) continue;
      visit.facts[other] = Object.assign(visit.facts[other] ?? {}, { trump: facts.trump });
    }
    versions[name] ??= [];
    const isNew = versions[name].at(-1) !== JSON.stringify(facts);
    if (isNew) versions[name].push(JSON.stringify(facts));
    buttons.undo.disabled = versions[name].length < 2;
    remember();
    return isNew;
  }

  /** @param {boolean} isFinished */
  function changed(isFinished) {
    const isNew = record();
    for (const part of [panel, peek]) part.classList.toggle("unfinished", !isFinished);
    if (isNew || !answer.querySelector(".verdict")) answerIt(isFinished, true);
  }

  const leadFields = fields.filter((field) => field.kind === "lead");
  const entry = form(
    fields.filter((field) => field.kind !== "lead"),
    forms.keypads,
    facts,
    changed,
  );
  // The first lead row keeps its room while it is empty, so the keypad below it never moves.
  const leadRows = ["cards", "trick", "play"].map((tray) => {
    const isKept = tray !== "play" && leadFields.some((it) => !it.is_idle || facts[it.name]);
    const row = el("div", {
      class: isKept ? "lead kept" : "lead",
      "data-tray": tray,
      "data-hint": say("lead"),
    });
    entry.querySelector(`[data-name=${tray}]`)?.after(row);
    return row;
  });

  /** Ask, beside the led card, what was said with it.
   * @param {() => boolean} isLatest @param {boolean} mayDrop Whether an earlier answer may go. */
  async function askAboutLead(isLatest, mayDrop) {
    const lead = await call("lead", { rules: rules(), facts, may_drop: mayDrop }, isLatest);
    if (lead.error !== undefined) return;
    for (const stale of lead.dropped) delete facts[stale];
    versions[name].splice(-1, 1, JSON.stringify(facts));
    remember();
    const controls = lead.fields.map((field) => {
      const made = control(field, facts[field.name] ?? "", (value) => {
        facts[field.name] = value;
        changed(true);
      });
      return labelled(field, made);
    });
    for (const row of leadRows) refill(row, ...(row.dataset.tray === lead.tray ? controls : []));
  }

  /** @param {string} headline @param {string} status @param {import("./dom.js").Child[]} parts */
  function show(headline, status, ...parts) {
    answer.setAttribute("aria-busy", "false");
    fill(answer, ...parts);
    fill(peek, el("span", {}, headline), "↓").dataset.status = status;
  }

  /** @param {boolean} isFinished @param {boolean} isEdit */
  async function answerIt(isFinished, isEdit) {
    const isLatest = nextTurn();
    const missing = fields.filter((field) => field.is_needed && !facts[field.name]?.trim());
    const names = missing.map((field) => field.label).join(" · ");
    const note = missing.length ? say("missing", { names }) : say("wait");
    fill(comparison);
    if (missing.length || !answer.querySelector(".verdict")) {
      show(note, "needs", faint(note));
    }
    for (const part of [answer, peek]) part.setAttribute("aria-busy", String(!missing.length));
    if (leadFields.length) await askAboutLead(isLatest, isEdit);
    if (missing.length) return;
    const request = { rules: rules(), question: name, facts };
    const reply = await call("ask", { ...request, is_finished: isFinished }, isLatest);
    peek.setAttribute("aria-busy", "false");
    if (reply.error !== undefined) {
      const kind = isFinished ? "notice bad" : "faint";
      return show(reply.error, "needs", el("p", { class: kind }, reply.error));
    }
    show(reply.headline, reply.status, ...ruling(reply));

    // Comparing would hold up the next card's answer, so it waits for a pause in the tapping.
    fill(comparison, el("p", { class: "faint", "aria-busy": true }, say("comparing")));
    if (isEdit) await new Promise((resume) => setTimeout(resume, 1200));
    const more = await call("ask", { ...request, compare: true }, isLatest);
    fill(comparison, ...(more.error === undefined ? compared(more) : []));
  }

  const toolbar = el("div", { class: "buttons quiet" }, ...Object.values(buttons));
  entry.insertBefore(toolbar, entry.querySelector("details"));
  record();
  answerIt(true, false);
  const columns = el("div", { class: "columns" }, entry, el("section", { class: "answer" }, panel));
  return [questionButtons(), columns, peek];
}
