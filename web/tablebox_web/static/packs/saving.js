// Where a card goes once its form is filled in: the pack's name, the buttons and the requests.

import { post } from "../api.js";
import { h } from "../dom.js";
import { advice } from "./cards.js";
import { askTheBox, ownName, refusal, visit } from "./visit.js";

const PACK_NAME = 1; // the `line` of a problem with the pack's name

/** What says, in each request, which card of which pack is meant. */
export function editOf({ name, revision, game }, shelf, { index, kind }) {
  const saveAs = ownName({ name, game }, shelf.packs);
  return { pack: name, revision, index, kind, name: saveAs, uncover: visit.uncovered === name };
}

/** The card's `problems` and `face`. `sent` is the edit with the card's `values`. */
export const checkCard = (sent) => post("/api/packs/card/check", sent);

/** Whether `savingRows` shows this problem, so that the form need not. */
export const isAboutSaving = (problem) => problem.line === PACK_NAME;

/** Saves a card that has just been checked, unless it has problems. `saved` is called once it is safe. */
export async function saveCard(form, sent, saved) {
  if (form.problems.length) document.querySelector('[aria-invalid="true"]')?.focus();
  else if (!visit.refusal) await askTheBox("/api/packs/card", sent, saved);
}

/** The end of the form. */
export function savingRows(form, checkSoon) {
  return [packNameRow(form, checkSoon), refusal(), h("button.primary", "Save to the box")];
}

function packNameRow(form, checkSoon) {
  function oninput({ target }) {
    form.edit.name = target.value;
    checkSoon();
  }
  form.saveAs ??= form.edit.name;
  const help = form.edit.revision ? "The pack as it is now is kept too." : "A built-in pack stays as it is, so this is a copy.";
  const problems = form.problems.filter(isAboutSaving);
  const described = { "aria-describedby": "pack-name-help pack-name-problems", "aria-invalid": problems.length > 0 };
  return h(
    "div.field",
    { key: "pack-name" },
    h("label", { for: "pack-name" }, "Save in the pack called"),
    h("small", { id: "pack-name-help" }, help),
    h("input", { id: "pack-name", autocomplete: "off", ...described, oninput, value: form.saveAs }),
    h("div", { id: "pack-name-problems", "aria-live": "polite" }, problems.map((problem) => h("p.refusal", advice(problem)))),
  );
}
