// The codes that a guest scans: the Wi-Fi's, if the box has one, and the page's.

import { h } from "./dom.js";
import { remote } from "./page.js";

export function codes(view) {
  // The box's address can change: its hotspot comes up after it does.
  const site = remote("/api/site", view.seats.length);
  if (!site) return null;
  const { url, wifi } = site;
  return h(
    "div.codes",
    wifi &&
      code(
        "wifi",
        wifi.name,
        "First join the Wi-Fi",
        wifi.name,
        wifi.password && ["Password ", h("b.password", { translate: "no" }, wifi.password)],
      ),
    code("page", url, wifi ? "Then open the page" : "Scan to join", url.replace(/^http:\/\/|\/$/g, "")),
  );
}

function code(which, version, step, text, more) {
  return h(
    "figure.code",
    { key: which },
    h("img", { src: `/api/site/${which}.svg?${encodeURIComponent(version)}`, alt: `QR code for ${text}` }),
    h("figcaption", h("p.eyebrow", step), h("p", h("b", { translate: "no" }, text)), more && h("p", more)),
  );
}
