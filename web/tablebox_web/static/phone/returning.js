// The people who have played before and have no seat yet, each as a button.

import { h } from "../dom.js";
import { remote } from "../page.js";
import { sending } from "./hands.js";

/** Null if there are none. `seat(name)` seats the one that is tapped. */
export function namesToTap({ campaign, seats, standings, log }, legend, seat) {
  const notices = log.filter(({ notice }) => notice).map(({ n }) => n);
  const names = remote("/api/returning", [campaign, seats.length, standings.length, notices.pop()]);
  if (!names?.length) return null;
  const button = (name) => h("button", { key: name, ...sending(() => seat(name)) }, h("bdi", name));
  return h("fieldset.returning", h("legend.eyebrow", legend), h("div.tiles", names.map(button)));
}
