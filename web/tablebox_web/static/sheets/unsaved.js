// Asks before a half-typed name is lost.

import { h } from "../dom.js";
import { closeSheet, leave, phone } from "../phone/hands.js";
import { tr } from "../words.js";

/** `count` is how many sheets were being closed. */
export function sheet(view, count) {
  const closing = phone.sheets.slice(-count - 1);
  const typed = closing.find((one) => one.typed)?.typed;

  function drop() {
    closing.forEach((one) => delete one.typed);
    leave(closing.length);
  }

  return {
    title: tr("Leave this name?"),
    main: h("p", tr("You typed {name}, and it has not been saved.", { name: h("b", h("bdi", typed)) })),
    dock: [
      h("button", { onclick: drop }, tr("Leave without it")),
      h("button.primary.go", { onclick: closeSheet }, tr("Keep typing")),
    ],
    answers: true,
  };
}
