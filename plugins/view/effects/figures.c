/* Behaviours that draw figures of their own: `float`, `projectile` and `particles`. */
#include "curves.h"

#include <math.h>

enum { TRAIL_LENGTH = 10 };

typedef struct {
    tw_name text;
    uint32_t colour;
} Float;

typedef struct {
    tw_name visual;
    tw_fixed arc;
    uint32_t trail;
} Projectile;

typedef struct {
    uint32_t colour;
    int32_t count;
    tw_fixed spread, rise;
    tw_name visual;
} Particles;

static tw_pose figure_at(tw_ctx *tw, tw_cell cell, uint32_t colour) {
    const tw_point point = tw_position(tw_grid_shape(tw), cell);
    return (tw_pose){sizeof(tw_pose), colour, point.x, point.y, .scale = 1, .opacity = 1};
}

static tw_status floating_text(tw_ctx *tw, const tw_frame *frame) {
    const Float *params = frame->params;
    char amount[16];
    snprintf(amount, sizeof amount, "%d", frame->cue->amount);
    tw_pose text = figure_at(tw, frame->cue->to, params->colour);
    text.text = params->text ? tw_text(tw, params->text) : amount;
    text.x += (tw_scatter(tw) - 0.5F) * 0.5F;
    text.height = 0.3F + 0.7F * frame->progress;
    text.opacity = fminf(3 * (1 - frame->time), 1);
    if (frame->cue->to.level >= 0 && (params->text || frame->cue->amount))
        tw_draw(tw, &text);
    tw_done_at(tw, frame, 0);
    return TW_OK;
}

static tw_pose in_flight(tw_ctx *tw, const tw_frame *frame, float progress) {
    const Projectile *params = frame->params;
    tw_pose pose =
        figure_at(tw, frame->cue->from, params->trail == TW_NO_COLOUR ? 0xffffff : params->trail);
    const tw_point way = way_of(tw, frame->cue);
    pose.way_x = way.x;
    pose.way_y = way.y;
    pose.way_height = cells(params->arc) * (4 - 8 * progress);
    pose.x += pose.way_x * progress;
    pose.y += pose.way_y * progress;
    pose.height = cells(params->arc) * arch(progress);
    return pose;
}

static tw_status projectile(tw_ctx *tw, const tw_frame *frame) {
    const Projectile *params = frame->params;
    float length = (float)tw_distance(tw, frame->cue->from, frame->cue->to);
    for (int i = TRAIL_LENGTH; params->trail != TW_NO_COLOUR && i > 0; i--) {
        float behind = frame->progress - 0.15F * (float)i / fmaxf(length, 1);
        tw_pose spark = in_flight(tw, frame, behind);
        spark.opacity = 1 - (float)i / (TRAIL_LENGTH + 1);
        spark.scale = 0.07F + 0.13F * spark.opacity;
        spark.x += (tw_scatter(tw) - 0.5F) * 0.2F;
        spark.y += (tw_scatter(tw) - 0.5F) * 0.2F;
        if (behind > 0)
            tw_draw(tw, &spark);
    }
    tw_pose head = in_flight(tw, frame, frame->progress);
    head.visual = params->visual;
    head.scale = params->visual ? 1 : 0.25F;
    if (frame->time < 1)
        tw_draw(tw, &head);
    tw_done_at(tw, frame, 1);
    return TW_OK;
}

static tw_status particles(tw_ctx *tw, const tw_frame *frame) {
    const Particles *params = frame->params;
    for (int32_t i = 0; i < params->count; i++) {
        float angle = FULL_TURN * tw_scatter(tw);
        float distance = cells(params->spread) * (0.3F + 0.7F * tw_scatter(tw)) * frame->progress;
        float life = 1 - frame->time / (0.6F + 0.4F * tw_scatter(tw));
        tw_pose spark = figure_at(tw, frame->cue->to, params->colour);
        spark.x += cosf(angle) * distance;
        spark.y += sinf(angle) * distance;
        spark.height = cells(params->rise) * frame->time * frame->time;
        spark.visual = params->visual;
        spark.scale = (params->visual ? 0.7F : 0.17F) * (0.5F + 0.5F * life);
        spark.opacity = fminf(2 * life, 1);
        if (life > 0 && frame->cue->to.level >= 0)
            tw_draw(tw, &spark);
    }
    tw_done_at(tw, frame, 0);
    return TW_OK;
}

void figures_declare(tw_ctx *tw) {
    TW_BEHAVIOUR(tw, .name = "float", .frame = floating_text, .duration = 800, .easing = "out",
                 .flags = TW_BESIDE,
                 .params = TW_SCHEMA(Float, TW_FIELD_AS(Float, text, "text"),
                                     TW_FIELD_AS(Float, colour, "colour = #ffffff")));
    TW_BEHAVIOUR(tw, .name = "projectile", .frame = projectile, .duration = 45,
                 .flags = TW_PER_CELL,
                 .params = TW_SCHEMA(Projectile, TW_FIELD_AS(Projectile, visual, "name of visual"),
                                     TW_FIELD_AS(Projectile, arc, "fixed -9..9"),
                                     TW_FIELD_AS(Projectile, trail, "colour = none")));
    TW_BEHAVIOUR(tw, .name = "particles", .frame = particles, .duration = 450, .easing = "out",
                 .flags = TW_BESIDE,
                 .params = TW_SCHEMA(Particles, TW_FIELD_AS(Particles, colour, "colour = #ffffff"),
                                     TW_FIELD_AS(Particles, count, "int 0..500 = 12"),
                                     TW_FIELD_AS(Particles, spread, "fixed 0..20 = 0.8"),
                                     TW_FIELD_AS(Particles, rise, "fixed -20..20"),
                                     TW_FIELD_AS(Particles, visual, "name of visual")));
}
