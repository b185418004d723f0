// Taking a seat, or taking one back from a phone that has lost it.

import { get, post } from "../api.js";
import { h } from "../dom.js";
import { counted, person } from "../parts.js";
import { phone, send, sending } from "./hands.js";
import { namesToTap } from "./returning.js";

export const styles = ["phone/join"];

let typed = "";

export function join(view) {
  const midGame = view.game?.players.length > 0 && view.game.phase !== "over";
  // The box decides which names clash, and its refusal quotes the one that is seated.
  const namesake =
    phone.refusal?.code === "name_taken" &&
    view.seats.find((seat) => phone.refusal.message === `The name ${seat.name} is taken. Choose another.`);
  const names = namesToTap(view, "Played before? Tap your name", (name) => takeSeat("/api/join", { name }));
  return {
    main: [
      h(
        "div.welcome",
        { class: names && "brief" },
        h("img", { src: "/static/icon.svg", alt: "", width: 120, height: 120 }),
        h("h1", { tabindex: -1 }, "Welcome aboard"),
        h(
          "p.dim",
          midGame
            ? `${view.match.title} is under way. Join now to watch, and play the next game.`
            : aboard(view),
        ),
      ),
      view.seats.length > 0 &&
        h(
          "details",
          h("summary", "I already had a seat"),
          h(
            "div.tiles",
            view.seats.map((seat) => reclaimButton(seat, person(view, seat.id))),
          ),
        ),
      h(
        "form.stack",
        { id: "join", onsubmit },
        h("label.eyebrow", { for: "name" }, "Your name"),
        h("input.name", {
          id: "name",
          value: typed,
          oninput: (event) => (typed = event.target.value),
          autocomplete: "nickname",
          autocorrect: "off",
          spellcheck: "false",
          enterkeyhint: "go",
        }),
      ),
      names,
    ],
    dock: [
      namesake && reclaimButton(namesake, ["I am ", h("bdi", namesake.name), ": move my seat to this phone"]),
      h("button.primary.go", { form: "join", ...sending(null) }, "Join"),
    ],
  };
}

function aboard({ seats }) {
  return seats.length
    ? `${counted(seats.length, "player is", "players are")} here so far.`
    : "You are the first one here.";
}

function reclaimButton(seat, label) {
  return h("button", { key: seat.id, ...sending(() => takeSeat(`/api/seats/${seat.id}/reclaim`)) }, label);
}

function onsubmit(event) {
  event.preventDefault();
  takeSeat("/api/join", { name: typed });
}

/** A seat is a cookie, so a phone that drops cookies would leave one that nobody holds. */
function takeSeat(path, body) {
  send(path, body, 1, () => post("/api/cookie-check").then(() => get("/api/cookie-check")));
}
