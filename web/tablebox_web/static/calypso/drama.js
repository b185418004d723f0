// The two held breaths: a countdown to the ballots, and Allegiances turning over one by one.
// Only a screen that saw the moment happen plays it, and it can always be skipped.

import { redraw, watch } from "../page.js";

const COUNT_MS = 700;
const REVEAL_MS = 1100;

/** `left` is the number on the countdown, or how many beats of the reveal are to come. */
export const drama = { act: null, left: 0 };

let timer;

watch((view, before, lines) => {
  const happened = (kind) => lines.some((line) => line.kind === kind);
  if (view.match?.id !== before.match?.id || happened("undone")) end();
  else if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  else if (happened("revealed")) beat("reveal", view.game.players.length, REVEAL_MS);
  else if (happened("vote_closed") && !happened("launched")) beat("countdown", 3, COUNT_MS);
});

function beat(act, left, ms) {
  clearTimeout(timer);
  Object.assign(drama, { act, left });
  timer = setTimeout(() => {
    // The reveal lingers for a beat on its last card.
    if (left > (act === "reveal" ? 0 : 1)) beat(act, left - 1, ms);
    else end();
    redraw();
  }, ms);
}

function end() {
  clearTimeout(timer);
  Object.assign(drama, { act: null, left: 0 });
}

export function skip() {
  end();
  redraw();
}
