// Asks before a half-typed name is lost.

import { h } from "../dom.js";
import { closeSheet, leave, phone } from "../phone/hands.js";

/** `count` is how many sheets were being closed. */
export function sheet(view, count) {
  const closing = phone.sheets.slice(-count - 1);
  const typed = closing.find((one) => one.typed)?.typed;

  function drop() {
    closing.forEach((one) => delete one.typed);
    leave(closing.length);
  }

  return {
    title: "Leave this name?",
    main: h("p", "You typed ", h("b", h("bdi", typed)), ", and it has not been saved."),
    dock: [
      h("button", { onclick: drop }, "Leave without it"),
      h("button.primary.go", { onclick: closeSheet }, "Keep typing"),
    ],
    answers: true,
  };
}
