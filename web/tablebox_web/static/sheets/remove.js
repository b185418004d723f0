// Removing several seats, with one ok on the box.

import { h } from "../dom.js";
import { redraw } from "../page.js";
import { person } from "../parts.js";
import { closeSheet, goButton, phone, send } from "../phone/hands.js";
import { tr } from "../words.js";
import { isOn } from "./menu.js";
import { removable } from "./players.js";

export const styles = ["sheets/sheets"];

export function sheet(view) {
  const open = phone.sheets[phone.sheets.length - 1];
  const ticked = (open.ticked = open.ticked ?? {});
  const ids = removable(view).map(({ id }) => id);
  const seats = ids.filter((id) => ticked[id]);
  const remove = async () => (await send("/api/seats/remove", { seats })) && closeSheet();

  function choice(id) {
    function onchange({ target }) {
      ticked[id] = target.checked;
      redraw();
    }
    const box = h("input", { type: "checkbox", checked: Boolean(ticked[id]), onchange });
    return h("label.choice", { key: id }, box, person(view, id));
  }

  return {
    title: tr("Remove several"),
    main: [
      h("p.dim", tr("Their medals stay in the campaign."), isOn(view) && [" ", tr("Those in this game cannot be removed.")]),
      h("div.tiles", { role: "group", "aria-label": tr("Who has gone") }, ids.map(choice)),
    ],
    dock: seats.length
      ? goButton(tr({ one: "Remove {count} player", other: "Remove {count} players" }, { count: seats.length }), remove, !view.request)
      : goButton(tr("Tick who has gone"), null, false),
  };
}
