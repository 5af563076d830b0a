// The campaign's log, and its latest entry in full.
import { createOutcome, createStepList } from "./cast_fields.js";
import { createButton, createElement, getElement } from "./dom.js";
import { createShowButton } from "./table_books.js";

// Returns no buttons if the event has no encounter, or it was discarded.
function createEncounterButtons(context, event, idPrefix) {
  const source = context.status.books.find(({ id }) => id === event.encounter_id);
  if (!source) return "";
  return createElement(
    "div",
    { className: "buttons" },
    createButton("Open the encounter", () => context.openSource(source), { id: `${idPrefix}-open-${source.id}` }),
    createShowButton(context, source, "map", "the map", { text: "Show the map", idPrefix }),
  );
}

function createEventList(context, { day, events, is_undone: isUndone }, idPrefix) {
  const createItem = (event) => {
    const dayLabel = event.day === day ? [] : [createElement("b", {}, `Day ${event.day}`), " "];
    return createElement("li", { className: event.kind }, ...dayLabel, event.text, isUndone ? "" : createEncounterButtons(context, event, idPrefix));
  };
  return createElement("ul", { className: "events" }, ...events.map(createItem));
}

export function renderLatestEntry(context) {
  const entry = context.log.at(-1);
  const { casting, summary } = entry;
  const heading = casting ? createOutcome(`${casting.caster} · ${casting.spell}`, casting) : [createElement("p", { className: "summary" }, summary)];
  getElement("latest").replaceChildren(...heading, createEventList(context, entry, "latest"));
  getElement("repeat-notice").replaceChildren();
}

function createLogItem(context, entry) {
  const { number, day, time, summary, casting, events, is_undone: isUndone } = entry;
  const content = [createElement("small", {}, `Day ${day}, ${time}${isUndone ? " · undone" : ""}`), createElement(isUndone ? "s" : "span", {}, summary)];
  if (!casting && events.length === 0) return createElement("li", {}, ...content);
  const id = `log-entry-${number}`;
  const steps = createStepList(casting?.steps ?? []);
  const open = Boolean(getElement(id)?.parentElement.open);
  return createElement("li", {}, createElement("details", { open }, createElement("summary", { id }, ...content), steps, createEventList(context, entry, id)));
}

export function renderLog(context) {
  const { log, extendLog } = context;
  getElement("log").replaceChildren(...log.toReversed().map((entry) => createLogItem(context, entry)));
  Object.assign(getElement("extend-log"), { hidden: log[0].number === 1, onclick: extendLog });
}
