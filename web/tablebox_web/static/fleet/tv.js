// Space Fleet, on the shared screen.

import { h } from "../dom.js";
import { bullets } from "../parts.js";
import { freshEnvelope } from "./envelope.js";
import { decks, event, lasting, needs, quests, round, spaces, tracks, verdict } from "./stage.js";

export const styles = ["fleet/fleet"];

const aloud = (kind, game) =>
  kind === "event" ? game.event?.text : kind === "envelope" && game.envelopes?.slice(-1)[0]?.text;

export function screen(view) {
  const { game, log } = view;
  const latest = bullets(log.slice(-3).map((line) => line.text));
  if (game.result) return { centre: verdict(game), side: [tracks(game), latest], aloud };
  return {
    centre: [
      h("h1", game.status),
      h("div.large", tracks(game)),
      freshEnvelope(view) ?? event(game),
      needs(game.event?.needs ?? []),
    ],
    side: [
      round(game),
      decks(game),
      quests(game),
      lasting(game),
      game.cards === "table" && spaces(game),
      latest,
    ],
    aloud,
  };
}
