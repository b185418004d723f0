// One seat: its name, and what the table can do when its player has gone.

import { h } from "../dom.js";
import { seatOf } from "../parts.js";
import { nextDeal } from "../phone/again.js";
import { closeSheet, send } from "../phone/hands.js";
import { isOn, link, NEEDS_OK, order, request } from "./menu.js";
import { nameForm } from "./players.js";

export const styles = ["sheets/sheets"];

export function sheet(view, id) {
  const seat = seatOf(view, id);
  if (!seat) return { title: "Gone", main: h("p", "That player has left the table.") };
  const { kind } = seat;
  const name = h("bdi", seat.name);
  const own = id === view.seat;
  const playing = isOn(view) && view.game.players.includes(id);
  const tell = (verb, body) => send(`/api/seats/${id}/${verb}`, body);
  const handOver = (to) => () => tell("hand-over", { to });
  const rename = async (typed) => (await tell("name", { name: typed })) && closeSheet();
  const removal = [own ? "Leave the table" : ["Remove ", name], "Medals stay in the campaign.", () => tell("remove")];
  return {
    title: name,
    main: [
      (own || kind !== "phone") && nameForm("Name", "Rename", seat.name, rename),
      !own &&
        view.waiting.includes(id) &&
        link(["Answer for ", name], `You see none of their secrets. ${NEEDS_OK}`, "sheets/stand-in", id),
      kind !== "box" && request(view, "Play on the box", "For someone whose phone has died.", handOver("box")),
      kind !== "bot" && playing && request(view, "Let a bot take over", "", handOver("bot")),
      playing
        ? request(view, ["Deal again without ", name], "", () => send("/api/redeal", { without: [id] }), nextDeal(view, id))
        : own || kind === "bot"
          ? order(...removal, closeSheet)
          : request(view, ...removal, { then: closeSheet }),
      link("Rename, merge or forget", "In the standings and in every past game too.", "sheets/person", seat.name),
      h(
        "p.dim",
        "To move this seat to another phone, open this page on it and choose “I already had a seat”.",
      ),
    ],
  };
}
