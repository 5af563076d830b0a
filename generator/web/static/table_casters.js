// The casters' cards on the table screen.
import { createBurdenMeter, createRestrictionList } from "./caster_state.js";
import { createButton, createElement, createMenu, getElement } from "./dom.js";
import { formatDayOffset } from "./labels.js";
import { getActionTitle } from "./table_actions.js";
import { selectCaster } from "./table_cast.js";

const formatModifier = (modifier) => (modifier < 0 ? `−${-modifier}` : `+${modifier}`);

function listDetails(caster, { system, day }) {
  const { familiar, known_spells: knownSpells, next_roll_modifier: nextRollModifier } = caster;
  const knownLabel = system === "token" ? `Memorised (${knownSpells.length} of ${caster.memory_slots})` : "Mastered";
  const paymentText = familiar && (familiar.miss_count ? `missed payments: ${familiar.miss_count}` : `due ${formatDayOffset(familiar.due_day - day)}`);
  return [
    caster.taint && caster.fade_day && ["Fades", formatDayOffset(caster.fade_day - day)],
    nextRollModifier && ["Next roll", formatModifier(nextRollModifier)],
    knownSpells.length && [knownLabel, knownSpells.join("; ")],
    familiar && [familiar.name, `${familiar.fee} (${paymentText})`],
    ...caster.foci.map(({ kind, text }) => [kind, text]),
  ].filter(Boolean);
}

function createCasterCard({ status, openAction }, caster, index) {
  const { name } = caster;
  const createActionButton = (action) =>
    createButton(`${getActionTitle(action)}…`, () => openAction(action, { caster: name }, name), { id: `${action}-${index}` });
  const hasSacrifice = status.consequences.some((consequence) => consequence.kind === "sacrifice" && consequence.caster === name);
  const currentActions = [caster.taint && "purify", (caster.familiar || hasSacrifice) && "pay"].filter(Boolean);
  const otherActions = ["set", "learn", "forget", "give", "add-focus", "take", "remove-caster"];
  const statistics = status.system === "token" ? `Cast ${formatModifier(caster.bonus)} · Will ${formatModifier(caster.wisdom)}` : `d${caster.die_sides}s`;
  const castButton = createButton("Cast", () => selectCaster(name), { id: `select-caster-${index}`, ariaLabel: `Cast as ${name}` });
  return createElement(
    "li",
    { className: "caster" },
    createElement("div", { className: "card-heading" }, createElement("h3", {}, name), createElement("small", {}, statistics)),
    createBurdenMeter(caster, status.system),
    createRestrictionList(caster),
    ...listDetails(caster, status).map(([label, text]) => createElement("p", { className: "detail" }, createElement("b", {}, label), ` ${text}`)),
    createElement("div", { className: "buttons" }, castButton, ...currentActions.map(createActionButton), createMenu(`caster-menu-${index}`, `More for ${name}`, otherActions.map(createActionButton))),
  );
}

export function renderCasters(context) {
  getElement("casters").replaceChildren(...context.status.casters.map((caster, index) => createCasterCard(context, caster, index)));
}
