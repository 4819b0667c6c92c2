// Runs in every page before the page's own scripts. It tells whether they are still at work, scrolls, and copies
// the result.
(() => {
  const { setTimeout, clearTimeout, requestAnimationFrame, requestIdleCallback } = window;
  const LONGEST_AWAITED_TIMER = 1000; // Milliseconds.
  const LONGEST_LOOK = 250;
  const QUIET_TIME = 20;
  const ENOUGH_TEXT = 150; // Characters. An error message is shorter.
  const NOT_MAIN_TEXT = new Set("script style noscript nav header footer aside dialog select".split(" "));
  const SMALLEST_PANE = 100; // Pixels.
  const MOST_TRIGGERS = 20;
  const FEWEST_ROWS = 3;
  const PLACEHOLDER = /^\s*$|loading|please wait/i;

  const timers = new Set();
  window.setTimeout = (handler, delay, ...rest) => {
    const id = setTimeout(handler, delay, ...rest);
    if (!(delay > LONGEST_AWAITED_TIMER)) {
      timers.add(id);
      setTimeout(() => timers.delete(id), delay);
    }
    return id;
  };
  window.clearTimeout = (id) => {
    timers.delete(id);
    clearTimeout(id);
  };

  let changes = 0;
  new MutationObserver(() => changes++).observe(document, { subtree: true, childList: true, characterData: true });

  const watched = new Set();
  const { observe } = IntersectionObserver.prototype;
  IntersectionObserver.prototype.observe = function (target) {
    observe.call(this, target);
    watched.add(target);
  };

  // The children that a reader sees, which in a web component are those of its shadow root.
  function childrenOf(node) {
    const assigned = node.assignedNodes?.();
    return assigned?.length ? assigned : (node.shadowRoot ?? node).childNodes;
  }

  function startOfText(node, text = "") {
    if (node.nodeType === Node.TEXT_NODE) return text + node.data.trim();
    for (const child of NOT_MAIN_TEXT.has(node.localName) ? [] : childrenOf(node)) {
      if ((text = startOfText(child, text)).length >= ENOUGH_TEXT) break;
    }
    return text;
  }

  const inertDocument = document.implementation.createHTMLDocument();

  // Code is left out: it is large, and often differs between two loads of the same page.
  function copy(node) {
    const clone = inertDocument.importNode(node, false);
    if (node.localName === "input" && node.type === "checkbox") clone.toggleAttribute("checked", node.checked);
    const isCode = ["script", "style", "noscript"].includes(node.localName) && !/ld\+json|^math\/tex/.test(node.type);
    const children = node === virtualList ? rowsSeen.values() : childrenOf(node);
    for (const child of isCode ? [] : children) clone.appendChild(copy(child));
    return clone;
  }

  let urlBeforeScrolling = null; // Some lists put the number of their latest part into the URL.
  const heightsReached = new Map();
  const firstRows = new Map(); // The texts of the children of each element that has several, before any scrolling.
  let virtualList = null; // It holds only the rows that are in view.
  const rowsSeen = new Map(); // Copies of its rows, by their text.

  function elementsIn(node, found = []) {
    for (const child of childrenOf(node)) {
      if (child.nodeType !== Node.ELEMENT_NODE || NOT_MAIN_TEXT.has(child.localName)) continue;
      found.push(child);
      if (child.localName !== "pre" && child.localName !== "svg") elementsIn(child, found);
    }
    return found;
  }

  function isPane(element) {
    if (element.clientHeight < SMALLEST_PANE || element.scrollHeight <= element.clientHeight + 1) return false;
    return element === document.scrollingElement || /auto|scroll/.test(getComputedStyle(element).overflowY);
  }

  const rowTexts = (list) => [...list.children].map((row) => row.textContent).filter((text) => !PLACEHOLDER.test(text));

  // A page learns of a new position with the next frame.
  const nextFrame = () =>
    new Promise((resolve) => {
      requestAnimationFrame(() => setTimeout(resolve));
      setTimeout(resolve, LONGEST_LOOK);
    });

  async function moveTo(panes, top) {
    for (const pane of panes) pane.scrollTo({ top: top(pane), behavior: "instant" });
    await nextFrame();
  }

  // A list loads more when an empty element, or its last row, comes into view. A jump to the end may pass that by.
  async function jumpToEnd(panes) {
    if (panes.some((pane) => pane.scrollTop)) await moveTo(panes, () => 0);
    const targets = [...watched].filter((each) => each.isConnected && !each.matches("a, img, h1, h2, h3, h4, h5, h6"));
    const triggers = targets.filter((each) => each === targets.at(-1) || PLACEHOLDER.test(each.textContent));
    for (const trigger of triggers.slice(-MOST_TRIGGERS)) {
      trigger.scrollIntoView({ block: "center", behavior: "instant" });
      await nextFrame();
    }
    await moveTo(panes, (pane) => pane.scrollHeight);
  }

  // The element that has lost the most of its first rows, if that is over half of them.
  function findVirtualList() {
    let [found, most] = [null, FEWEST_ROWS - 1];
    for (const [list, texts] of firstRows) {
      const now = new Set(rowTexts(list));
      const lost = texts.filter((text) => !now.has(text)).length;
      if (list.isConnected && lost > Math.max(most, texts.length / 2)) [found, most] = [list, lost];
    }
    return found;
  }

  function keepRows() {
    const top = (row) => row.getBoundingClientRect().top;
    for (const row of [...virtualList.children].sort((one, other) => top(one) - top(other))) {
      if (!PLACEHOLDER.test(row.textContent)) rowsSeen.set(row.textContent, copy(row));
    }
  }

  // Whether a list would have gone on, had the scrolling not reached a limit.
  function hasMore() {
    const panes = [...heightsReached.keys()].filter(isPane);
    if (virtualList) return panes.some((pane) => pane.scrollTop + pane.clientHeight < pane.scrollHeight - 2);
    return panes.some((pane) => pane.scrollHeight > heightsReached.get(pane)) || findVirtualList() !== null;
  }

  async function isCalm() {
    const before = changes;
    await new Promise((resolve) => setTimeout(resolve, QUIET_TIME));
    // A page that tries to leave before it has a body never gets a frame.
    const hasFrame = await new Promise((resolve) => {
      requestAnimationFrame(() => resolve(true));
      setTimeout(resolve, LONGEST_LOOK, false);
    });
    const idle = await new Promise((resolve) => requestIdleCallback(resolve, { timeout: LONGEST_LOOK }));
    return hasFrame && !idle.didTimeout && changes === before && !timers.size && document.readyState === "complete";
  }

  window[Symbol.for("sitedex")] = {
    async look(selector) {
      const end = performance.now() + LONGEST_LOOK;
      let calm = await isCalm();
      while (!calm && performance.now() < end) calm = await isCalm();
      const text = document.body ? startOfText(document.body) : "";
      return {
        is_calm: calm,
        has_text: text.length >= ENOUGH_TEXT,
        is_blank: text.length < ENOUGH_TEXT && PLACEHOLDER.test(text),
        has_selector: !selector || document.querySelector(selector) !== null,
      };
    },

    // Returns whether it moved. It goes to the end of whatever has grown, or one screen further in a virtual list.
    async scroll(maxLength) {
      if (!document.body || document.body.outerHTML.length > maxLength) return false;
      const elements = elementsIn(document);
      const panes = elements.filter(isPane);
      if (virtualList) {
        keepRows();
        const position = () => panes.map((pane) => pane.scrollTop).join();
        const before = position();
        await moveTo(panes, (pane) => pane.scrollTop + pane.clientHeight);
        return position() !== before;
      }
      if ((virtualList = findVirtualList())) {
        await moveTo(panes, () => 0);
        return true;
      }
      const grown = panes.filter((pane) => pane.scrollHeight > (heightsReached.get(pane) ?? 0));
      if (!grown.length) return false;
      if (!urlBeforeScrolling) {
        urlBeforeScrolling = location.href;
        for (const each of elements) if (each.childElementCount >= FEWEST_ROWS) firstRows.set(each, rowTexts(each));
      }
      for (const pane of grown) heightsReached.set(pane, pane.scrollHeight);
      await jumpToEnd(grown);
      return true;
    },

    // Also stops the page's timers, so that it does nothing while its tab waits for the next page.
    finish(maxLength) {
      const root = document.documentElement;
      if (virtualList) keepRows();
      const html = root ? copy(root).outerHTML : "";
      for (let id = setTimeout(() => {}); id > 0; id--) clearTimeout(id);
      window.setTimeout = window.setInterval = window.requestAnimationFrame = () => 0;
      window.name = "";
      const url = urlBeforeScrolling ?? location.href;
      return { url, html: html.slice(0, maxLength).toWellFormed(), has_more: hasMore() };
    },
  };
})();
