// Thumbnails of the players' first page of each record. They load one at a time, when scrolled into view.
import { createElement } from "./dom.js";
import { fetchJson } from "./http.js";
import { PageView } from "./page_view.js";

const recordIds = new WeakMap();
let lastRequest = Promise.resolve();

async function loadCover(host) {
  if (!host.checkVisibility()) return observer.observe(host);
  const page = await fetchJson(`/api/records/${recordIds.get(host)}/page?view=player`);
  await new PageView(host, { isThumbnail: true }).showPage(page);
}

const observer = new IntersectionObserver((entries) => {
  for (const { target: host, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    observer.unobserve(host);
    // An unreadable record has a blank cover. Its error is shown when it is opened.
    lastRequest = lastRequest.then(() => host.isConnected && loadCover(host)).catch(() => host.classList.add("unreadable"));
  }
});

export function createCover({ id }) {
  const host = createElement("div", { className: "thumbnail", inert: true, ariaHidden: true });
  recordIds.set(host, id);
  observer.observe(host);
  return host;
}
