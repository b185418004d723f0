// One person's record in a campaign, and the ranking that leads to it.

import { h } from "../dom.js";
import { remote } from "../page.js";
import { icon, ICONS, medals } from "../parts.js";
import { openSheet } from "../phone/hands.js";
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
        h("span", h("bdi", name), h("small", " ", `Won ${wins} of ${games}`)),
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
  if (!one) return { title: "Gone", main: h("p", "That name is no longer in this campaign.") };
  return {
    title: h("bdi", name),
    main: [
      h("div.totals", total("Medals", one.medals), total("Games", one.games), total("Wins", one.wins)),
      one.last_played && h("p.dim", `Last played: ${dateOf(one.last_played)}`),
      one.by_game.map((game) => section(game.title, byRole(game, one.by_role))),
      one.finished_by_bot > 0 && h("p.dim", `Games that a bot finished, which count as no win: ${one.finished_by_bot}`),
      link("Rename, merge or forget", "", "sheets/person", name),
    ],
  };
}

const total = (label, count) => h("p.panel.total", label, " ", h("b", count));

function byRole(game, roles) {
  const own = roles.filter((role) => role.game === game.game);
  const row = (label, { games, wins }) => h("tr", h("th", { scope: "row" }, label), h("td", games), h("td", wins));
  return h(
    "table.record",
    h("thead", h("tr", ["Role", "Games", "Wins"].map((heading) => h("th", { scope: "col" }, heading)))),
    h("tbody", own.map((role) => row(role.label, role))),
    h("tfoot", row("In all", game)),
  );
}
