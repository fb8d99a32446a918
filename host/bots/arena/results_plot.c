/* A sweep as SVG: win rates by seat, and by bot if there are several, each with its interval. */
#include "bots/arena/results.h"

#include <inttypes.h>

enum {
    WIDTH = 720,
    LEFT = 64,
    RIGHT = 690,
    HEADING = 56,
    PANEL = 290,
    RISE = 200,
    MOST_TICKS = 12
};

typedef struct Chart {
    Text *svg;
    const Results *results;
    int top;
    bool by_seat;
} Chart;

static void add_escaped(Text *svg, const char *given) {
    CLEANUP(vec_free) Text safe = {0};
    text_printable(&safe, given);
    for (const char *text = text_string(&safe); *text; text++)
        if (strchr("<>&", *text))
            text_format(svg, "&#%d;", *text);
        else
            text_format(svg, "%c", (unsigned char)*text < ' ' ? ' ' : *text);
}

static void label(Text *svg, double x, double y, const char *attributes, const char *text) {
    text_format(svg, "<text x=\"%.1f\" y=\"%.1f\" %s>", x, y, attributes);
    add_escaped(svg, text);
    text_add(svg, "</text>\n");
}

/* A sweep's values are evenly spaced. */
static double x_of(const Chart *chart, size_t index) {
    return LEFT + (RIGHT - LEFT) * ((double)index + 0.5) / (double)chart->results->points.count;
}

static double y_of(const Chart *chart, double share) { return chart->top + RISE * (1 - share); }

static void draw_axes(const Chart *chart, Arena *arena) {
    const Results *results = chart->results;
    for (int quarter = 0; quarter <= 4; quarter++) {
        double y = y_of(chart, quarter / 4.0);
        text_format(chart->svg, "<path d=\"M%d %.1fH%d\" stroke=\"%s\"/>\n", LEFT, y, RIGHT,
                    quarter % 2 || quarter == 4 ? "#e4e4e4" : "#999");
        label(chart->svg, LEFT - 8, y + 4, "text-anchor=\"end\"",
              arena_format(arena, "%d%%", 25 * quarter));
    }
    for (size_t i = 0; i < results->points.count; i += (results->points.count - 1) / MOST_TICKS + 1)
        label(chart->svg, x_of(chart, i), y_of(chart, 0) + 18, "text-anchor=\"middle\"",
              arena_format(arena, "%" PRId64, results->points.items[i].value));
    label(chart->svg, (LEFT + RIGHT) / 2.0, y_of(chart, 0) + 38, "text-anchor=\"middle\"",
          results->sweep);
}

static Rate rate_at(const Chart *chart, size_t index, const char *name) {
    const Tally *point = &chart->results->points.items[index];
    return tally_rate(point, counts_get(chart->by_seat ? &point->seat_wins : &point->wins, name));
}

/* A value at which every match failed has no mark. */
static void draw_series(const Chart *chart, const char *name, const char *colour, double nudge) {
    CLEANUP(vec_free) Text line = {0};
    for (size_t i = 0; i < chart->results->points.count; i++) {
        if (!tally_played(&chart->results->points.items[i]))
            continue;
        const Rate rate = rate_at(chart, i, name);
        double x = x_of(chart, i) + nudge;
        text_format(&line, "%.1f,%.1f ", x, y_of(chart, rate.share));
        text_format(chart->svg,
                    "<path d=\"M%.1f %.1fV%.1f\" stroke=\"%s\" stroke-width=\"4\" opacity=\"0.3\"/>"
                    "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\" fill=\"%s\"/>\n",
                    x, y_of(chart, rate.low), y_of(chart, rate.high), colour, x,
                    y_of(chart, rate.share), colour);
    }
    text_format(chart->svg,
                "<polyline points=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\"/>\n",
                text_string(&line), colour);
}

static void draw_chart(const Chart *chart, const Counts *names, Arena *arena) {
    /* Told apart with any common colour blindness. */
    static const char *const colours[] = {"#d55e00", "#0072b2", "#009e73",
                                          "#cc79a7", "#e69f00", "#555555"};
    draw_axes(chart, arena);
    label(chart->svg, LEFT, chart->top - 14, "font-weight=\"bold\"",
          chart->by_seat ? "Wins by seat" : "Wins by bot");
    double x = LEFT + 130;
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i].name;
        const char *colour = colours[i % COUNT_OF(colours)];
        draw_series(chart, name, colour, 5 * ((double)i - (double)(names->count - 1) / 2));
        text_format(chart->svg, "<circle cx=\"%.1f\" cy=\"%d\" r=\"5\" fill=\"%s\"/>\n", x,
                    chart->top - 18, colour);
        label(chart->svg, x + 10, chart->top - 14, "", name);
        x += 36 + 8 * (double)strlen(name);
    }
}

void results_plot(Text *svg, const Results *results) {
    CLEANUP(arena_free) Arena arena = {0};
    const Tally total = results_total(results, &arena);
    const int panels = total.wins.count > 1 ? 2 : 1;
    const int height = HEADING + PANEL * panels;
    text_format(svg,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"13\" fill=\"#222\">\n"
                "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
                WIDTH, height, WIDTH, height);
    label(svg, LEFT, 26, "font-size=\"17\" font-weight=\"bold\"",
          arena_format(&arena, "%s: %s", results->game, results->seats));
    label(svg, LEFT, 45, "fill=\"#666\"",
          arena_format(&arena, "%" PRId64 " matches from seed %s; bars are 95%% intervals",
                       total.matches, results->seed));
    for (int i = 0; i < panels; i++)
        draw_chart(&(const Chart){svg, results, HEADING + 36 + PANEL * i, !i},
                   i ? &total.wins : &total.seat_wins, &arena);
    text_add(svg, "</svg>\n");
}
