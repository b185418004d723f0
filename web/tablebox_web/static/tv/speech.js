// Reads public events aloud with the browser's own voice. A browser speaks only after a tap.

import { h } from "../dom.js";
import { redraw, watch } from "../page.js";

const BACKLOG = 20;

let on = false;
let unsaid = [];

watch((view, before, lines) => {
  if (!on) return;
  for (const line of lines) {
    unsaid.push(line.text);
    if (line.kind === "turned_over" && view.game?.card) unsaid.push(view.game.card.text);
    if (line.kind === "event" && view.game?.event) unsaid.push(view.game.event.text);
    if (line.kind === "envelope") unsaid.push(...view.game.envelopes.slice(-1).map((one) => one.text));
  }
  // A table that has moved on does not want to hear the last move out.
  if (lines.length && speechSynthesis.pending && view.move !== before.move) speechSynthesis.cancel();
});

/** Says what is waiting. It is held back during a countdown or a reveal, which it would spoil. */
export function speak() {
  for (const text of unsaid.splice(0).slice(-BACKLOG)) {
    speechSynthesis.speak(
      Object.assign(new SpeechSynthesisUtterance(text), { lang: document.documentElement.lang }),
    );
  }
}

export function speechButton() {
  function onclick() {
    on = !on;
    unsaid = on ? ["Reading aloud."] : [];
    speechSynthesis.cancel();
    redraw();
  }

  return "speechSynthesis" in window && h("button.quiet", { "aria-pressed": on, onclick }, "Read aloud");
}
