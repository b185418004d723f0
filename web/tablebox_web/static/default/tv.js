// Any game on the shared screen, from its status and its log alone.

import { h } from "../dom.js";
import { bullets } from "../parts.js";
import { players, verdict } from "./parts.js";

const LATEST_LINES = 6;

export const styles = ["default/default"];

export function screen(view) {
  const latest = view.log.slice(-LATEST_LINES).map((line) => line.text);
  return {
    centre: [view.match.ending ? verdict(view) : h("h1", view.game.status), bullets(latest)],
    side: players(view),
  };
}
