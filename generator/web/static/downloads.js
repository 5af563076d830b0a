// Download buttons, and the saving of a response as a file.
import { createButton, createElement, getElement } from "./dom.js";
import { runTask, sendRequest } from "./http.js";

const OBJECT_URL_LIFETIME_MS = 60_000;

export function downloadFile(containerId, url, filename) {
  return runTask(containerId, `Making ${filename}…`, async () => {
    const href = URL.createObjectURL(await (await sendRequest(url)).blob());
    createElement("a", { href, download: filename }).click();
    setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_LIFETIME_MS);
  });
}

export function createDownloadButton(formatUrl, { name, label, filename }) {
  return createButton(label, () => downloadFile("downloading", formatUrl(`/files/${name}`), filename), { id: `download-${name}` });
}

// A download that belongs to a part is listed beside that part.
export function renderDownloads({ description, formatUrl }) {
  const downloads = description.downloads.filter(({ part }) => !part);
  const { pdfs = [], exports = [] } = Object.groupBy(downloads, ({ name }) => (name.endsWith(".zip") ? "exports" : "pdfs"));
  const createGroup = (heading, items) =>
    items.length ? [createElement("h3", {}, heading), createElement("div", { className: "button-grid" }, ...items.map((item) => createDownloadButton(formatUrl, item)))] : [];
  getElement("downloads").replaceChildren(...createGroup("Files", pdfs), ...createGroup("For other programs", exports));
}
