// One game's public events: the game on the table, or one gone by.

import { h } from "../dom.js";
import { remote } from "../page.js";
import { bullets, listed } from "../parts.js";

export function sheet(view, id) {
  const history = remote(
    `/api/matches/${id}`,
    id === view.match?.id && [view.move, view.log.map((line) => line.n).pop()],
  );
  if (!history) return undefined;
  const { match, lines } = history;
  return {
    title: "History",
    theme: match.game,
    main: [
      h("div.heading", h("h2", match.title), h("p.dim", listed(Object.values(match.names)))),
      match.ending && h("p.panel", match.ending.verdict),
      bullets(lines.map((line) => line.text)),
    ],
  };
}
