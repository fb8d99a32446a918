/* The renderer, on a device that only counts what it is given to draw. */
#include "view/raster/renderer.h"

#include "support/rig.h"

typedef struct CountingDevice {
    Device device;
    int fills;
} CountingDevice;

static void fill(Device *device, Box box, uint32_t colour, float opacity) {
    (void)box, (void)colour, (void)opacity;
    ((CountingDevice *)device)->fills++;
}

/* As a saved game's picture is, after another program has replaced it. It belongs to no visual. */
static void a_picture_that_is_too_small_is_left_out(void **state) {
    (void)state;
    const uint32_t pixel = 0xff123456;
    const Sheet picture = {.asset = {"1.png", &pixel, sizeof pixel, 1},
                           .tile = {THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT},
                           .width = 1};
    Stroke stroke = {
        STROKE_FIGURE, {0, 0, 8, 5}, .opacity = 1, .scale = 1, .sprite.sheet = &picture};
    CountingDevice device = {.device.fill = fill};
    Renderer *renderer = mem_zeroed(1, sizeof *renderer);
    renderer_open(renderer, &device.device);
    renderer_draw(renderer, &(Strokes){&stroke, 1, 1});
    assert_int_equal(device.fills, 1); /* the background */
    assert_int_equal(renderer->screen.problems.count, 0);
    renderer_close(renderer);
    free(renderer);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_picture_that_is_too_small_is_left_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
