// The part of a caster's card that players may also see: Taint or Toll, locked spells and conditions.
import { capitalize, createElement } from "./dom.js";

// The maximum Taint, and the Toll from one complication to the next.
const PIP_COUNTS = { token: 6, plebeian: 10 };

export function createBurdenMeter({ taint, toll }, system) {
  const [label, amount, filledCount] = system === "token" ? ["Taint", taint, taint] : ["Toll", toll, toll % PIP_COUNTS.plebeian];
  const pips = Array.from({ length: PIP_COUNTS[system] }, (_, index) => createElement("i", { className: index < filledCount ? "filled" : "" }));
  return createElement("p", { className: "meter" }, createElement("b", {}, `${label} ${amount}`), createElement("span", { ariaHidden: true }, ...pips));
}

export function createRestrictionList({ locked_spells: lockedSpells, conditions }) {
  const texts = [
    ...lockedSpells.map((name) => `Locked: ${name}`),
    ...Object.entries(conditions).map(([name, endTime]) => `${capitalize(name)} until ${endTime}`),
  ];
  return createElement("ul", { className: "restrictions" }, ...texts.map((text) => createElement("li", {}, text)));
}
