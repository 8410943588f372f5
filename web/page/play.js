// "Play": a deal against bots, under the rules in force.
import { el, fill } from "./dom.js";
import { call, turns } from "./python.js";
import { rules, say } from "./state.js";

const nextTurn = turns();

export function play() {
  const whole = el("div", { id: "play" }, el("p", { class: "faint" }, say("wait")));
  call("play", { rules: rules() }, nextTurn()).then((reply) => {
    fill(whole, el("p", {}, reply.error ?? reply.title));
  });
  return [whole];
}
