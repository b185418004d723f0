// One seat: its name, and what the table can do when its player has gone.

import { h } from "../dom.js";
import { seatOf } from "../parts.js";
import { closeSheet, send } from "../phone/hands.js";
import { isOn, link, NEEDS_OK, order } from "./menu.js";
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
  return {
    title: name,
    main: [
      (own || kind !== "phone") && nameForm("Name", "Rename", seat.name, rename),
      !own &&
        view.waiting.includes(id) &&
        link(["Answer for ", name], `You see none of their secrets. ${NEEDS_OK}`, "sheets/stand-in", id),
      kind !== "box" &&
        order("Play on the box", `For someone whose phone has died. ${NEEDS_OK}`, handOver("box")),
      kind !== "bot" && playing && order("Let a bot take over", NEEDS_OK, handOver("bot")),
      playing && order(["Deal again without ", name], NEEDS_OK, () => send("/api/redeal", { without: [id] })),
      !playing &&
        order(
          own ? "Leave the table" : ["Remove ", name],
          `Medals stay in the campaign. ${own || kind === "bot" ? "" : NEEDS_OK}`,
          () => tell("remove"),
          closeSheet,
        ),
      h(
        "p.dim",
        "To move this seat to another phone, open this page on it and choose “I already had a seat”.",
      ),
    ],
  };
}
