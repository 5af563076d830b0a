// What is coming: the calendar, and the stalkers, rivals and debts that the GM can delay or resolve.
import { capitalize, createButton, createElement, getElement } from "./dom.js";
import { formatDayOffset } from "./labels.js";

const CONSEQUENCE_LABELS = { price: "Hidden price", sacrifice: "Sacrifice", sustained: "Sustained spell" };

export function renderCalendar({ status }) {
  const createItem = ([day, entries]) =>
    createElement(
      "li",
      {},
      createElement("span", { className: "day" }, `Day ${day}`, createElement("small", {}, formatDayOffset(day - status.day))),
      createElement("div", {}, ...entries.map(({ text }) => createElement("p", {}, text))),
    );
  getElement("calendar").replaceChildren(...[...Map.groupBy(status.calendar, ({ day }) => day)].map(createItem));
}

export function renderThreats({ status, openAction, openDocument }) {
  const createItem = ({ id }, title, countdown, text, ...buttons) =>
    createElement(
      "li",
      {},
      createElement("div", { className: "card-heading" }, createElement("h3", {}, title), createElement("span", { className: "countdown" }, countdown)),
      createElement("p", { className: "detail" }, text),
      createElement("div", { className: "buttons" }, ...buttons, createButton("Resolve…", () => openAction("resolve", { number: id }, title), { id: `resolve-${id}` })),
    );
  const createStalkerItem = (stalker) => {
    const countdown = stalker.has_arrived ? "arrived" : formatDayOffset(stalker.days_left);
    const readButton = createButton("Read", () => openDocument("The stalker", "stalker", stalker.id), { id: `read-${stalker.id}` });
    return createItem(stalker, capitalize(stalker.name), countdown, `Hunts ${stalker.caster}; sent by ${stalker.sender}. ${stalker.stats}`, readButton);
  };
  const createRivalItem = (rival) => {
    const delayButton = createButton("Delay…", () => openAction("delay", { number: rival.id }, rival.rival), { id: `delay-${rival.id}` });
    if (!rival.next_step) return createItem(rival, rival.rival, "", "The scheme is complete.");
    return createItem(rival, rival.rival, formatDayOffset(rival.next_day - status.day), rival.next_step, delayButton);
  };
  const createConsequenceItem = (consequence) => {
    const { kind, caster, text, due_day: dueDay } = consequence;
    return createItem(consequence, `${CONSEQUENCE_LABELS[kind]}: ${caster}`, dueDay ? (dueDay < status.day ? "overdue" : formatDayOffset(dueDay - status.day)) : "", text);
  };
  getElement("threats").replaceChildren(
    ...status.stalkers.map(createStalkerItem),
    ...status.rivals.map(createRivalItem),
    ...status.consequences.map(createConsequenceItem),
  );
}
