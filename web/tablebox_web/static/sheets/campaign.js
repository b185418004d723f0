// A campaign's standings and games, and the way to every other campaign.

import { h } from "../dom.js";
import { redraw, remote } from "../page.js";
import { named } from "../parts.js";
import { standings } from "../standings.js";
import { link, section } from "./menu.js";

export const styles = ["sheets/sheets"];

const PAGE = 20; // a shorter list than this is the whole of it
const unfolded = new Set(); // ids of games whose earlier ones have been asked for

export function sheet(view, id) {
  const stamp = [view.campaign, view.match?.id, Boolean(view.match?.ending)];
  const campaigns = remote("/api/campaigns", stamp);
  if (!campaigns) return undefined;
  const current = id === view.campaign;
  const table = current ? view.standings : campaigns.find((one) => one.id === id).standings;
  const others = current ? campaigns.filter((one) => one.id !== id) : [];
  return {
    title: `Campaign ${id}`,
    main: [
      section("Space Medals", table.length ? standings(table) : h("p.dim", "No game has been finished yet.")),
      section("Games, newest first", games(`/api/campaigns/${id}/matches`, "", stamp)),
      others.length > 0 && section("Earlier campaigns", others.map(campaignLink)),
    ],
  };
}

function games(path, query, stamp) {
  const matches = remote(path + query, stamp);
  if (!matches) return null;
  if (!matches.length) return h("p.dim", query ? "That is all of them." : "None yet.");
  const oldest = matches[matches.length - 1].id;
  const unfold = () => unfolded.add(oldest) && redraw();
  return [
    matches.map(({ id, title, ending, abandoned }) =>
      link(`Game ${id}: ${title}`, ending?.verdict ?? (abandoned ? "Abandoned." : "Being played."), "sheets/history", id),
    ),
    unfolded.has(oldest)
      ? games(path, `?before=${oldest}`, stamp)
      : matches.length >= PAGE && h("button.quiet", { onclick: unfold }, "Earlier games"),
  ];
}

function campaignLink({ id, standings: table }) {
  const names = table.slice(0, table.length > 4 ? 3 : 4).map((standing) => standing.name);
  const more = table.length > 4 && `, with ${table.length - 3} others`;
  return link(`Campaign ${id}`, [named(names), more], "sheets/campaign", id);
}
