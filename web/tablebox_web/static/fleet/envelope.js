// An envelope lies open on the table for the round in which it was opened. After that it is on the board's sheet.

import { h } from "../dom.js";
import { watch } from "../page.js";
import { envelopes } from "./stage.js";

let opened = {};

watch((view, before, lines) => {
  if (lines.some((line) => line.kind === "envelope")) {
    opened = { match: view.match.id, round: view.game.round, move: view.move };
  }
});

export function freshEnvelope({ match, game, move }) {
  if (opened.match !== match.id || opened.round !== game.round || game.resolving) return null;
  return h("div.stack", { class: opened.move === move && "read-first" }, envelopes(game).pop());
}
