// The seats, in the order of the chairs.

import { h } from "../dom.js";
import { icon, KINDS, person } from "../parts.js";
import { openSheet, send, sending } from "../phone/hands.js";
import { isOn, section } from "./menu.js";

export const styles = ["sheets/sheets"];

const ARROWS = { "-1": ["up", "M5 15l7-7 7 7"], 1: ["down", "M5 9l7 7 7-7"] };

export function sheet(view) {
  return {
    title: "Players",
    main: [
      h(
        "p.dim",
        isOn(view)
          ? "Tap someone who has gone, to answer for them or carry on without them."
          : "Put the list in the order that you sit, clockwise: some cards name a neighbour. Tap a name to change it.",
      ),
      h(
        "ol.stack",
        view.seats.map((seat, place) => row(view, seat, place)),
      ),
      section(
        "Add a player",
        nameForm("Name of someone with no phone", "Add", "", async (input) => {
          if (await send("/api/seats", { kind: "box", name: input.value })) input.value = "";
        }),
        h("small", "They answer on the box's buttons, and get their secrets there."),
        addBot(),
      ),
    ],
  };
}

export const addBot = () =>
  h(
    "button",
    sending(() => send("/api/seats", { kind: "bot" })),
    "Add a bot",
  );

export function nameForm(label, verb, value, submit) {
  function onsubmit(event) {
    event.preventDefault();
    submit(event.target.querySelector("input"));
  }

  return h(
    "form.naming",
    { onsubmit },
    h("label", label, h("input", { value, autocomplete: "off", spellcheck: "false" })),
    h("button", sending(null), verb),
  );
}

function row(view, seat, place) {
  const notes = [
    seat.id === view.seat && "You",
    KINDS[seat.kind],
    view.waiting.includes(seat.id) && "To move",
  ];
  return h(
    "li.seat",
    { key: seat.id },
    h(
      "button.entry",
      { onclick: () => openSheet("sheets/player", seat.id) },
      person(view, seat.id),
      h("small", " ", notes.filter(Boolean).join(", ")),
    ),
    !isOn(view) && [-1, 1].map((step) => mover(view, place, step)),
  );
}

function mover({ seats }, place, step) {
  const [word, path] = ARROWS[step];
  const ids = seats.map((seat) => seat.id);
  ids.splice(place + step, 0, ...ids.splice(place, 1));
  const props = sending(() => send("/api/seats/order", { seats: ids }), place + step in seats);
  return h("button.quiet.tool", { "aria-label": `Move ${seats[place].name} ${word}`, ...props }, icon(path));
}
