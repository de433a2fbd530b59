// Fits the text of a map's tiles to their drawn sizes, since Plotly hides what overflows.
"use strict";

const chartTiles = (() => {
  const PADDING = 10; // pixels, both sides together
  const LINE = 1.3; // of the font's size
  const ROOMY = 9; // lines, from which a tile also has its headline
  const ruler = document.createElement("canvas").getContext("2d");

  // At most `most` lines, the last cut short. None if not even one word fits.
  function wrapped(text, width, most) {
    const fits = (line) => ruler.measureText(line).width <= width;
    const words = text.split(" ");
    const lines = [];
    while (lines.length < most) {
      const isLast = (taken) => lines.length === most - 1 || !fits(`${words[taken]}…`);
      const line = (taken) => {
        const whole = words.slice(0, taken).join(" ");
        return taken < words.length && isLast(taken) ? `${whole.replace(/[,:]$/, "")}…` : whole;
      };
      let taken = words.length;
      while (taken && !fits(line(taken))) taken--;
      if (!taken) break;
      const ends = taken === words.length || isLast(taken);
      lines.push(line(taken));
      if (ends) break;
      words.splice(0, taken);
    }
    return lines;
  }

  // The texts are already escaped.
  function labelOf([name, count, headline], { x0, x1, y0, y1 }, isHeading, { size, family }) {
    const width = x1 - x0 - PADDING;
    const room = isHeading ? 1 : Math.floor((y1 - y0 - PADDING / 2) / (LINE * size));
    const isBold = isHeading || room >= ROOMY;
    ruler.font = `${isBold ? "bold" : ""} ${size}px ${family}`;
    const lines = wrapped(name, width, room).map((line) => (isBold ? `<b>${line}</b>` : line));
    ruler.font = `${size}px ${family}`;
    if (lines.length && lines.length < room && ruler.measureText(count).width <= width) {
      lines.push(count);
      if (isBold) lines.push("", ...wrapped(headline, width, Math.min(room - lines.length - 1, 4)));
    }
    return lines.join("<br>");
  }

  // A tile with no room for a word is taken out. That draws the map again, and so calls this again.
  function fit(plot) {
    const [trace] = plot.data;
    const { ids, parents } = trace;
    const [labels, values] = [[...trace.labels], [...trace.values]];
    const font = { ...plot.layout.font, ...trace.textfont };
    for (const { __data__: tile } of plot.querySelectorAll(".slice")) {
      const n = tile.i;
      if (!values[n]) continue;
      const isHeading = parents.includes(ids[n]);
      const label = labelOf(trace.meta.texts[n], tile, isHeading, font);
      labels[n] = label || " ";
      if (label || isHeading) continue;
      if (parents[n]) values[ids.indexOf(parents[n])] -= values[n];
      values[n] = 0;
    }
    const isSame = (_, n) => labels[n] === trace.labels[n] && values[n] === trace.values[n];
    if (!ids.every(isSame)) Plotly.restyle(plot, { labels: [labels], values: [values] });
  }

  function attach(plot) {
    if (plot.data[0]?.type !== "treemap") return;
    // A small screen hides the map, which then has no size.
    const fitIfShown = () => plot.clientWidth && fit(plot);
    plot.on("plotly_afterplot", fitIfShown);
    fitIfShown();
  }

  return { attach };
})();
