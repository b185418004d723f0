// This box: its settings, backups and health.

import { h } from "../dom.js";
import { redraw, remote } from "../page.js";
import { icon, ICONS } from "../parts.js";
import { phone, send, sending } from "../phone/hands.js";
import { backups } from "./box-backups.js";
import { NEEDS_OK, section } from "./menu.js";

export const styles = ["sheets/sheets", "sheets/box"];

const CHOICES = {
  sound: ["Sound", [[false, "Off"], [true, "On"]]],
  brightness: ["Brightness", [["low", "Low"], ["medium", "Medium"], ["high", "High"]]],
};
const MARKS = { ok: [ICONS.tick, "Well:"], note: [ICONS.minus, "Note:"], FAIL: [ICONS.alert, "To mend:"] };

export function sheet(view) {
  const own = phone.sheets[phone.sheets.length - 1];
  own.looked ??= performance.now(); // so each visit asks afresh
  const box = remote("/api/box", [own.looked, view.settled.map(({ id }) => id)]);
  if (!box) return undefined;
  const lookAgain = () => {
    own.looked = null;
    redraw();
  };
  return {
    title: "This box",
    main: [
      section(
        "Settings",
        Object.keys(CHOICES).map((key) => setting(view, key, box.settings[key])),
        h("small", NEEDS_OK),
      ),
      section("Backups", backups(view, box.backup_limit, own)),
      section("Health", health(box.findings), h("button.quiet", { onclick: lookAgain }, "Check again")),
      h("small", `Tablebox ${box.version}`),
    ],
  };
}

function setting(view, key, now) {
  const [title, values] = CHOICES[key];
  const choice = ([value, label]) => {
    const change = () => value !== now && send("/api/box/settings", { [key]: value });
    const props = { ...sending(change, !view.request), "aria-pressed": value === now };
    return h("button", { ...props, "data-means": `${key} ${value}` }, label);
  };
  return h("fieldset.setting", { key }, h("legend", title), h("div.row", values.map(choice)));
}

function health(findings) {
  const failed = findings.filter(({ verdict }) => verdict === "FAIL");
  const rest = findings.filter((one) => !failed.includes(one));
  return [
    failed.length ? list(failed) : h("p", "All is well."),
    h("details", h("summary", "What was checked"), list(rest)),
  ];
}

const list = (findings) =>
  h(
    "ul.findings",
    findings.map(({ verdict, part, fact, cure }) => {
      const [mark, said] = MARKS[verdict];
      return h(
        "li",
        { class: verdict.toLowerCase() },
        icon(mark),
        h("p", h("span.unseen", said, " "), h("b", part), " ", fact, cure && h("small", " ", cure)),
      );
    }),
  );
