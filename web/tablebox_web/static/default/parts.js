// What the default phone and shared screens have in common.

import { h } from "../dom.js";
import { medals, person } from "../parts.js";
import { tr } from "../words.js";

export const verdict = ({ match }) =>
  h("div.stack", h("p.eyebrow", tr("Game over")), h("h1", { tabindex: -1 }, match.ending.verdict));

/** Each player, with whether they are awaited or what they won. */
export function players(view) {
  const player = (id) => {
    const awaited = view.waiting.includes(id);
    const won = view.match.ending?.medals[id];
    return h(
      "li.panel.player",
      { key: id, class: (awaited || won > 0) && "singled" },
      person(view, id),
      awaited && h("small", tr({ as: "it is this player's move", text: "To play" })),
      won > 0 && medals(won),
    );
  };
  return h("ul.stack", { "aria-label": tr("The players") }, Object.keys(view.match.names).map(player));
}
