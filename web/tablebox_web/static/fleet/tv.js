// Space Fleet, on the shared screen.

import { h } from "../dom.js";
import { bullets } from "../parts.js";
import { decks, event, lasting, needs, quests, round, spaces, tracks, verdict } from "./stage.js";

export const styles = ["fleet/fleet"];

export function screen({ game, log }) {
  const latest = bullets(log.slice(-4).map((line) => line.text));
  if (game.result) return { centre: verdict(game), side: [tracks(game), latest] };
  return {
    centre: [h("h1", game.status), h("div.large", tracks(game)), event(game), needs(game.event?.needs ?? [])],
    side: [
      round(game),
      decks(game),
      quests(game),
      lasting(game),
      game.cards === "table" && spaces(game),
      latest,
    ],
  };
}
