// DOM and text helpers. Children are always inserted as text, never as HTML.

export const getElement = (id) => document.getElementById(id);

export function createElement(tagName, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tagName), properties);
  element.append(...children);
  return element;
}

export const createErrorLine = () => createElement("p", { className: "error", role: "alert" });

export const createButton = (text, onclick, properties = {}) => createElement("button", { type: "button", onclick, ...properties }, text);

// A "More" button that opens a popover of `buttons`, which closes when one is chosen.
export function createMenu(id, ariaLabel, buttons) {
  const popover = createElement("div", { id: `${id}-items`, className: "menu", popover: "auto", onclick: () => popover.hidePopover() }, ...buttons);
  return createElement("span", {}, createButton("More ▾", null, { id, ariaLabel, popoverTargetElement: popover }), popover);
}

export const capitalize = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const formatCount = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function debounce(callback, delayMs = 150) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(callback, delayMs);
  };
}

// Calls `render`, then restores the open menu, focus and selection by element id. `fallbackId` applies if nothing had focus.
export function preserveFocus(render, fallbackId) {
  const { id, selectionStart, selectionEnd } = document.activeElement;
  const openMenuId = document.querySelector(".menu:popover-open")?.id;
  render();
  if (openMenuId) getElement(openMenuId)?.togglePopover({ force: true, source: getElement(openMenuId).previousElementSibling });
  const element = getElement(id || fallbackId);
  if (!element || element === document.activeElement) return;
  element.focus({ preventScroll: true });
  if (id && element instanceof HTMLTextAreaElement) element.setSelectionRange(selectionStart, selectionEnd);
}

// A fast response can redraw a button between the two clicks of a double click, or while Enter is held down.
export function suppressRepeatedActivation() {
  const cancelIfRepeated = (event) => {
    const isRepeated = event.type === "click" ? event.detail > 1 : event.repeat && event.key === "Enter";
    if (!isRepeated || !event.target.closest("button:not(.repeatable), input:not([type=checkbox], [type=radio])")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["click", "keydown"]) addEventListener(type, cancelIfRepeated, { capture: true });
}
