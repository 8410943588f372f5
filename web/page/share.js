import { encode } from "uqr";
import { button, el, picture, showDialog } from "./dom.js";
import { address, say } from "./state.js";

/** @param {string} link */
function qrCode(link) {
  try {
    const { data, size } = encode(link, { border: 4 });
    const dots = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
    const frame = `xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}"`;
    const code = picture(`<svg ${frame} class="qr" role="img"><path d="${dots.join("")}"/></svg>`);
    code.setAttribute("aria-label", say("qr"));
    return code;
  } catch {
    return el("p", {}, say("no_qr"));
  }
}

/** @param {string} tab */
export function shareButton(tab) {
  return button(say("share"), () => {
    const link = address(tab);
    const shown = el("input", { value: link, readonly: true, "aria-label": say("link") });
    const copy = button(say("copy"), async () => {
      shown.select(); // for a browser that keeps its clipboard from us
      await navigator.clipboard.writeText(link);
      copy.textContent = say("copied");
    });
    const send = () => navigator.share({ url: link }).catch(() => "the player changed his mind");
    const buttons = el(
      "div",
      { class: "buttons" },
      copy,
      !!navigator.share && button(say("send"), send),
    );
    showDialog(say("share"), say("close"), "share", qrCode(link), shown, buttons);
  });
}
