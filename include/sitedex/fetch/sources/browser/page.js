// Runs in every page before the page's own scripts. It tells whether they are still at work, and copies the result.
(() => {
  const { setTimeout, clearTimeout, requestAnimationFrame, requestIdleCallback } = window;
  const LONGEST_AWAITED_TIMER = 1000; // Milliseconds.
  const LONGEST_LOOK = 250;
  const QUIET_TIME = 20;
  const ENOUGH_TEXT = 150; // Characters. An error message is shorter.
  const NOT_MAIN_TEXT = new Set("script style noscript nav header footer aside dialog select".split(" "));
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

  // Code is left out: it is large, and often differs between two loads of the same page.
  function copy(node, inertDocument) {
    const clone = inertDocument.importNode(node, false);
    const isCode = ["script", "style", "noscript"].includes(node.localName) && node.type !== "application/ld+json";
    for (const child of isCode ? [] : childrenOf(node)) clone.appendChild(copy(child, inertDocument));
    return clone;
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

    // Also stops the page's timers, so that it does nothing while its tab waits for the next page.
    finish(maxLength) {
      const root = document.documentElement;
      const html = root ? copy(root, document.implementation.createHTMLDocument()).outerHTML : "";
      for (let id = setTimeout(() => {}); id > 0; id--) clearTimeout(id);
      window.setTimeout = window.setInterval = window.requestAnimationFrame = () => 0;
      window.name = "";
      return { url: location.href, html: html.slice(0, maxLength).toWellFormed() };
    },
  };
})();
