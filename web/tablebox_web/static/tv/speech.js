// Reads public events aloud with the browser's own voice. A browser speaks only after a tap.

import { h } from "../dom.js";
import { redraw, watch } from "../page.js";

const BACKLOG = 20;

let on = false;
let unsaid = [];

watch((view, before, lines) => {
  if (!on) return;
  unsaid.push(...lines.map((line) => ({ ...line, game: view.game })));
  // A table that has moved on does not want to hear the last move out.
  if (lines.length && speechSynthesis.pending && view.move !== before.move) speechSynthesis.cancel();
});

/** Says what is waiting. It is held back during a countdown or a reveal, which it would spoil. */
export function speak(aloud) {
  const texts = unsaid.splice(0).flatMap((line) => [line.text, line.game && aloud?.(line.kind, line.game)]);
  for (const text of texts.filter(Boolean).slice(-BACKLOG)) {
    speechSynthesis.speak(
      Object.assign(new SpeechSynthesisUtterance(text), { lang: document.documentElement.lang }),
    );
  }
}

export function speechButton() {
  function onclick() {
    on = !on;
    unsaid = on ? [{ text: "Reading aloud." }] : [];
    speechSynthesis.cancel();
    redraw();
  }

  return "speechSynthesis" in window && h("button.quiet", { "aria-pressed": on, onclick }, "Read aloud");
}
