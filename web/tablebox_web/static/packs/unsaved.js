// Half-typed cards, whose forms were left. They are kept in this phone's browser, a pack to a key.

import { h } from "../dom.js";
import { tr } from "../words.js";
import { address } from "./visit.js";

const keyOf = (pack) => `tablebox.unsaved.${pack.toLowerCase()}`;

/** By name, since a card's index changes when another is deleted. */
const slotOf = ({ index, kind, values }) => (index === null ? "new" : `${kind} ${values.name}`);

function all(pack) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(pack))) ?? {};
  } catch {
    return {};
  }
}

/** Keeps `work` for this card, or with none forgets it. False if the browser keeps nothing. */
export function keep(pack, card, work) {
  const text = JSON.stringify({ ...all(pack), [slotOf(card)]: work });
  try {
    if (text === "{}") localStorage.removeItem(keyOf(pack));
    else localStorage.setItem(keyOf(pack), text);
    return true;
  } catch {
    return false;
  }
}

/** What was kept for this card, unless the pack has it by now. */
export function kept(pack, card, cards) {
  const work = all(pack)[slotOf(card)];
  if (!work) return null;
  const name = (work.changes.name ?? card.values.name ?? "").trim();
  const holds = ({ kind, values }) =>
    kind === work.kind &&
    values.name === name &&
    Object.entries(work.changes).every(([field, text]) => String(values[field] ?? "") === text.trim());
  return !work.building && cards.some(holds) ? null : work;
}

/** For the pack's screen: a way back to each. */
export function unsavedCards({ name: pack }, { cards }) {
  const slots = all(pack);
  const link = (card) => {
    const work = slotOf(card) in slots && kept(pack, card, cards);
    const name = work && (work.changes.name || card.values.name);
    const href = address({ pack, card: card.index ?? "new" });
    return work && h("a.button", { href }, h("span", name ? tr("Go on typing {card}", { card: h("bdi", name) }) : tr("Go on typing your new card")));
  };
  return [{ index: null, values: {} }, ...cards].map(link);
}
