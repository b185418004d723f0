// Hold to reveal. The secret is in the page only while it is being looked at,
// and every role gets the same panel, colours and gesture.

import { h } from "../dom.js";
import { redraw, watch } from "../page.js";
import { icon } from "../parts.js";
import { MARKS } from "./art.js";

const ROLE_LINES = 4; // any further lines are results of Crisis cards

let looking = null; // "held", or "latched" for those who cannot hold
let read = { match: null, notes: 0 };

function look(how) {
  if (looking === how) return;
  looking = how;
  redraw();
  if (how === "latched") document.querySelector(".secret").focus();
}

const hide = () => look(null);
const release = () => looking === "held" && hide();

document.addEventListener("visibilitychange", hide);
for (const leaving of ["blur", "pagehide"]) addEventListener(leaving, hide);
for (const letGo of ["pointerup", "pointercancel", "keyup"]) addEventListener(letGo, release);
addEventListener("keydown", (event) => event.key === "Escape" && hide());
// A tap on anything else, such as the menu, must not leave it waiting to reappear.
addEventListener("click", (event) => event.target.closest(".look, .secret") || hide(), true);
watch((view, before) => {
  if (view.match?.id !== before.match?.id || !view.secret || view.game.revealed?.[view.seat]) looking = null;
});

export const hasLooked = (view) => read.match === view.match.id;

export const hasNews = (view) => view.secret.notes.length > (hasLooked(view) ? read.notes : 0);

export function secret(view) {
  if (!looking) return null;
  const { title, lines, notes } = view.secret;
  read = { match: view.match.id, notes: notes.length };
  return h(
    "section.secret",
    { tabindex: looking === "latched" && 0, "aria-label": "Your Allegiance" },
    h("p.eyebrow", "For your eyes only"),
    h("h2", title),
    lines.map((line, place) => h("p", { class: place < ROLE_LINES ? "line" : "note" }, line)),
  );
}

export function holdButton(view, { large }) {
  const label = hasNews(view) ? "Hold to read your new secret" : large ? "Hold to see who you are" : "Hold to see your secrets";
  return h(
    "div.look",
    h(
      "button.hold",
      {
        class: large ? "go" : hasNews(view) && "news",
        onpointerdown: () => look("held"),
        onpointerleave: release,
        onblur: release,
        oncontextmenu: (event) => event.preventDefault(),
        onkeydown(event) {
          if (event.key !== " " && event.key !== "Enter") return;
          event.preventDefault();
          look("held");
        },
        // Only a screen reader or a switch clicks with no press before it.
        onclick: (event) => event.detail === 0 && look(looking ? null : "latched"),
      },
      icon(MARKS.eye),
      " ",
      label,
    ),
    h(
      "button.quiet.latch",
      { "aria-label": looking === "latched" ? "Hide" : "Show without holding", onclick: () => look(looking ? null : "latched") },
      looking === "latched" ? "Hide" : "Show",
    ),
  );
}
