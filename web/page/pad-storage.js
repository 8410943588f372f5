// Where the score pad is kept, with the earlier versions from which anything can be restored.
import { save, saveChange, saved } from "./state.js";

const MOST_VERSIONS = 100;
const MOST_CHARACTERS = 500_000; // a tenth of what a browser keeps for a site

/** Newest first. @returns {EarlierPad[]} */
export function earlierPads() {
  try {
    return JSON.parse(saved("pad.earlier")).filter((/** @type {EarlierPad} */ it) => it.record);
  } catch {
    return [];
  }
}

/** @param {EarlierPad[]} versions */
export function saveEarlierPads(versions) {
  const kept = versions.slice(0, MOST_VERSIONS);
  while (kept.length > 1 && JSON.stringify(kept).length > MOST_CHARACTERS) kept.pop();
  save("pad.earlier", JSON.stringify(kept));
}

/** Save the pad, unless another tab has changed it since `before`.
 * @param {string} before @param {string} after @returns {Promise<boolean>} */
export function savePad(before, after) {
  return new Promise((resolve) => {
    const write = () => {
      resolve(saveChange("pad", before, after));
      // Other tabs see a write only after a moment, so they must wait that long for the lock.
      return new Promise((release) => setTimeout(release, 250));
    };
    if (navigator.locks) navigator.locks.request("trickrules.pad", write).catch(write);
    else write();
  });
}
