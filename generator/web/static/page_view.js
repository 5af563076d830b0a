// Displays one typeset page as HTML in a shadow root, scaled or reflowed to the width of its host element.
import { createElement } from "./dom.js";
import { highlightText } from "./highlights.js";

const PIXELS_PER_MM = 96 / 25.4;
// Below this scale, the text of an A5 page is too small to read.
const MIN_TYPESET_SCALE = 0.88;
const MAX_FITTED_SCALE = 1.3;
const loadedFonts = new Map();

async function createStylesheet(css) {
  return new CSSStyleSheet().replace(await css);
}

const screenStylesheet = createStylesheet(fetch(new URL("page.css", import.meta.url)).then((response) => response.text()));

// A shadow root ignores @font-face rules, so the fonts are added to the document.
function loadFont([family, url]) {
  if (!loadedFonts.has(family)) {
    const fontFace = new FontFace(family, `url(${url})`);
    document.fonts.add(fontFace);
    loadedFonts.set(family, fontFace.load().catch(() => loadedFonts.delete(family)));
  }
  return loadedFonts.get(family);
}

// `html` comes from the server's templates, which escape all content. The policy of the document blocks any script.
function buildPageElement(html) {
  const body = createElement("body", { innerHTML: html });
  for (const title of body.querySelectorAll("svg > title")) {
    const svg = title.parentElement;
    if (title.textContent === "Ornament") svg.ariaHidden = true;
    else Object.assign(svg, { role: "img", ariaLabel: title.textContent });
    title.remove();
  }
  // Marginal notes are read after the text that they comment on.
  for (const margin of body.querySelectorAll(".columns > aside")) {
    margin.role = "group";
    margin.ariaLabel = "Notes in the margin";
    margin.parentElement.querySelector(".footer").before(margin);
  }
  // A reflowed table has no header row, so each cell repeats its column's heading.
  for (const cell of body.querySelectorAll("td")) cell.dataset.heading = cell.closest("table").tHead?.rows[0].cells[cell.cellIndex]?.textContent ?? "";
  for (const table of body.querySelectorAll("table, div.map")) {
    const scroller = createElement("div", { className: "scroller", tabIndex: 0 });
    table.replaceWith(scroller);
    scroller.append(table);
  }
  const className = body.querySelector(".sheet") ? "handout" : "document";
  return createElement("html", { lang: "en-GB", className }, body);
}

export class PageView {
  #host;
  #page = null;
  #pageCount = 0;
  #isThumbnail;
  #options = { zoom: 1, isReflowed: false, maxScale: MAX_FITTED_SCALE };

  constructor(host, { isThumbnail = false } = {}) {
    this.#host = host;
    this.#isThumbnail = isThumbnail;
    host.attachShadow({ mode: "open" }).addEventListener("click", (event) => this.#followLink(event));
    new ResizeObserver(() => requestAnimationFrame(() => this.#updateScale())).observe(host);
  }

  async showPage(page) {
    const pageNumber = ++this.#pageCount;
    const fontRequests = Object.entries(page.fonts).map(loadFont);
    const [pageCss, screenCss] = await Promise.all([createStylesheet(page.css), screenStylesheet, ...fontRequests]);
    if (pageNumber !== this.#pageCount) return;
    this.#page = page;
    this.#host.shadowRoot.adoptedStyleSheets = [pageCss, screenCss];
    this.#host.shadowRoot.replaceChildren(buildPageElement(page.body));
    this.#updateScale();
  }

  clearPage() {
    this.#pageCount += 1;
    this.#page = null;
    this.#host.shadowRoot.replaceChildren();
  }

  setOptions(options) {
    Object.assign(this.#options, options);
    this.#updateScale();
  }

  // Returns the element that contains the first match, if there is one.
  highlightMatches(query) {
    return highlightText(this.#host.shadowRoot, query)[0]?.startContainer.parentElement;
  }

  #updateScale() {
    const pageElement = this.#host.shadowRoot.firstElementChild;
    if (!pageElement) return;
    const { zoom, isReflowed, maxScale } = this.#options;
    const fittedScale = Math.min(maxScale, this.#host.clientWidth / (this.#page.width * PIXELS_PER_MM));
    const isNarrow = fittedScale < MIN_TYPESET_SCALE;
    const isPicture = this.#isThumbnail || pageElement.querySelector(".sheet:is(.cover, .endpaper, .map)");
    const isFluid = !isPicture && (isNarrow || isReflowed || pageElement.classList.contains("document"));
    pageElement.classList.toggle("fluid", isFluid);
    pageElement.classList.toggle("reflowed", isFluid && (isNarrow || isReflowed));
    pageElement.style.zoom = zoom * (isFluid ? Math.max(1, fittedScale) : fittedScale);
    pageElement.style.setProperty("--paper", this.#page.paper_colour);
    pageElement.style.setProperty("--page-width", `${this.#page.width}mm`);
  }

  // A link within the page must not change the fragment, which is the route.
  #followLink(event) {
    const link = event.target.closest("a[href^='#']");
    if (!link) return;
    event.preventDefault();
    const target = this.#host.shadowRoot.getElementById(link.hash.slice(1));
    if (!target) return;
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView();
  }
}
