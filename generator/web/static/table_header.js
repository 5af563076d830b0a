// The table screen's heading, clock and campaign-wide buttons.
import { createButton, createElement, getElement } from "./dom.js";
import { formatDayOffset, SYSTEM_NAMES } from "./labels.js";
import { formatRoute } from "./route.js";

export function renderHeader({ campaignId, url, status, log, runAction, openAction, openDocument, undoChange }) {
  const moonText = `full moon ${formatDayOffset(status.next_full_moon_day - status.day)}`;
  getElement("campaign-name").textContent = status.name;
  getElement("campaign-facts").textContent = [SYSTEM_NAMES[status.system], status.location, moonText].filter(Boolean).join(" · ");
  getElement("clock").replaceChildren(createElement("strong", {}, `Day ${status.day}`), ` ${status.time}`);
  getElement("time-buttons").replaceChildren(
    createButton("+10 min", () => runAction("advance", { minutes: 10 }), { id: "advance-minutes" }),
    createButton("+1 hour", () => runAction("advance", { hours: 1 }), { id: "advance-hour" }),
    createButton("+1 day", () => runAction("advance", { days: 1 }), { id: "advance-day" }),
    createButton("Pass time…", () => openAction("advance"), { id: "advance" }),
    createButton("Rest…", () => openAction("rest"), { id: "rest" }),
  );
  const listDownloads = () => [{ label: "Download PDF", url: `${url}/next-game.pdf`, filename: `${status.name} next game.pdf` }];
  getElement("campaign-buttons").replaceChildren(
    createElement("a", { id: "open-players", className: "button", href: `/players#campaign=${campaignId}`, target: "players" }, "Players’ window ↗"),
    createButton("Next-game sheet", () => openDocument("The next game", "sheet", "", listDownloads), { id: "open-sheet" }),
    createButton("World…", () => openAction("world"), { id: "edit-world" }),
  );
  const title = log.find(({ number }) => number === status.undo_entry)?.summary ?? "";
  Object.assign(getElement("undo-campaign"), { disabled: !status.undo_entry, title, onclick: undoChange });
  getElement("add-caster").onclick = () => openAction("add-caster");
  getElement("add-source").onclick = () => openAction("add");
  getElement("add-note").onclick = () => openAction("note");
  getElement("send-stalker").onclick = () => openAction("send");
  getElement("roll-for-campaign").href = formatRoute({ roll: campaignId });
}
