// Another game like this one, offered only where the box would deal it.

import { h } from "../dom.js";
import { remote } from "../page.js";
import { named, nameOf } from "../parts.js";
import { tr } from "../words.js";
import { goButton, opener, openSheet, send } from "./hands.js";

/** The `players` of another deal, or its `refusal`. Both are missing until the box has said. */
export function nextDeal({ match, seats }, without) {
  const stamp = [match.id, Boolean(match.ending), seats.map(({ id, kind }) => id + kind)];
  return remote(`/api/again?in_turn${without ? `&without=${without}` : ""}`, stamp) ?? {};
}

/** The foot of the screen, once a game is over. */
export function dock(view) {
  const { players, refusal } = nextDeal(view);
  const standings = opener(tr("Standings"), "sheets/campaign", view.campaign);
  if (refusal) {
    return [h("p.dim", refusal), standings, goButton(tr("Choose a game"), () => openSheet("phone/lobby"))];
  }
  const joining = (players ?? []).filter((id) => !view.match.names[id]).map((id) => nameOf(view, id));
  const resting = view.seats.filter(({ id }) => players && view.match.names[id] && !players.includes(id));
  return [
    resting.length > 0 && h("p.dim", tr("Sitting out in turn: {names}.", { names: named(resting.map(({ name }) => name)) })),
    joining.length > 0 && h("p.dim", tr({ one: "The next game adds {names}.", other: "The next game adds {names}." }, { count: joining.length, names: named(joining) })),
    h("div.row", opener(tr("Other games"), "phone/lobby"), standings),
    goButton(tr("Play again"), () => send("/api/rematch", { in_turn: true }), Boolean(players)),
  ];
}
