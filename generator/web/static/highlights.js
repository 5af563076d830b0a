// Highlights a search query in a DOM tree, without changing the tree. It matches as search.py does.

const escapePattern = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/['’]/g, "['’]");

export function highlightText(root, query) {
  const ranges = [];
  const pattern = new RegExp(query.trim().split(/\s+/).map(escapePattern).join("\\s+"), "giu");
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (query.trim() && walker.nextNode()) {
    for (const match of walker.currentNode.data.matchAll(pattern)) {
      const range = new Range();
      range.setStart(walker.currentNode, match.index);
      range.setEnd(walker.currentNode, match.index + match[0].length);
      ranges.push(range);
    }
  }
  CSS.highlights?.set("search", new Highlight(...ranges));
  return ranges;
}
