// Run inside a page, by phone.py.

({
  /** What is out of the window and ought to be in it, scrolls sideways, or lacks its value. */
  misfits() {
    const inView = ".play :is(.cell, .spot, .hand), .controls button, .tools, .big :is(tr, .tie)";
    const outside = [...document.querySelectorAll(inView)].filter((each) => {
      const { left, top, right, bottom } = each.getBoundingClientRect();
      return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
    });
    const scrolling = [...document.querySelectorAll("html, .sheet-body")].filter(
      (each) => each.scrollWidth > each.clientWidth,
    );
    const brokenWords = [...document.querySelectorAll("th[scope=col], tr:first-child th")].filter(
      ({ firstChild: text }) => {
        if (!(text instanceof Text) || text.data.includes(" ")) return false;
        const range = new Range();
        range.selectNode(text);
        return new Set([...range.getClientRects()].map(({ top }) => top)).size > 1;
      },
    );
    const places = [...outside, ...scrolling, ...brokenWords].map(
      (each) => `${each.localName}.${each.className}`,
    );
    return [...places, ...(document.body.textContent.match(/.{0,30}(undefined|NaN)/g) ?? [])];
  },

  async serious() {
    const { violations } = await window.axe.run({ resultTypes: ["violations"] });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ id, nodes }) => `${id}: ${nodes.map((n) => n.failureSummary + n.html).join()}`);
  },

  /** Until a tap on this would no longer be taken for the second half of a double tap. */
  async afterTheLastTap(control) {
    const { x, y, width, height } = control.getBoundingClientRect();
    const { clientX = -99, clientY = -99, timeStamp } = window.lastTap ?? {};
    const isNear = Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY) < 45;
    while (isNear && performance.now() < timeStamp + 420) await new Promise(requestAnimationFrame);
    window.lastTap = null;
  },

  async atRest() {
    // The second frame is the first that is sure to be drawn at a new size.
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const ending = document
      .getAnimations()
      .filter((each) => each.effect.getTiming().iterations !== Infinity);
    return Promise.allSettled(ending.map((each) => each.finished));
  },
});
