// The print options. Overrides of a record's saved layout persist in localStorage.
import { createElement, getElement } from "./dom.js";

const form = getElement("layout");

const formatKey = (recordId) => `layout:${recordId}`;

export const readLayoutOverrides = (recordId) => JSON.parse(localStorage.getItem(formatKey(recordId))) ?? {};

export function renderLayoutForm({ recordId, description, reloadRecord }) {
  const { style, paper, ruleset, cards, bleed, low_ink: lowInk, no_stats: noStats } = form.elements;
  const savedLayout = { style: "", paper: "", ruleset: "", cards: "", ...description.saved_layout };
  const layout = { ...savedLayout, ...readLayoutOverrides(recordId) };
  if (style.length === 1) style.append(...description.styles.map((name) => createElement("option", {}, name)));
  style.value = layout.style;
  paper.value = layout.paper;
  cards.value = layout.cards;
  ruleset.value = layout.ruleset;
  lowInk.checked = layout.low_ink;
  bleed.checked = layout.bleed;
  noStats.checked = !layout.stats;
  // The style control is outside the form element, so its events do not reach it.
  form.onchange = style.onchange = () => {
    const selectedLayout = {
      style: style.value, paper: paper.value, ruleset: ruleset.value, cards: cards.value,
      low_ink: lowInk.checked, bleed: bleed.checked, stats: !noStats.checked,
    };
    const overrides = Object.entries(selectedLayout).filter(([name, value]) => value !== savedLayout[name]);
    localStorage.setItem(formatKey(recordId), JSON.stringify(Object.fromEntries(overrides)));
    reloadRecord();
  };
}
