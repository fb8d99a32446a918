/* Putting widgets under and beside each other. Each is drawn to learn its height, and what it drew
 * is then kept, moved or taken back. */
#include "view/canvas.h"

#include <limits.h>

enum { ANY_HEIGHT = INT_MAX };
enum { LEAST_SHARED_COLUMN = 240 }; /* in points */

/* Widgets in order, with all that they hold. */
typedef struct Run {
    const tw_widget *first, *end;
} Run;

/* How much of the canvas had been drawn. */
typedef struct Drawn {
    size_t strokes, hotspots;
} Drawn;

static Drawn drawn_so_far(const Canvas *canvas) {
    return (Drawn){canvas->strokes.count, canvas->hotspots.count};
}

static void take_back(Canvas *canvas, Drawn from) {
    canvas->strokes.count = from.strokes;
    canvas->hotspots.count = from.hotspots;
}

static void move_down(Canvas *canvas, Drawn from, Drawn to, int by) {
    for (size_t i = from.strokes; i < to.strokes; i++)
        canvas->strokes.items[i].box.y += by;
    for (size_t i = from.hotspots; i < to.hotspots; i++)
        canvas->hotspots.items[i].box.y += by;
}

const tw_widget *widget_after(const tw_widget *widget) {
    int depth = 0;
    do
        depth += widget_holds_others(widget) - (widget->sort == TW_END);
    while (widget++, depth > 0);
    return widget;
}

static Run run_of(const Widgets *widgets) {
    return (Run){widgets->items, widgets->count ? widgets->items + widgets->count : widgets->items};
}

static Run held_by(const tw_widget *holder) { return (Run){holder + 1, widget_after(holder) - 1}; }

static Run run_from(Run run, size_t *skipped) {
    size_t count = 0;
    for (; count < *skipped && run.first != run.end && widget_after(run.first) != run.end; count++)
        run.first = widget_after(run.first);
    *skipped = count;
    return run;
}

Widgets widgets_from(const Widgets *widgets, size_t *skipped) {
    const Run run = run_from(run_of(widgets), skipped);
    return (Widgets){(tw_widget *)run.first, run.first ? (size_t)(run.end - run.first) : 0, 0};
}

bool widget_grows(const tw_widget *widget) {
    return widget->flags & (TW_GROWS | TW_SCROLLS) && !widget->height;
}

static int draw(Canvas *canvas, Box box, const tw_widget *widget, Align align);

/* What a widget takes of a row; 0 if it shares what is left. */
static int own_width(Canvas *canvas, const tw_widget *widget, int room) {
    if (widget->sort == TW_IMAGE && canvas_is_text(canvas) &&
        (widget->visual || widget->object || widget->picture))
        return 1;
    return LESSER(widget->width               ? span_across(canvas, widget->width)
                  : widget->flags & TW_BESIDE ? widget_width(canvas, widget, room)
                                              : 0,
                  room);
}

/* The end of the line of widgets that are TW_BESIDE the first, and its width. */
static const tw_widget *line_end(Canvas *canvas, Run run, int room, int *width) {
    const int own = own_width(canvas, run.first, room);
    *width = own || run.first->flags & TW_BESIDE ? own : room;
    const tw_widget *next = widget_after(run.first);
    for (; next < run.end && next->flags & TW_BESIDE && next->sort == run.first->sort;
         next = widget_after(next)) {
        int wider = *width + span(canvas, 6, 1) + own_width(canvas, next, room);
        if (wider > room)
            break;
        *width = wider;
    }
    return next;
}

static int gap_above(const Canvas *canvas, const tw_widget *widget) {
    return span(canvas, widget->sort == TW_BUTTON || widget->sort > TW_MARK ? 6 : 3, 0);
}

/* Portraits are cut off at the bottom, so a row that ends in an image stands right on a frame. */
static bool stands_on(const tw_widget *above, const tw_widget *widget) {
    return above->sort == TW_ROW && !(above->flags & TW_FRAMED) && !above->command &&
           held_by(above).end[-1].sort == TW_IMAGE && widget->flags & TW_FRAMED;
}

/* A column that is being drawn. */
typedef struct Stack {
    Run run;
    Align align;
    size_t dropped; /* how many of the first that are TW_SPARE are left out */
    int grown; /* the height of each that grows; 0 for its own, and -1 to leave 1 for it, undrawn */
    bool shows_first; /* even if that crosses the bottom */
} Stack;

/* Stops at what would cross the box's bottom, and leaves `run.first` there. */
static int draw_column(Canvas *canvas, Box box, Stack *column) {
    int y = box.y;
    const tw_widget *above = NULL;
    for (Run *run = &column->run; run->first != run->end;) {
        const tw_widget *first = run->first;
        if (first->flags & TW_BACKDROP || (first->flags & TW_SPARE && column->dropped)) {
            column->dropped -= !(first->flags & TW_BACKDROP);
            run->first = widget_after(first);
            continue;
        }
        const Drawn before = drawn_so_far(canvas);
        int width;
        const tw_widget *next = line_end(canvas, *run, box.w, &width);
        const int top =
            y + (y == box.y || (above && stands_on(above, first)) ? 0 : gap_above(canvas, first));
        const bool aligned = first->sort == TW_BUTTON || first->sort > TW_MARK || first->width;
        int x = box.x + (aligned ? (box.w - width) * (int)column->align / 2 : 0);
        int height = 0;
        for (const tw_widget *each = first; each < next; each = widget_after(each)) {
            const int own = own_width(canvas, each, box.w);
            const Box place = {x, top, own || each->flags & TW_BESIDE ? own : box.w,
                               widget_grows(each) ? column->grown : 0};
            const int taken = place.h < 0 ? 1 : draw(canvas, place, each, column->align);
            height = GREATER(height, taken);
            x += place.w + span(canvas, 6, 1);
        }
        if (top - box.y + height > box.h && !(column->shows_first && y == box.y)) {
            take_back(canvas, before);
            break;
        }
        y = top + height;
        above = first;
        run->first = next;
    }
    return y - box.y;
}

static int column_height(Canvas *canvas, int width, Stack column) {
    const Drawn before = drawn_so_far(canvas);
    const int height = draw_column(canvas, (Box){0, 0, width, ANY_HEIGHT}, &column);
    take_back(canvas, before);
    return height;
}

/* As draw_column, but those that grow share what the others leave of the box. */
static int fill_column(Canvas *canvas, Box box, Stack column) {
    int growing = 0;
    for (const tw_widget *each = column.run.first; each != column.run.end;
         each = widget_after(each))
        growing += widget_grows(each);
    if (growing && box.h != ANY_HEIGHT) {
        column.grown = -1;
        column.grown = 1 + GREATER(box.h - column_height(canvas, box.w, column), 0) / growing;
    }
    return draw_column(canvas, box, &column);
}

/* How many of a column's widgets come before the one that is or holds `widget`, which may be its
 * end. */
static size_t count_before(Run run, const tw_widget *widget) {
    size_t count = 0;
    for (; run.first != run.end && widget_after(run.first) <= widget; count++)
        run.first = widget_after(run.first);
    return count;
}

/* The least that the column can be scrolled for all up to `last` to be in sight. */
static size_t first_showing(Canvas *canvas, Box box, Run run, size_t last) {
    size_t first = last;
    const tw_widget *end = widget_after(run_from(run, &last).first);
    for (; first > 0; first--) {
        const Run more = {run_from(run, &(size_t){first - 1}).first, end};
        if (column_height(canvas, box.w, (Stack){.run = more}) > box.h)
            break;
    }
    return first;
}

static int draw_scrolled(Canvas *canvas, Box box, const tw_widget *holder, Align align) {
    const Run all = held_by(holder);
    const size_t count = count_before(all, all.end);
    const int bar = span(canvas, 4, 1);
    Scroller *scroller = &canvas->scrollers[holder->value];
    if (box.h == ANY_HEIGHT || !count || !first_showing(canvas, box, all, count - 1))
        return draw_column(canvas, box, &(Stack){all, align, .shows_first = true});
    const Box inner = {box.x, box.y, box.w - bar - span(canvas, 8, 1), box.h};
    if (canvas->wanted >= all.first && canvas->wanted < all.end) {
        const size_t wanted = count_before(all, canvas->wanted);
        const size_t least = first_showing(canvas, inner, all, wanted);
        bool is_first_button = true;
        for (const tw_widget *each = all.first; each < canvas->wanted; each++)
            is_first_button &= !each->command;
        scroller->first = is_first_button ? least : LESSER(GREATER(scroller->first, least), wanted);
    }
    const size_t furthest = first_showing(canvas, inner, all, count - 1);
    scroller->first = LESSER(scroller->first, furthest);
    Stack column = {run_from(all, &scroller->first), align, .shows_first = true};
    draw_column(canvas, inner, &column);
    *scroller = (Scroller){scroller->first, count_before(all, column.run.first) - scroller->first,
                           box, holder};
    const Box track = {box.x + box.w - bar, box.y, bar, box.h};
    const int thumb = GREATER((int)((size_t)box.h * scroller->shown / count), bar);
    canvas_fill(canvas, track, canvas->theme->plate, 1);
    canvas_fill(canvas,
                (Box){track.x,
                      track.y + (int)((size_t)GREATER(box.h - thumb, 0) * scroller->first /
                                      GREATER(furthest, 1)),
                      bar, thumb},
                canvas->theme->faint, 1);
    return box.h;
}

/* What a row's widgets leave of its width for the `*sharing` that have none of their own. */
static int width_left(Canvas *canvas, Run run, int width, int *sharing) {
    const int gap = span(canvas, 12, 1);
    int left = width + gap;
    for (const tw_widget *each = run.first; each != run.end; each = widget_after(each)) {
        const int own = own_width(canvas, each, width);
        left -= own + gap;
        *sharing += !own;
    }
    return left;
}

/* On an upright phone, a row that would leave a column too narrow is drawn as a column itself. */
static bool is_stacked_row(Canvas *canvas, const tw_widget *row, int width) {
    if (row->sort != TW_ROW || row->command || !canvas_is_upright(canvas))
        return false;
    const Run run = held_by(row);
    int sharing = 0;
    const int left = width_left(canvas, run, width, &sharing);
    for (const tw_widget *each = run.first; each != run.end; each = widget_after(each))
        if (each->sort == TW_COLUMN && !each->width && sharing == 1)
            return left < LESSER(span(canvas, LEAST_SHARED_COLUMN, 0), width / 2);
    return false;
}

/* What is lower than the row is half way down it, except a column in a row that is no button. */
static int draw_row(Canvas *canvas, Box box, const tw_widget *holder, Align align) {
    typedef struct Placed {
        Drawn from, to;
        int height;
    } Placed;
    const Run run = held_by(holder);
    const int gap = span(canvas, 12, 1);
    int sharing = 0;
    const int left = width_left(canvas, run, box.w, &sharing);
    VEC(Placed) centred = {0};
    int x = box.x + (sharing ? 0 : GREATER(left, 0) * (int)align / 2);
    int height = box.h == ANY_HEIGHT ? 0 : box.h;
    for (const tw_widget *each = run.first; each != run.end; each = widget_after(each)) {
        const int own = own_width(canvas, each, box.w);
        const Box place = {x, box.y, own ? own : GREATER(left / GREATER(sharing, 1), 1),
                           widget_grows(each) && box.h != ANY_HEIGHT ? box.h : 0};
        const Drawn from = drawn_so_far(canvas);
        const int taken = draw(canvas, place, each, ALIGN_LEFT);
        if (each->sort != TW_COLUMN || holder->command)
            VEC_PUSH_IN(&canvas->arena, centred, (Placed){from, drawn_so_far(canvas), taken});
        height = GREATER(height, taken);
        x += place.w + gap;
    }
    EACH (placed, centred)
        move_down(canvas, placed->from, placed->to, (height - placed->height) / 2);
    return height;
}

static int draw_area(Canvas *canvas, Box box, const tw_widget *holder) {
    box.h = box.h == ANY_HEIGHT ? 0 : box.h;
    const Box image = widget_draw_image(canvas, box, holder);
    const Run run = held_by(holder);
    for (const tw_widget *each = run.first; each != run.end; each = widget_after(each)) {
        const int own = own_width(canvas, each, image.w);
        const int width = own ? own : image.w;
        const int x = image.x + image.w * each->x / 1000 - width / 2;
        const Drawn from = drawn_so_far(canvas);
        const int height =
            draw(canvas,
                 (Box){LESSER(GREATER(x, image.x), image.x + image.w - width), image.y, width, 0},
                 each, ALIGN_MIDDLE);
        const int y = LESSER(image.h * each->y / 1000 - height / 2, image.h - height);
        move_down(canvas, from, drawn_so_far(canvas), GREATER(y, 0));
    }
    return box.h ? box.h : image.h;
}

/* Its plate and its hotspot lie under what it holds, and get their height once that is drawn. */
static int draw_holder(Canvas *canvas, Box box, const tw_widget *holder) {
    const bool framed = holder->flags & TW_FRAMED;
    const bool plated = framed || holder->command;
    const int pad_x = holder->command ? span(canvas, 10, 1) : framed ? span(canvas, 20, 2) : 0;
    const int pad_y = holder->command ? span(canvas, 6, 0) : framed ? span(canvas, 16, 1) : 0;
    const bool stacked = is_stacked_row(canvas, holder, box.w);
    const Align align = stacked || holder->flags & TW_CENTRED ? ALIGN_MIDDLE : ALIGN_LEFT;
    const Drawn own = drawn_so_far(canvas);
    if (holder->command)
        canvas_frame(canvas, box, holder->flags & TW_ACTIVE ? FRAME_FOCUSED : FRAME_BUTTON);
    else if (framed)
        canvas_frame(canvas, box, FRAME_PANEL);
    VEC_PUSH(canvas->hotspots, (Hotspot){box, holder});
    Box inner = box_inset(box, pad_x, pad_y);
    inner.w = GREATER(inner.w, 1);
    inner.h = box.h ? GREATER(inner.h, 1) : ANY_HEIGHT;
    const int held =
        holder->sort == TW_ROW && !stacked ? draw_row(canvas, inner, holder, align)
        : holder->sort == TW_AREA          ? draw_area(canvas, inner, holder)
        : holder->flags & TW_SCROLLS
            ? draw_scrolled(canvas, inner, holder, align)
            : fill_column(canvas, inner, (Stack){.run = held_by(holder), .align = align});
    box.h = box.h ? box.h : held + 2 * pad_y;
    canvas->hotspots.items[own.hotspots].box = box;
    if (plated)
        canvas->strokes.items[own.strokes].box = box;
    /* Of what a button holds, only another button takes its own clicks. */
    size_t kept = own.hotspots + 1;
    for (size_t i = kept; i < canvas->hotspots.count; i++)
        if (!holder->command || canvas->hotspots.items[i].widget->command)
            canvas->hotspots.items[kept++] = canvas->hotspots.items[i];
    canvas->hotspots.count = kept;
    return box.h;
}

/* The box's height is 0 for the widget's own. Returns the height that it took. */
static int draw(Canvas *canvas, Box box, const tw_widget *widget, Align align) {
    const bool is_glyph = widget->sort == TW_IMAGE && canvas_is_text(canvas);
    box.h = widget->height && !is_glyph && !is_stacked_row(canvas, widget, box.w)
                ? span_down(canvas, widget->height)
                : box.h;
    if (widget_holds_others(widget))
        return draw_holder(canvas, box, widget);
    const int height = widget->sort == TW_IMAGE ? widget_draw_image(canvas, box, widget).h
                                                : widget_draw(canvas, box, widget, align);
    box.h = GREATER(box.h, height);
    VEC_PUSH(canvas->hotspots, (Hotspot){box, widget});
    return box.h;
}

int canvas_widgets_height(Canvas *canvas, int width, const Widgets *widgets) {
    return column_height(canvas, width, (Stack){.run = run_of(widgets), .align = ALIGN_MIDDLE});
}

int canvas_widgets(Canvas *canvas, Box box, const Widgets *widgets, Align align) {
    Stack column = {.run = run_of(widgets), .align = align};
    int excess = 0;
    for (const tw_widget *each = column.run.first; each != column.run.end;
         each = widget_after(each)) {
        if (!(each->flags & TW_SPARE))
            continue;
        excess = column.dropped ? excess : canvas_widgets_height(canvas, box.w, widgets) - box.h;
        if (excess <= 0)
            break;
        excess -= column_height(canvas, box.w, (Stack){.run = {each, widget_after(each)}}) +
                  gap_above(canvas, each);
        column.dropped++;
    }
    return fill_column(canvas, box, column);
}
