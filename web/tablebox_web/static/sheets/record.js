// One person's record in a campaign, and the ranking that leads to it.

import { h } from "../dom.js";
import { remote } from "../page.js";
import { icon, ICONS, medals } from "../parts.js";
import { openSheet } from "../phone/hands.js";
import { tr } from "../words.js";
import { dateOf, leagueStamp } from "./league.js";
import { link, section } from "./menu.js";

export const styles = ["sheets/sheets", "sheets/league"];

export function ranking(campaign, people) {
  const row = ({ name, place, games, wins, medals: count }) =>
    h(
      "li",
      { key: name },
      h(
        "button.entry",
        { onclick: () => openSheet("sheets/record", [campaign, name]) },
        h("span.eyebrow", place, " "),
        h("span", h("bdi", name), h("small", " ", tr({ one: "Won {wins} of {count}", other: "Won {wins} of {count}" }, { wins, count: games }))),
        medals(count),
        icon(ICONS.next),
      ),
    );
  return h("ol.ranking", people.map(row));
}

export function sheet(view, [campaign, name]) {
  const scores = remote(`/api/campaigns/${campaign}/scores`, leagueStamp(view));
  if (!scores) return undefined;
  const one = [...scores.people, ...scores.bots].find((other) => other.name === name);
  if (!one) return { title: tr({ as: "title, for a missing player", text: "Gone" }), main: h("p", tr("That name is no longer in this campaign.")) };
  return {
    title: h("bdi", name),
    main: [
      h("div.totals", total(tr("Medals"), one.medals), total(tr("Games"), one.games), total(tr("Wins"), one.wins)),
      one.last_played && h("p.dim", tr("Last played: {date}", { date: h("time", dateOf(one.last_played)) })),
      one.by_game.map((game) => section(game.title, byRole(game, one.by_role))),
      one.finished_by_bot > 0 && h("p.dim", tr("Games that a bot finished, which count as no win: {number}", { number: one.finished_by_bot })),
      link(tr("Rename, merge or forget"), "", "sheets/person", name),
    ],
  };
}

const total = (label, count) => h("p.panel.total", label, " ", h("b", count));

function byRole(game, roles) {
  const own = roles.filter((role) => role.game === game.game);
  const row = (label, { games, wins }) => h("tr", h("th", { scope: "row" }, label), h("td", games), h("td", wins));
  return h(
    "table.record",
    h("thead", h("tr", [tr("Role"), tr("Games"), tr("Wins")].map((heading) => h("th", { scope: "col" }, heading)))),
    h("tbody", own.map((role) => row(role.label, role))),
    h("tfoot", row(tr("In all"), game)),
  );
}
