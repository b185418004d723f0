// Between games: who is here, and what to play.

import { sleepAdvice } from "../awake.js";
import { h } from "../dom.js";
import { remote } from "../page.js";
import { counted, KINDS, loading, medals, person } from "../parts.js";
import { gameHas } from "../screens.js";
import { opener, openSheet } from "./hands.js";

export const styles = ["phone/lobby"];

export function screen(view) {
  return {
    say: `${counted(view.seats.length, "player")} at the table`,
    main: [
      h("p.eyebrow", `At the table: ${view.seats.length}`),
      h(
        "ul.roster",
        view.seats.map((seat) => seated(view, seat)),
      ),
      h("div.row", opener("Invite", "sheets/invite"), opener("Players", "sheets/players")),
      h("small", sleepAdvice),
      h(
        "section.stack.low",
        h("h1", { tabindex: -1 }, "Choose a game"),
        h("p.dim", "Anyone can start one, once everybody is here."),
        games(),
      ),
    ],
  };
}

export const sheet = () => ({ title: "Choose a game", main: h("div.stack.low", games()) });

function seated(view, seat) {
  return h(
    "li",
    { key: seat.id },
    person(view, seat.id),
    KINDS[seat.kind] && h("small", KINDS[seat.kind]),
    seat.medals > 0 && medals(seat.medals),
  );
}

function games() {
  return remote("/api/games")?.map(poster) ?? loading();
}

function poster({ name, title, blurb, least, most, minutes }) {
  return h(
    "button.poster",
    { key: name, class: name, onclick: () => openSheet("sheets/setup", name) },
    gameHas(name, "poster.svg") && h("img", { src: `/static/${name}/poster.svg`, alt: "" }),
    h("span.eyebrow", `${least} to ${most} players `),
    h("b", title, " "),
    h("small", blurb),
    minutes && h("small", ` Estimate: ${minutes} minutes.`),
  );
}
