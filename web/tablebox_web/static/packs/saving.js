// Where a card goes once its form is filled in: among the changes that wait on this phone.

import { Refusal, post } from "../api.js";
import { h } from "../dom.js";
import { advice } from "./cards.js";
import { changesWith, changesWithout, gather, isNew, requestFor } from "./gathered.js";
import { go, here, refusal, visit } from "./visit.js";

const BUTTONS = { keep: "keep", another: "another", anyway: "anyway" };

let pressed = BUTTONS.keep; // Safari 14 does not tell which button sent a form

/** What says, in each request, which card of which pack is meant. */
export function editOf({ name, revision, game }, shelf, { index, kind }) {
  const again = index === null && here().kind in shelf.games[game].kinds;
  return { pack: name, revision, game, index, kind: again ? here().kind : kind, uncover: visit.uncovered === name };
}

const shelvedOf = ({ pack, game, revision }) => ({ name: pack, game, revision });

function changesOf({ index, kind, values, ...edit }) {
  const given = Object.entries(values).filter(([, value]) => value !== null && value !== "");
  return changesWith(shelvedOf(edit), { index, kind, values: Object.fromEntries(given) });
}

/** The card's `problems` and `face`, and whether a pack `can_keep` it. `sent` is the edit with the card's `values`. */
export async function checkCard(sent) {
  try {
    return await post("/api/packs/changes/card", { ...requestFor(shelvedOf(sent)), changes: changesOf(sent) });
  } catch (refused) {
    if (refused.code !== "too_large") throw refused;
    throw new Refusal(refused.code, "No more changes can wait on this phone. Go back to the pack and save those first.");
  }
}

/** Whether `savingRows` shows this problem, so that the form need not. */
export const isAboutSaving = (problem) => !problem.field;

/** A problem with no field, such as an event that nothing queues yet, is mended on another card. */
const isFaulty = (form) => !form.can_keep || form.problems.some((problem) => problem.field);

/** Keeps a card that has just been checked, unless it has problems. `saved` is called once it is safe. */
export function saveCard(form, sent, saved) {
  const button = pressed;
  pressed = BUTTONS.keep;
  if (visit.refusal) return;
  if (isFaulty(form) && !(button === BUTTONS.anyway && form.can_keep)) {
    document.querySelector('[aria-invalid="true"]')?.focus();
    return;
  }
  const changes = changesOf(sent);
  gather(shelvedOf(sent), { changes });
  saved();
  const next = button === BUTTONS.another && { card: "new", kind: sent.kind, kept: changes.length };
  go({ pack: sent.pack, ...next });
}

/** The end of the form. `deleted` is called if the card is. */
export function savingRows(form, deleted) {
  const { index } = form.edit;
  const press = (button) => ({ onclick: () => (pressed = button) });
  const later = form.touched.size > 0 ? form.problems.filter(isAboutSaving) : [];
  return [
    later.map((problem) => h("p.warning", "Before the pack can be played: ", advice(problem))),
    refusal(),
    h("button.primary", press(BUTTONS.keep), "Keep this card"),
    index === null && h("button", press(BUTTONS.another), "Keep it and add another"),
    form.can_keep && isFaulty(form) && h("button", press(BUTTONS.anyway), "Keep it unfinished"),
    h("small", "Cards wait on this phone until you save them to the box, all with one OK."),
    index !== null && h("button.danger", { type: "button", onclick: () => remove(form, deleted) }, "Delete this card"),
  ];
}

function remove({ edit }, deleted) {
  const shelved = shelvedOf(edit);
  const { index } = edit;
  gather(shelved, { changes: isNew(index) ? changesWithout(shelved, index) : changesWith(shelved, { index, delete: true }) });
  deleted();
  go({ pack: edit.pack });
}
