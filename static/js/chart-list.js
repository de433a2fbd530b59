// Lists a chart's bars, points and cells as links, for a keyboard, a screen reader or a finger.
"use strict";

const chartList = (() => {
  const PAGE = 10; // lines
  const DAY = /^\d{4}-\d\d-\d\d$/;
  const BETWEEN_FACTS = /(?<=<\/b>|\d{4})<br>|<br>(?=\d)/g; // other breaks only wrap a name
  const language = document.documentElement.lang === "vi" ? "vi" : "en-GB";
  const days = new Intl.DateTimeFormat(language, { dateStyle: language === "vi" ? undefined : "medium", timeZone: "UTC" });

  function written(value) {
    if (typeof value !== "number") return DAY.test(value) ? days.format(new Date(value)) : value;
    return value.toLocaleString(language, Number.isInteger(value) ? {} : { maximumSignificantDigits: 3 });
  }

  // What Plotly shows on hovering, with the day and the series that it would show beside that.
  function filledIn(trace, n, layout) {
    const text = trace.hovertemplate.replace(/%\{(\w+)(?:\[(\d+)\])?[^}]*\}/g, (_, field, part) =>
      written(part ? trace[field][n][part] : trace[field][n]),
    );
    const series = trace.name && !text.includes(trace.name) && trace.name;
    const day = layout.hovermode === "x" && layout.xaxis.type === "date" && written(trace.x[n]);
    return [series, day, text].filter(Boolean).join(" · ");
  }

  function* marksOf(trace, layout) {
    if (trace.hovertemplate) {
      for (const [n, x] of trace.x.entries()) {
        if (trace.y[n] !== null) yield [filledIn(trace, n, layout), n, x];
      }
    }
    for (const [n, hover] of (trace.hovertext ?? []).entries()) {
      if (typeof hover === "string") yield [hover, n];
      else yield* hover.map((cell, column) => [cell, `${n},${column}`]);
    }
  }

  // A parsed document runs and loads nothing, and only its text is kept.
  function plain(markup) {
    const line = markup.replace(BETWEEN_FACTS, " · ").replaceAll("<br>", " ");
    return new DOMParser().parseFromString(line, "text/html").body.textContent;
  }

  function fill(list, { data, layout }) {
    const listed = new Set();
    for (const trace of data) {
      for (const [markup, pointNumber, x] of marksOf(trace, layout)) {
        const address = chartLinks.linkOf({ data: trace, pointNumber, x });
        // One burst is drawn as several bars.
        if (listed.has(markup + address)) continue;
        listed.add(markup + address);
        const line = document.createElement(address ? "a" : "span");
        if (address) line.href = address;
        line.textContent = plain(markup);
        line.tabIndex = listed.size === 1 ? 0 : -1;
        list.appendChild(document.createElement("li")).append(line);
      }
    }
  }

  // The whole list is one stop for the Tab key.
  function moveFocus(list, event) {
    const lines = [...list.querySelectorAll("li > *")];
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE, PageUp: -PAGE };
    const step = { ...steps, End: lines.length, Home: -lines.length }[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const next = lines[Math.min(Math.max(lines.indexOf(event.target) + step, 0), lines.length - 1)];
    for (const line of lines) line.tabIndex = line === next ? 0 : -1;
    next.focus();
  }

  function attach(chart, figure) {
    const details = chart.querySelector(".values");
    const list = details.querySelector("ul");
    details.addEventListener("toggle", () => fill(list, figure()), { once: true });
    list.addEventListener("keydown", (event) => moveFocus(list, event));
    details.hidden = false;
  }

  return { attach };
})();
