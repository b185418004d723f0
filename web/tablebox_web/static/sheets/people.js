// Every name that the box has stored.

import { h } from "../dom.js";
import { remote } from "../page.js";
import { openSheet } from "../phone/hands.js";
import { tr } from "../words.js";
import { leagueStamp } from "./league.js";

export const styles = ["sheets/sheets"];

export const everyone = (view) => remote("/api/people", leagueStamp(view));

export function sheet(view) {
  const names = everyone(view);
  if (!names) return undefined;
  const button = (name) => h("button", { key: name, onclick: () => openSheet("sheets/person", name) }, h("bdi", name));
  return {
    title: tr("People"),
    main: [
      h("p.dim", tr("Every name on this box, from all campaigns. Tap one to rename, merge or forget it.")),
      h("div.tiles", names.map(button)),
    ],
  };
}
