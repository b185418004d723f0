// Hold to reveal, for any game. The secret is in the page only while it is being looked at,
// and every seat gets the same panel, colours and gesture.

import { h } from "../dom.js";
import { redraw, watch } from "../page.js";
import { icon, ICONS } from "../parts.js";

const ROOMY_LINES = 5;
const SMALLEST = 0.3;

let looking = null; // "held", or "latched" for those who cannot hold
let read = { match: null, added: 0 };

function look(how) {
  if (looking === how) return;
  looking = how;
  redraw();
  if (how === "latched") document.querySelector(".secret").focus();
}

const hide = () => look(null);
const toggle = () => look(looking ? null : "latched");
const release = () => looking === "held" && hide();

document.addEventListener("visibilitychange", hide);
for (const leaving of ["blur", "pagehide"]) addEventListener(leaving, hide);
for (const letGo of ["pointerup", "pointercancel", "keyup"]) addEventListener(letGo, release);
addEventListener("keydown", (event) => event.key === "Escape" && hide());
addEventListener("resize", fitLines);
// Moving on to anything else, such as the menu, must not leave it waiting to reappear.
for (const elsewhere of ["click", "focusin"]) {
  document.addEventListener(elsewhere, (event) => event.target.closest(".look") || hide(), true);
}
watch((view, before) => (view.match?.id !== before.match?.id || !view.secret) && putAway());

/** For a screen with no button: a finger that lifts from a button that has gone may never be heard. */
export function putAway() {
  looking = null;
}

export const hasLooked = (view) => read.match === view.match.id;

const fixedLines = ({ lines, fixed_lines: fixed }) => fixed ?? lines.length;
const addedLines = (secret) => secret.lines.length - fixedLines(secret);
const hasNews = (view) => addedLines(view.secret) > (hasLooked(view) ? read.added : 0);

function panel(view, name) {
  if (!looking) return null;
  const { title, lines } = view.secret;
  read = { match: view.match.id, added: addedLines(view.secret) };
  queueMicrotask(fitLines);
  return h(
    "section.secret",
    {
      class: `${looking} ${lines.length > ROOMY_LINES ? "dense" : ""}`,
      tabindex: looking === "latched" && 0,
      "aria-label": name,
    },
    h("p.eyebrow", "For your eyes only"),
    h("h2", title),
    lines.map((line, place) => h("p", { class: place < fixedLines(view.secret) ? "line" : "note" }, line)),
  );
}

/** A slot is as tall for one seat as for another, so a long line is set smaller. */
function fitLines() {
  for (const line of document.querySelectorAll(".secret .line")) {
    for (let scale = 1; scale > SMALLEST; scale -= 0.05) {
      line.style.setProperty("--fit", scale);
      if (line.scrollHeight <= line.clientHeight) break;
    }
  }
}

/** For the dock. Its screen lists "phone/secret" among its styles. `name` is what screen readers call the panel. */
export function holdButton(view, { large = false, label = "Hold for your secrets", name = "Your secret" } = {}) {
  const shown = panel(view, name);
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
        onkeyup: (event) => event.preventDefault(),
        // Only a screen reader or a switch clicks with no press before it.
        onclick: (event) => event.detail === 0 && toggle(),
      },
      icon(ICONS.eye),
      " ",
      hasNews(view) ? "Hold for a new secret" : label,
    ),
    shown,
    h(
      "button.quiet.latch",
      { class: looking === "latched" && "open", onclick: toggle },
      looking === "latched" ? "Hide" : "Keep open",
    ),
  );
}
