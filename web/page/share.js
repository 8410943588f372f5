// Getting things in and out: files, the clipboard and links.
import { encode } from "uqr";
import { button, buttonRow, el, faint, fill, picture } from "./dom.js";
import { address, showDialog } from "./navigation.js";
import { call } from "./python.js";
import { notices, notify, say } from "./state.js";

const ENCODINGS = ["cp932", "cp950", "euc_jp", "gbk"];

/** @param {string} label @param {() => string} text */
function copyButton(label, text) {
  const copy = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
      copy.classList.add("done");
      setTimeout(() => copy.classList.remove("done"), 2000);
    } catch {
      // Over plain HTTP, and in some apps' browsers, only the player can copy.
      const box = el("textarea", { rows: 8, readonly: true, "aria-label": label }, text());
      showDialog(label, "", faint(say("copy_yourself")), box);
      box.select();
    }
  });
  copy.dataset.done = say("copied");
  return copy;
}

/** Save, with Copy beside it, since a browser inside an app often cannot save a file.
 * @param {string} label @param {string} name The file's name. @param {() => string} text */
export function saveButtons(label, name, text) {
  const saver = button(label, () => {
    const href = URL.createObjectURL(new Blob([text()], { type: "application/octet-stream" }));
    el("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  const copier = copyButton(say("copy"), text);
  return el("span", { class: "pair", role: "group", "aria-label": label }, saver, copier);
}

/** A button that opens a text file. If the file is not Unicode, it asks for the encoding.
 * @param {string} label @param {(text: string) => unknown} opened */
export function openButton(label, opened) {
  /** @param {string} file In base64. @param {string | null} encoding */
  async function decode(file, encoding) {
    fill(notices);
    const reply = await call("decode", { file, encoding });
    if (reply.error !== undefined) return notify(reply.error);
    if (reply.text !== null) return opened(reply.text);
    const choices = ENCODINGS.map((name) =>
      button(say(`encoding.${name}`), () => {
        addEventListener("popstate", () => decode(file, name), { once: true });
        close();
      }),
    );
    const why = el("p", {}, say(encoding ? "wrong_encoding" : "which_encoding"));
    const close = showDialog(label, "", why, el("div", { class: "choices" }, ...choices));
  }
  const input = el("input", { type: "file" });
  input.onchange = () => {
    const reader = new FileReader();
    reader.onloadend = () => decode(String(reader.result ?? "").split(",")[1] ?? "", null);
    // This is more than any record may have, so a film picked by mistake is refused unread.
    if (input.files?.length) reader.readAsDataURL(input.files[0].slice(0, 2 ** 24));
    input.value = "";
  };
  return button(label, () => input.click());
}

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

export function shareButton() {
  return button(say("share"), () => {
    const link = address(true);
    const shown = el("input", { value: link, readonly: true, "aria-label": say("link") });
    const send = () => navigator.share({ url: link }).catch(() => "the player cancelled it");
    const copier = copyButton(say("copy_link"), () => link);
    const sender = !!navigator.share && button(say("send"), send);
    showDialog(say("share"), "share", qrCode(link), shown, buttonRow(copier, sender));
  });
}
