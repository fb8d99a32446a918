#include "view/sdl/controllers.h"

#include "os/clock.h"

void controllers_start(void) {
    /* Left to itself, SDL would wake each millisecond to look at them. */
    SDL_SetHintWithPriority(SDL_HINT_AUTO_UPDATE_JOYSTICKS, "0", SDL_HINT_OVERRIDE);
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

static Controller *find(Controllers *controllers, SDL_JoystickID id) {
    EACH (controller, *controllers)
        if (controller->sdl == SDL_GameControllerFromInstanceID(id))
            return controller;
    return NULL;
}

static void plug_in(Controllers *controllers, int device) {
    SDL_GameController *sdl = find(controllers, SDL_JoystickGetDeviceInstanceID(device))
                                  ? NULL
                                  : SDL_GameControllerOpen(device);
    if (sdl)
        VEC_PUSH(*controllers, (Controller){.sdl = sdl});
}

static void take_button(Pad *pad, const SDL_ControllerButtonEvent *event) {
    static const SDL_GameControllerButton buttons[PAD_BUTTON_COUNT] = {
        [PAD_A] = SDL_CONTROLLER_BUTTON_A,
        [PAD_B] = SDL_CONTROLLER_BUTTON_B,
        [PAD_X] = SDL_CONTROLLER_BUTTON_X,
        [PAD_Y] = SDL_CONTROLLER_BUTTON_Y,
        [PAD_LB] = SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
        [PAD_RB] = SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
        [PAD_LT] = SDL_CONTROLLER_BUTTON_INVALID,
        [PAD_RT] = SDL_CONTROLLER_BUTTON_INVALID,
        [PAD_BACK] = SDL_CONTROLLER_BUTTON_BACK,
        [PAD_START] = SDL_CONTROLLER_BUTTON_START,
        [PAD_LS] = SDL_CONTROLLER_BUTTON_LEFTSTICK,
        [PAD_RS] = SDL_CONTROLLER_BUTTON_RIGHTSTICK,
        [PAD_UP] = SDL_CONTROLLER_BUTTON_DPAD_UP,
        [PAD_DOWN] = SDL_CONTROLLER_BUTTON_DPAD_DOWN,
        [PAD_LEFT] = SDL_CONTROLLER_BUTTON_DPAD_LEFT,
        [PAD_RIGHT] = SDL_CONTROLLER_BUTTON_DPAD_RIGHT};
    for (PadButton button = 0; button < PAD_BUTTON_COUNT; button++)
        if (buttons[button] == event->button)
            pad_set_button(pad, button, event->state == SDL_PRESSED);
}

/* SDL's sticks are in a Pad's order. Its triggers follow them, and are buttons here. */
static void take_axis(Pad *pad, const SDL_ControllerAxisEvent *event) {
    const float value = (float)event->value / SDL_JOYSTICK_AXIS_MAX;
    const PadButton trigger = event->axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? PAD_LT : PAD_RT;
    if (event->axis < PAD_AXIS_COUNT)
        pad_set_axis(pad, (PadAxis)event->axis, value);
    else
        pad_set_button(pad, trigger, value > (pad->down[trigger] ? 0.3F : 0.6F));
}

static void take_event(Controllers *controllers, const SDL_Event *event) {
    /* Every sort of event has `which` in the same place. */
    Controller *controller = find(controllers, event->cdevice.which);
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        plug_in(controllers, event->cdevice.which);
    } else if (controller && event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameControllerClose(controller->sdl);
        *controller = controllers->items[--controllers->count];
    } else if (controller && event->type == SDL_CONTROLLERAXISMOTION) {
        take_axis(&controller->pad, &event->caxis);
    } else if (controller &&
               (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP)) {
        take_button(&controller->pad, &event->cbutton);
    }
}

Input controllers_poll(Controllers *controllers) {
    SDL_GameControllerUpdate();
    SDL_Event event;
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_JOYAXISMOTION, SDL_FINGERDOWN - 1) > 0)
        take_event(controllers, &event);
    Input input = {0};
    EACH (controller, *controllers)
        input = input.sort ? input : pad_next(&controller->pad, clock_ms());
    return input;
}

void controllers_close(Controllers *controllers) {
    EACH (controller, *controllers)
        SDL_GameControllerClose(controller->sdl);
    VEC_FREE(*controllers);
}
