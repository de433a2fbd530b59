// Lets a mouse, a finger, a keyboard or a screen reader follow the links on a drawn chart.
"use strict";

const chartLinks = (() => {
  const PLACE = "place-on-chart";
  const FINGER = 10; // pixels; two taps this close mean the same mark
  const VIETNAMESE = /[à-ãè-êìíò-õùúýăđĩũơưạ-ỹ]/i;

  function linkOf({ data, pointNumber, x }) {
    const address = data.meta?.links?.[pointNumber] ?? data.meta?.link;
    return address?.replace("{x}", encodeURIComponent(x));
  }

  function followMarks(chart, plot) {
    const linkIn = (event) => event.points.map(linkOf).find(Boolean);
    let press, shown;
    plot.addEventListener("pointerdown", (event) => (press = event));
    plot.on("plotly_hover", (event) => plot.classList.toggle("pointing", Boolean(linkIn(event))));
    plot.on("plotly_unhover", () => plot.classList.remove("pointing"));
    const follow = (event) => {
      // One tap comes twice: as a touch, and as the click that the browser makes of it.
      if (!press) return;
      const mark = event.points.map((point) => `${point.curveNumber}:${point.pointNumber}`).join();
      const now = { mark, address: linkIn(event), x: press.pageX, y: press.pageY };
      // A finger cannot hover, so its first tap only shows the value. A day's bar may be one pixel
      // wide, so a second tap near the first opens what was shown.
      const isNear = shown && Math.hypot(now.x - shown.x, now.y - shown.y) < FINGER;
      const isSecond = isNear || mark === shown?.mark;
      const address = press.pointerType !== "touch" ? now.address : isSecond && shown.address;
      [press, shown] = [null, now];
      if (!address) return;
      rememberPlace(chart, address);
      location.assign(address);
    };
    plot.on("plotly_click", follow);
    // Returning false keeps a map of tiles from zooming, and also withholds its plotly_click.
    plot.on("plotly_treemapclick", (event) => (follow(event), false));
    chart.classList.toggle("opens", plot.data.some(({ meta }) => meta?.links ?? meta?.link));
  }

  // Plotly writes a link several times over, and anew at each redraw. One copy is exposed.
  function exposeLabels(plot) {
    const labels = [];
    for (const annotation of plot.querySelectorAll(".annotation")) {
      const label = annotation.querySelector("text a");
      if (!label) continue;
      for (const copy of annotation.querySelectorAll("a")) {
        copy.tabIndex = -1;
        if (copy !== label) copy.setAttribute("aria-hidden", "true");
      }
      const { text, expanded } = plot.layout.meta?.labels?.[annotation.dataset.index] ?? {};
      label.setAttribute("role", "link");
      label.setAttribute("aria-label", text ?? annotation.textContent);
      if (typeof expanded === "boolean") label.setAttribute("aria-expanded", expanded);
      labels.push(label);
    }
    for (const text of plot.querySelectorAll("text")) {
      if (VIETNAMESE.test(text.textContent)) text.setAttribute("lang", "vi");
    }
    if (!labels.length) return plot.setAttribute("role", "img");
    labels[0].tabIndex = 0;
    plot.setAttribute("role", "group");
    plot.setAttribute("aria-describedby", `${plot.parentElement.id}-keys`);
    for (const layer of plot.querySelectorAll("svg")) layer.setAttribute("role", "none");
    plot.querySelector(".cartesianlayer")?.setAttribute("aria-hidden", "true");
  }

  const labelsOf = (plot) => [...plot.querySelectorAll(".annotation a[aria-label]")];

  // The whole chart is one stop for the Tab key.
  function focusOn(plot, label) {
    for (const other of labelsOf(plot)) other.tabIndex = other === label ? 0 : -1;
    label.focus({ preventScroll: true });
    label.closest(".annotation").scrollIntoView({ block: "nearest" });
  }

  // The label above or below, and by preference in the same column.
  function nearest(labels, from, direction) {
    const here = from.getBoundingClientRect();
    const distance = (label) => {
      const { x, y } = label.getBoundingClientRect();
      const ahead = (y - here.y) * direction;
      const aside = Math.abs(x - here.x);
      if (ahead <= 1) return Infinity;
      return aside < 1 ? ahead : document.body.scrollHeight + Math.hypot(ahead, aside);
    };
    return labels.reduce((best, label) => (distance(label) < distance(best) ? label : best), from);
  }

  function moveFocus(plot, event) {
    const labels = labelsOf(plot);
    const place = labels.indexOf(event.target);
    const moves = {
      ArrowRight: () => labels[place + 1],
      ArrowLeft: () => labels[place - 1],
      ArrowDown: () => nearest(labels, event.target, 1),
      ArrowUp: () => nearest(labels, event.target, -1),
      Home: () => labels[0],
      End: () => labels.at(-1),
    };
    if (place < 0 || !moves[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    focusOn(plot, moves[event.key]() ?? event.target);
  }

  // A step through a graph loads the same page again, where the reader must not lose their place.
  function rememberPlace(chart, address, label) {
    const target = new URL(address, location);
    if (target.pathname !== location.pathname || target.hash) return;
    const top = chart.getBoundingClientRect().top;
    sessionStorage[PLACE] = JSON.stringify({ href: target.href, chart: chart.id, top, label });
  }

  function returnToPlace(chart, plot) {
    const place = JSON.parse(sessionStorage[PLACE] ?? "{}");
    if (place.href !== location.href || place.chart !== chart.id) return;
    sessionStorage.removeItem(PLACE);
    scrollBy(0, chart.getBoundingClientRect().top - place.top);
    const label = labelsOf(plot).find((one) => one.getAttribute("aria-label") === place.label);
    if (label) focusOn(plot, label);
  }

  function attach(chart, plot) {
    followMarks(chart, plot);
    exposeLabels(plot);
    plot.on("plotly_afterplot", () => exposeLabels(plot));
    plot.addEventListener("keydown", (event) => moveFocus(plot, event));
    plot.addEventListener("click", ({ target }) => {
      const label = target.closest(".annotation")?.querySelector("a[aria-label]");
      if (label) rememberPlace(chart, label.href.baseVal, label.getAttribute("aria-label"));
    }, { capture: true });
    returnToPlace(chart, plot);
  }

  return { attach, linkOf };
})();
