// Where a card goes once its form is filled in: among the changes that wait on this phone.

import { Refusal, post } from "../api.js";
import { h } from "../dom.js";
import { listed } from "../parts.js";
import { tr } from "../words.js";
import { advice, labelOf } from "./cards.js";
import { changedCards, changesWith, changesWithout, gather, isNew, requestFor } from "./gathered.js";
import { languageOf } from "./translations.js";
import { attempt, go, here, refusal, visit } from "./visit.js";

const BUTTONS = { keep: "keep", another: "another", anyway: "anyway" };

let pressed = BUTTONS.keep; // Safari 14 does not tell which button sent a form

/** What says, in each request, which card of which pack is meant. */
export function editOf({ name, revision, game }, shelf, { index, kind }) {
  const again = index === null && here().kind in shelf.games[game].kinds;
  return { pack: name, revision, game, index, kind: again ? here().kind : kind, uncover: visit.uncovered === name };
}

const shelvedOf = ({ pack, game, revision }) => ({ name: pack, game, revision });

function changesOf({ index, kind, values, ...edit }) {
  const given = Object.entries(values).filter(([name, value]) => languageOf(name) || (value !== null && value !== ""));
  return changesWith(shelvedOf(edit), { index, kind, values: Object.fromEntries(given) });
}

async function judge(route, shelved, changes) {
  try {
    return await post(`/api/packs/changes/${route}`, { ...requestFor(shelved), changes });
  } catch (refused) {
    if (refused.code !== "too_large") throw refused;
    throw new Refusal(refused.code, tr("No more changes can wait on this phone. Go back to the pack and save those first."));
  }
}

/** The card's `problems` and `face`, and whether a pack `can_keep` it. `sent` is the edit with the card's `values`. */
export const checkCard = (sent) => judge("card", shelvedOf(sent), changesOf(sent));

/** Whether `savingRows` shows this problem, so that the form need not. */
export const isAboutSaving = (problem) => !problem.field;

/** A problem with no field, such as an event that nothing queues yet, is mended on another card. */
const isFaulty = (report) => !report.can_keep || report.problems.some((problem) => problem.field);

const isAsItWas = ({ card, typed }) =>
  card.index !== null && Object.entries(typed).every(([name, value]) => String(value) === String(card.values[name] ?? ""));

/** Keeps a card, unless it has problems. `saved` is called once it is safe. */
export function saveCard(form, sent, saved) {
  const button = pressed;
  if (visit.refusal) return;
  return attempt(async () => {
    // The form's own check may have been overtaken by a second tap, and a faulty card would block all after it.
    const changes = changesOf(sent);
    const report = await judge("card", shelvedOf(sent), changes);
    if (form.done || visit.work !== form) return;
    if (isFaulty(report) && !(button === BUTTONS.anyway && report.can_keep)) {
      document.querySelector('[aria-invalid="true"]')?.focus();
      return;
    }
    form.done = true;
    if (!isAsItWas(form)) gather(shelvedOf(sent), { changes });
    saved();
    const next = button === BUTTONS.another && { card: "new", kind: sent.kind, kept: changes.length };
    go({ pack: sent.pack, ...next });
  });
}

/** Heads the next card's form, which would otherwise look as if the last card were lost. */
export function keptNote({ name }) {
  const count = changedCards(name).length;
  const note = tr({ one: "Kept. {count} change waits on this phone.", other: "Kept. {count} changes wait on this phone." }, { count });
  return here().kept && count > 0 && h("p.kept", { role: "status" }, note);
}

/** The end of the form. `deleted` is called if the card is. */
export function savingRows(form, deleted) {
  const { index } = form.edit;
  const press = (button) => ({ onclick: () => (pressed = button) });
  const open = form.can_keep ? form.problems.filter((problem) => problem.field) : [];
  const labels = open.map(({ field }) => labelOf(form.game, form.edit.kind, field));
  const later = form.touched.size > 0 ? form.problems.filter(isAboutSaving) : [];
  return [
    later.map((problem) => h("p.warning", tr("Before the pack can be played: {problem}", { problem: advice(problem) }))),
    refusal(),
    h("button.primary", press(BUTTONS.keep), tr("Keep this card")),
    index === null && h("button", press(BUTTONS.another), tr("Keep it and add another")),
    open.length > 0 &&
      h(
        "div.panel.stack",
        h("p", tr("There is something to mend above, in {fields}.", { fields: listed([...new Set(labels)]) })),
        h("small", tr("You can leave it for later, such as when it names a card that is still to come.")),
        h("button", press(BUTTONS.anyway), tr("Keep it unfinished")),
      ),
    h("small", tr("Cards wait on this phone until you save them to the box, all with one OK.")),
    index !== null && h("button.danger", { type: "button", onclick: () => remove(form, deleted) }, tr("Delete this card")),
  ];
}

function remove({ edit }, deleted) {
  const shelved = shelvedOf(edit);
  const { index } = edit;
  if (isNew(index) && !confirm(tr("This card is on this phone only. Discard it?"))) return;
  const changes = isNew(index) ? changesWithout(shelved, index) : changesWith(shelved, { index, delete: true });
  attempt(async () => {
    await judge("check", shelved, changes);
    gather(shelved, { changes });
    deleted();
    go({ pack: edit.pack });
  });
}
