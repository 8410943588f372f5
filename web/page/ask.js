// "Ask": one question, answered as it is tapped.
import { button, el, fill, picture } from "./dom.js";
import { form } from "./form.js";
import { remember as writeAddress } from "./navigation.js";
import { call, turns } from "./python.js";
import { shareButton } from "./share.js";
import { question as open, redraw, rules, save, say, start, state, visit } from "./state.js";

const nextTurn = turns();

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
    rule && el("p", { class: "faint" }, say("rule", { title: rule.title }), " · ", book),
  ];
}

/** @param {Answer} answer */
function compared({ needs, rule, options, changes, groups }) {
  const labels = options.map((option) => option.label).join(say("between"));
  const isRuled = rule && !needs;
  const items = changes.map((change) => el("li", {}, change.explanation));
  const rows = groups.flatMap((group) => [
    el("dt", { "data-status": group.status }, group.headline),
    el("dd", {}, el("ul", {}, ...group.titles.map((title) => el("li", {}, title)))),
  ]);
  const presets = el("details", {}, el("summary", {}, say("by_preset")), el("dl", {}, ...rows));
  return [
    labels && el("p", { class: "faint" }, say("options", { options: labels })),
    isRuled && el("h3", {}, say("would_change")),
    isRuled &&
      (items.length ? el("ul", { id: "changes" }, ...items) : el("p", {}, say("no_change"))),
    rows.length > 0 && presets,
  ];
}

/** @param {Forms} forms */
export function ask(forms) {
  const question = open();
  const fields = forms.questions[question];
  visit.facts[question] ??= {};
  const facts = visit.facts[question];
  const answer = el("div", { id: "answer", "aria-live": "polite" });
  const comparison = el("div", { id: "comparison" });
  const sharing = el("div", { class: "buttons" }, shareButton());
  const panel = el("section", { class: "panel" }, answer, comparison, sharing);
  // On a phone the answer is below the keypad, so its headline floats until it comes into view.
  const peek = button("", () => panel.scrollIntoView({ behavior: "smooth" }), { class: "peek" });
  new IntersectionObserver(([seen]) => peek.classList.toggle("needless", seen.isIntersecting), {
    rootMargin: "0px 0px -112px",
  }).observe(panel);

  async function answerIt() {
    const isLatest = nextTurn();
    const missing = fields.filter((field) => field.is_needed && !facts[field.name]?.trim());
    fill(comparison);
    fill(peek);
    sharing.hidden = true;
    answer.setAttribute("aria-busy", String(!missing.length));
    if (missing.length) {
      const names = missing.map((field) => field.label).join(" · ");
      return fill(answer, el("p", { class: "faint" }, say("missing", { names })));
    }
    if (!answer.querySelector(".verdict")) fill(answer, el("p", { class: "faint" }, say("wait")));
    const request = { rules: rules(), question, facts };
    const reply = await call("ask", request, isLatest);
    answer.setAttribute("aria-busy", "false");
    if (reply.error === undefined) fill(answer, ...ruling(reply));
    else fill(answer, el("p", { class: "notice bad" }, reply.error));
    fill(peek, el("span", {}, reply.error ?? reply.headline), "↓");
    peek.dataset.status = reply.error === undefined ? reply.status : "needs";
    if (reply.error === undefined && reply.needs) {
      entry.querySelector(`details:has([data-name="${reply.needs}"])`)?.setAttribute("open", "");
    }
    sharing.hidden = false;

    // Comparing is slower, so it waits for a pause in the tapping.
    fill(comparison, el("p", { class: "faint", "aria-busy": true }, say("comparing")));
    await new Promise((resume) => setTimeout(resume, 400));
    const more = await call("ask", { ...request, compare: true }, isLatest);
    fill(comparison, ...(more.error === undefined ? compared(more) : []));
  }

  /** @param {() => void} change */
  const andRedraw = (change) => () => {
    change();
    writeAddress();
    redraw();
  };
  const questions = Object.entries(start().questions).map(([name, game]) => {
    const choose = andRedraw(() => {
      visit.game = game;
      visit.questions[game] = name;
    });
    return button(say(`question.${name}`), choose, {
      "aria-pressed": name === question,
      "data-key": name,
    });
  });
  const typing = andRedraw(() => {
    state.isTyping = !state.isTyping;
    save("types", state.isTyping ? "yes" : "");
  });
  const clear = andRedraw(() => {
    visit.facts[question] = {};
  });
  const entry = form(fields, forms.keypads, facts, () => {
    writeAddress();
    answerIt();
  });
  const tools = el(
    "div",
    { class: "buttons quiet" },
    button(say(state.isTyping ? "by_tapping" : "by_typing"), typing, { "data-key": "typing" }),
    button(say("clear"), clear, { "data-key": "clear" }),
  );
  answerIt();
  return [
    el("div", { class: "questions", role: "group", "aria-label": say("tab.ask") }, ...questions),
    el("div", { class: "columns" }, el("section", {}, entry, tools), panel),
    peek,
  ];
}
