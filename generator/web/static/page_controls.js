// The previous, next, zoom and reflow controls of a PageView. The zoom persists in localStorage.
import { createButton, createElement } from "./dom.js";

const ZOOM_LEVELS = [0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 3];
const ARROW_KEY_OFFSETS = { ArrowLeft: -1, ArrowRight: 1 };

export class PageControls {
  #zoomLabel = createElement("output", { ariaLabel: "Zoom" });
  #pageView;
  #storageKey;
  #options;

  // `onStep` receives -1 or 1.
  constructor(container, pageView, storageKey, onStep) {
    this.#pageView = pageView;
    this.#storageKey = storageKey;
    this.#options = JSON.parse(localStorage.getItem(storageKey)) ?? { zoom: 1, isReflowed: false };
    const createStepButton = (text, ariaLabel, onclick) => createButton(text, onclick, { ariaLabel, className: "repeatable" });
    this.previousButton = createStepButton("‹", "Previous page", () => onStep(-1));
    this.nextButton = createStepButton("›", "Next page", () => onStep(1));
    this.reflowButton = createButton("Reflow", () => this.#setOptions({ isReflowed: !this.#options.isReflowed }), { className: "wide-only" });
    container.append(
      createElement("span", { className: "button-group" }, this.previousButton, this.nextButton),
      createElement(
        "span",
        { className: "button-group" },
        createStepButton("−", "Zoom out", () => this.#stepZoom(-1)),
        this.#zoomLabel,
        createStepButton("+", "Zoom in", () => this.#stepZoom(1)),
      ),
      this.reflowButton,
    );
    this.#setOptions({});
    addEventListener("keydown", (event) => {
      const isHandledElsewhere = event.composedPath()[0].closest?.("input, select, textarea, dialog, .scroller");
      const hasModifier = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
      if (event.key in ARROW_KEY_OFFSETS && !isHandledElsewhere && !hasModifier && container.checkVisibility()) {
        onStep(ARROW_KEY_OFFSETS[event.key]);
      }
    });
  }

  setPosition(index, sheetCount) {
    this.previousButton.ariaDisabled = index <= 0;
    this.nextButton.ariaDisabled = index >= sheetCount - 1;
  }

  #stepZoom(offset) {
    this.#setOptions({ zoom: ZOOM_LEVELS[ZOOM_LEVELS.indexOf(this.#options.zoom) + offset] ?? this.#options.zoom });
  }

  #setOptions(options) {
    localStorage.setItem(this.#storageKey, JSON.stringify(Object.assign(this.#options, options)));
    this.#zoomLabel.textContent = `${Math.round(this.#options.zoom * 100)}%`;
    this.reflowButton.ariaPressed = this.#options.isReflowed;
    this.#pageView.setOptions(this.#options);
  }
}
