// Draws each <figure class="chart"> from the JSON inside it. See trendsite/web/charts/style.py.
"use strict";

(() => {
  const NARROW = 1000;
  const IMAGE_WIDTH = 1200;
  const PAPER_WIDTH = 680;
  const AXIS_HEIGHT = 76;
  const LINE_HEIGHT = 16;
  const language = document.documentElement.lang;
  const config = { displayModeBar: false, responsive: true, locale: "site" };

  function registerLocale() {
    const vietnamese = language === "vi";
    const names = (options, dates) => dates.map(new Intl.DateTimeFormat(language, options).format);
    const months = Array.from({ length: 12 }, (_, month) => new Date(2023, month, 1));
    const week = Array.from({ length: 7 }, (_, day) => new Date(2023, 0, 1 + day));
    const dayMonth = vietnamese ? "%-d/%-m" : "%-d %b";
    const date = vietnamese ? "%-d/%-m/%Y" : "%-d %b %Y";
    const format = {
      shortMonths: names({ month: "short" }, months),
      shortDays: names({ weekday: "short" }, week),
      decimal: vietnamese ? "," : ".",
      thousands: vietnamese ? "." : ",",
      month: vietnamese ? "%-m/%Y" : "%b\n%Y",
      dayMonth,
      dayMonthYear: date,
      date,
    };
    Plotly.register({ moduleType: "locale", name: "site", dictionary: {}, format });
  }

  // Plotly cannot read CSS variables, so they are replaced with their present values.
  function figureOf(chart, width = chart.clientWidth) {
    const style = getComputedStyle(chart);
    const resolve = (_, value) => {
      const name = typeof value === "string" && /^var\((--[\w-]+)\)$/.exec(value)?.[1];
      return (name && style.getPropertyValue(name).trim()) || value;
    };
    const { data, layout } = JSON.parse(chart.querySelector("script").textContent, resolve);
    const { data: traces = data, ...narrow } = (width < NARROW && layout.meta?.narrow) || {};
    return { data: traces, layout: { ...layout, ...narrow } };
  }

  // What was counted, wrapped, and escaped because Plotly renders markup.
  function sourceLines(chart) {
    const facts = [...chart.querySelectorAll(".provenance div")].map(
      (fact) => `${fact.firstChild.textContent}: ${fact.lastChild.textContent}`,
    );
    const lines = facts.join("  ·  ").match(/\S.{0,139}(?=\s|$)|\S{140}/g) ?? [];
    return lines.map((line) => line.replaceAll("&", "&amp;").replaceAll("<", "&lt;"));
  }

  function saveImage(chart) {
    const { data, layout } = figureOf(chart, IMAGE_WIDTH);
    const text = chart.querySelector("h3").innerHTML;
    const title = { text, x: 0.02, font: { size: 18, color: layout.hoverlabel.bgcolor } };
    const lines = sourceLines(chart);
    const foot = AXIS_HEIGHT + lines.length * LINE_HEIGHT;
    const source = {
      ...{ xref: "paper", x: 0, xanchor: "left", yref: "paper", y: 0, yanchor: "top" },
      ...{ text: lines.join("<br>"), yshift: -AXIS_HEIGHT, align: "left", showarrow: false },
    };
    const titled = {
      ...layout,
      title,
      annotations: [...(layout.annotations ?? []), ...(lines.length ? [source] : [])],
      margin: { ...layout.margin, t: 72, l: 24, r: 32, b: foot + 24 },
    };
    const size = { width: IMAGE_WIDTH, height: layout.height + 40 + foot, scale: 2 };
    if (data[0]?.type === "treemap") {
      // Its texts were fitted to the tiles on the screen, so the image keeps their sizes.
      const [plot, { l, r, t, b }] = [chart.querySelector(".plot"), titled.margin];
      data[0] = plot.data[0];
      Object.assign(size, { width: plot.clientWidth + l + r, height: layout.height + t + b });
    }
    Plotly.downloadImage({ data, layout: titled, config }, { ...size, filename: chart.id });
  }

  async function draw(chart) {
    const plot = chart.querySelector(".plot");
    try {
      plot.replaceChildren();
      await Plotly.newPlot(plot, { ...figureOf(chart), config });
    } catch (error) {
      plot.classList.add("failed");
      plot.textContent = plot.dataset.failed;
      throw error;
    }
    chartTiles.attach(plot);
    chartLinks.attach(chart, plot);
    chartList.attach(chart, () => figureOf(chart, IMAGE_WIDTH));
    const redraw = (_, width) => {
      const { data, layout } = figureOf(chart, width);
      // A redrawn plot takes its height from its parent, which would have none.
      plot.style.height = `${layout.height}px`;
      Plotly.react(plot, { data, layout: { ...layout, ...(width && { width }) }, config });
    };
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
    // Paper is narrower and always light, and the browser does not wait for a resize.
    const source = chart.querySelector(".source");
    matchMedia("print").addEventListener("change", (event) => {
      if (source) source.open = event.matches;
      redraw(event, event.matches ? PAPER_WIDTH : undefined);
    });
    let width = chart.clientWidth;
    addEventListener("resize", () => {
      if (width < NARROW !== chart.clientWidth < NARROW) redraw();
      width = chart.clientWidth;
    });
    const save = chart.querySelector("[data-save-image]");
    save.addEventListener("click", () => saveImage(chart));
    save.hidden = false;
    chart.classList.add("drawn");
  }

  if (window.Plotly) registerLocale();
  // Plotly measures labels as it draws, so the font must be there first.
  document.fonts.ready.then(() => document.querySelectorAll("figure.chart").forEach(draw));
})();
