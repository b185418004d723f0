// What players have claimed, and the ways to claim something.

import { h } from "../dom.js";
import { listed, nameOf } from "../parts.js";

export const styles = ["calypso/talk"];

/** Who says it of whom, as [seat, its speakers], with the most named first. */
function grouped(opinions) {
  const speakers = (seat) => Object.keys(opinions).filter((speaker) => opinions[speaker] === seat);
  const named = [...new Set(Object.values(opinions))].map((seat) => [seat, speakers(seat)]);
  return named.sort((one, other) => other[1].length - one[1].length);
}

/** `most` of each kind is for a screen that cannot be scrolled. */
export function record(view, most = Infinity) {
  const { reports, suspected, backing, captain } = view.game;
  const name = (seat) => h("bdi", nameOf(view, seat));
  const list = (title, rows) => rows.length > 0 && h("div", { key: title }, h("h2.eyebrow", title), h("ul", rows));
  const opinions = (said) =>
    grouped(said)
      .slice(0, most)
      .map(([seat, speakers]) =>
        h("li", h("b", name(seat)), h("span.dim", ` by ${listed(speakers.map((one) => nameOf(view, one)))}`)),
      );
  const lists = [
    list(
      "Reported, true or not",
      reports.slice(-most).map(({ seat, note }) => h("li", h("b", name(seat)), ": ", note.text)),
    ),
    list("Suspected", opinions(suspected)),
    !captain && list("Wanted as Captain", opinions(backing)),
  ].filter(Boolean);
  return lists.length > 0 && h("section.talk", { "aria-label": "Claims" }, lists);
}

/** For a player's tile in a choice. It keeps its line when empty, so that talk moves nothing under a thumb. */
export function standing({ game }, seat) {
  const count = (opinions) => Object.values(opinions).filter((named) => named === seat).length;
  const [backers, accusers] = [game.captain ? 0 : count(game.backing), count(game.suspected)];
  const parts = [backers && `Backers: ${backers}`, accusers && `Accusers: ${accusers}`];
  return h("small.standing", parts.filter(Boolean).join(", "));
}
